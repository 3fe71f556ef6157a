"""Entry lists and member lists."""
