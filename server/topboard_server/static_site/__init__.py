"""A club's static site: reading what it needs from the store, and keeping a folder up to date with it."""
