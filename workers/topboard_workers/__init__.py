"""Workers: they own tournaments, decide their commands, draw, and write their pages."""
