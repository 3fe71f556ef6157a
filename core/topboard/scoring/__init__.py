"""From results to standings."""
