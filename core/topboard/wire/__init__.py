"""How values travel on sockets and rest in the store."""
