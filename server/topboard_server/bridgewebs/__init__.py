"""Uploading final events to a club's site at Bridgewebs."""
