"""Making room when the server runs short of connections, so that silent ones cannot keep tables out."""

import asyncio
import logging

from topboard_server.access.rate_limits import Rate, TokenBucket
from topboard_server.metrics import count_refusal

log = logging.getLogger("topboard.server")


class IdleConnections:
    """The connections that may be dropped: all of HTTP, and websockets that have not been given a place yet."""

    def __init__(self) -> None:
        self._by_address: dict[str, dict[asyncio.Transport, None]] = {}  # the one silent for longest comes first
        self._address: dict[asyncio.Transport, str] = {}
        self._warnings = TokenBucket(Rate(burst=1, per_second=1 / 60))

    def heard(self, transport: asyncio.Transport, address: str) -> None:
        self.forget(transport)
        self._address[transport] = address
        self._by_address.setdefault(address, {})[transport] = None

    def forget(self, transport: asyncio.Transport) -> None:
        if (address := self._address.pop(transport, None)) is not None:
            del self._by_address[address][transport]
            if not self._by_address[address]:
                del self._by_address[address]

    def evict(self) -> None:
        """Drop the connection that has been silent for longest, of the address that has the most."""
        if not self._by_address:
            return
        address, connections = max(self._by_address.items(), key=lambda each: len(each[1]))
        if self._warnings.take():
            message = "short of connections, so idle ones are being closed: %s holds %d of them"
            log.warning(message, address, len(connections), extra={"address": address})
        count_refusal("busy")
        transport = next(iter(connections))
        self.forget(transport)
        transport.abort()
