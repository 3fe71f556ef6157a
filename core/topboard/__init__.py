"""Live scoring for duplicate bridge. `docs/python.md` lists the public names."""

__version__ = "0.1.0"
