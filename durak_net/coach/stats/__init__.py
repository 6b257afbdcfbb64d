"""Private. Statistics over the saved games."""
