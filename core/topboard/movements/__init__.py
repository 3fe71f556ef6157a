"""Seating that is fixed in advance, and the checker for all seating."""
