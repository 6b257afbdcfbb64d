"""Private. A finished game, to step through and to learn from."""
