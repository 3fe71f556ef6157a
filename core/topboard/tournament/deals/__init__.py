"""The cards of each board."""
