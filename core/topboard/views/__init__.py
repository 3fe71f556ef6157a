"""What each audience is shown: pages that are pushed, and queries that are asked."""
