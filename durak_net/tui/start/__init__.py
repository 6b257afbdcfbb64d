"""The screens that come before a table."""
