"""Each module lists its `COMMANDS`. Heavy imports wait inside the functions, so that every command starts quickly."""
