"""Drawing cards and the table. No keys and no state."""
