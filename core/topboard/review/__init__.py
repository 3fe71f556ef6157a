"""A pair's evening at matchpoints and at cross-IMPs, and where its points went. Nothing here knows who may see what."""
