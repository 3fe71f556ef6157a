"""Bridgemate's .bws file: an Access database of one evening's movement, results, names and deals, with no points."""
