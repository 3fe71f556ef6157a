"""Double-dummy analysis, which needs the optional extra `topboard[analysis]`."""
