"""A club's public pages as static files. Nothing here reads a clock, so the same club gives the same bytes."""
