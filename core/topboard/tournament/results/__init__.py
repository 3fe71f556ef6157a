"""Results: entering them, correcting them, and putting mishaps right."""
