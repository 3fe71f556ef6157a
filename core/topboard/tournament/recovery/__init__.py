"""Taking a change back, and going on after the store has lost its last writes."""
