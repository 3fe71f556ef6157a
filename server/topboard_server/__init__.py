"""The server: access, the hub, the HTTP API, and the `topboard` command."""
