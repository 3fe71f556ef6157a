"""The subcommands, which `application.py` lists. Each imports what it needs when it runs, so that all start quickly."""
