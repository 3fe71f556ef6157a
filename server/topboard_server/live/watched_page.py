"""One page, its viewers, and its frames."""

import asyncio
import math
import time
import zlib
from typing import NamedTuple

from topboard.wire.codec import Encoding, encode_around
from topboard_server.live.socket_writer import Frame, SocketWriter

PACE_S = 9.5  # so that with the time on its way, a paced page is at most ten seconds old
_COMPRESS_ABOVE_BYTES = 400
_TURN = 256  # deliveries before others get the event loop


class Delivery(NamedTuple):
    """How a viewer wants a page."""

    encoding: Encoding
    compressed: bool = False
    paced: bool = False


class WatchedPage:
    def __init__(self, name: str) -> None:
        self.name = name
        self.loaded = False
        self.body: bytes | None = None
        self.viewers: dict[Delivery, set[SocketWriter]] = {}
        self._frames: dict[tuple[Encoding, bool], Frame] = {}
        self._owed = False  # whether it has changed since paced viewers were sent it
        self._paced_at = -math.inf

    def frame(self, delivery: Delivery) -> Frame:
        key = delivery.encoding, delivery.compressed
        if key not in self._frames:
            message = encode_around({"type": "page", "page": self.name}, "data", self.body, delivery.encoding)
            large = delivery.compressed and len(message) > _COMPRESS_ABOVE_BYTES
            self._frames[key] = Frame(zlib.compress(message), "deflate") if large else Frame(message, key[0])
        return self._frames[key]

    async def update(self, body: bytes | None) -> float | None:
        """Send it to those who are due to have it. Gives the seconds until paced viewers are, if they must wait."""
        first, changed = not self.loaded, body != self.body
        if first or changed:
            self.loaded, self.body, self._frames = True, body, {}
            await self._broadcast([each for each in self.viewers if first or not each.paced])
        paced = [each for each in self.viewers if each.paced]
        self._owed = bool(paced) and (self._owed or (changed and not first))
        if self._owed:
            if (wait := self._paced_at + PACE_S - time.monotonic()) > 0:
                return wait
            self._owed, self._paced_at = False, time.monotonic()
            await self._broadcast(paced)
        return None

    async def _broadcast(self, deliveries: list[Delivery]) -> None:
        name = self.name
        for delivery in deliveries:
            frame, viewers = self.frame(delivery), list(self.viewers.get(delivery, ()))
            for start in range(0, len(viewers), _TURN):
                if start:
                    await asyncio.sleep(0)
                for writer in viewers[start : start + _TURN]:
                    writer.show(name, frame)
