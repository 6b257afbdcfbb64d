"""Private. The review of a finished game, worked out at the host for a phone."""
