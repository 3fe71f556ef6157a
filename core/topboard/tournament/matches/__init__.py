"""Teams matches as a whole, and a knockout's bracket."""
