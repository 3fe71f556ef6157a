"""From the margin of a match to what it adds to the ranking."""
