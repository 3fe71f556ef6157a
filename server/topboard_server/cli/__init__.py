"""The `topboard` command."""
