"""The screens for finished games."""
