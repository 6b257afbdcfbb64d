"""Puts a shell on a real terminal, through prompt-toolkit."""
