"""Private. The table, which alone holds the cards, and the server around it."""
