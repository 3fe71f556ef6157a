"""Limits on messages and on working time, all in bounded memory."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from typing import NamedTuple

from cachetools import LRUCache

from topboard.errors import RefusalError

_REMEMBERED = 20_000
_MAX_WAITING, _MAX_WAITING_EACH = 5000, 2500  # one address may be a whole hall
_MAX_WAIT_S = 20.0
_BURST_S = 2.0


class Rate(NamedTuple):
    burst: float
    per_second: float


class TokenBucket:
    __slots__ = ("_at", "_left", "_rate")

    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._at = rate, rate.burst, time.monotonic()

    def left(self) -> float:
        now = time.monotonic()
        self._left = min(self._rate.burst, self._left + (now - self._at) * self._rate.per_second)
        self._at = now
        return self._left

    def take(self) -> bool:
        """Take one, if there is one."""
        if self.left() < 1:
            return False
        self._left -= 1
        return True

    def borrow(self, amount: float = 1) -> float:
        """Take this much in any case, and give the seconds until it is paid for."""
        self._left = self.left() - amount
        return max(0.0, -self._left / self._rate.per_second)


class TokenBuckets:
    """One for each name. The longest unused are forgotten."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._kept: LRUCache[Hashable, TokenBucket] = LRUCache(_REMEMBERED)

    def of(self, name: Hashable) -> TokenBucket:
        if name not in self._kept:
            self._kept[name] = TokenBucket(self._rate)
        return self._kept[name]


class FairScheduler:
    """One piece of work at a time, in a share of the processor's time. Askers take turns, however much each asks."""

    def __init__(self, share: float) -> None:
        self._time = TokenBucket(Rate(_BURST_S, share))
        self._serving = asyncio.Lock()
        self._queues: dict[Hashable, asyncio.Lock] = {}
        self._waiting: Counter[Hashable] = Counter()
        self._total = 0

    @asynccontextmanager
    async def turn(self, asker: Hashable) -> AsyncIterator[None]:
        if self._total >= _MAX_WAITING or self._waiting[asker] >= _MAX_WAITING_EACH:
            raise _busy()
        self._total += 1
        self._waiting[asker] += 1
        asked = time.monotonic()
        try:
            async with self._queues.setdefault(asker, asyncio.Lock()), self._serving:
                if time.monotonic() - asked > _MAX_WAIT_S:
                    raise _busy()
                await asyncio.sleep(self._time.borrow(0))
                began, used = time.monotonic(), time.process_time()
                try:
                    yield
                finally:  # waiting for the store costs nothing
                    self._time.borrow(min(time.monotonic() - began, time.process_time() - used))
        finally:
            self._total -= 1
            self._waiting[asker] -= 1
            if not self._waiting[asker]:
                del self._waiting[asker], self._queues[asker]


def _busy() -> RefusalError:
    return RefusalError("busy", "Too many are asking just now. Try again shortly.", retry_after=2)
