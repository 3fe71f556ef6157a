"""An async client for Topboard that reconnects and resends by itself."""

from topboard_clients.connection import Connection
from topboard_clients.roles import Director, Table, Viewer

__all__ = ["Connection", "Director", "Table", "Viewer"]
