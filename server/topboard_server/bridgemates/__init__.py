"""The server's side of the Bridgemate link."""
