"""Seating that depends on the standings."""
