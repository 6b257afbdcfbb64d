"""The guide and the lessons."""
