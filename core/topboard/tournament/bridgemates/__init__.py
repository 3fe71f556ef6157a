"""Playing on Bridgemate units: the seating and the results in their terms, and what has passed either way."""
