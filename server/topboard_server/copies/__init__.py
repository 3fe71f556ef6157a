"""A public server's copies of what halls publish: storing them, and answering from them."""
