"""Who is asking, and how much anyone may ask."""
