"""One installation: its data folder, its Redis, its backups, its addresses and its log."""
