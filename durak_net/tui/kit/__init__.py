"""Widgets that know nothing of Durak's rules. Start reading at `shell`."""
