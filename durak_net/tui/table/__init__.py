"""The screens of a player at a table. Start reading at `screen`."""
