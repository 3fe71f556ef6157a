"""What a Bridgemate link is told, and what is made of what it brings."""
