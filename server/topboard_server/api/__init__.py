"""What clients reach: the HTTP routes, the socket, their description, and the browser pages."""
