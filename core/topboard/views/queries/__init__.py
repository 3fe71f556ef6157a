"""What is asked for rather than watched. Each module lists its `QUERIES`, and the server makes a route of each."""
