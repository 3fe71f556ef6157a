"""Slowing those who guess at keys, without locking out a hall that shares their address."""

import asyncio
import hashlib
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cachetools import LRUCache

from topboard.errors import RefusalError
from topboard_server.access.limits import THROTTLED_GUESSES, WRONG_GUESSES
from topboard_server.access.rate_limits import Rate, TokenBucket, TokenBuckets

log = logging.getLogger("topboard.server")

_WRONG = ("bad_key", "unknown_code")
_MAX_QUEUED = 20  # for one table, from one address
_REMEMBERED = 20_000


class LoginThrottle:
    """An address that has been wrong too often must queue, at each table apart, before its key is looked at.

    A key that has already been right from that address waits for nothing.
    """

    def __init__(self) -> None:
        self._wrong = TokenBuckets(WRONG_GUESSES)
        self._queues = TokenBuckets(THROTTLED_GUESSES)
        self._proven: LRUCache[bytes, None] = LRUCache(_REMEMBERED)
        self._warnings = TokenBucket(Rate(burst=5, per_second=1 / 60))

    @asynccontextmanager
    async def attempt(self, address: str, table: str, shown: str) -> AsyncIterator[None]:
        """Around the check of a key for `table`, which is empty for the director's."""
        mark = hashlib.sha256(f"{address}\0{shown}".encode(errors="replace")).digest()
        if mark not in self._proven and self._wrong.of(address).left() < 1:
            queue = self._queues.of((address, table))
            if queue.left() < -_MAX_QUEUED:
                reason = "Too many wrong keys have come from this address. Try again shortly."
                raise RefusalError("too_many_guesses", reason, retry_after=5)
            await asyncio.sleep(max(queue.borrow(), 1 / THROTTLED_GUESSES.per_second))
        try:
            yield
        except RefusalError as refusal:
            if refusal.code in _WRONG:
                self._proven.pop(mark, None)
                if not self._wrong.of(address).take():
                    refusal.details["retry_after"] = 2
                    if self._warnings.take():
                        log.warning("many wrong keys or codes are coming from %s", address, extra={"address": address})
            raise
        self._proven[mark] = None
