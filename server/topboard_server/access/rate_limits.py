"""Limits on messages and on working time, all in bounded memory."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from topboard.errors import RefusalError

_REMEMBERED = 20_000
_MAX_WAITING, _MAX_WAITING_EACH = 5000, 2500  # one address may be a whole hall
_MAX_WAIT_S = 20.0
_BURST_S = 2.0
_LEAST_COST_S = 0.0003  # of a turn's work on the event loop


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


_account: ContextVar[TokenBucket | None] = ContextVar("account", default=None)


class FairScheduler:
    """Work in a share of the processor's time. Askers take turns, however much each asks.

    Each lane does one piece at a time, and none waits for another's. Since lanes overlap, the process's time cannot
    say what a piece cost, so work in a lane reports that with `charge`.
    """

    def __init__(self, share: float) -> None:
        self._time = TokenBucket(Rate(_BURST_S, share))
        self._paying = asyncio.Lock()
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[Hashable] = Counter()
        self._total = 0

    @asynccontextmanager
    async def turn(self, asker: Hashable, lane: str | None = None) -> AsyncIterator[None]:
        if self._total >= _MAX_WAITING or self._waiting[asker] >= _MAX_WAITING_EACH:
            raise _busy()
        self._total += 1
        self._waiting[asker] += 1
        asked = time.monotonic()
        own, serving = (self._locks.setdefault(key, asyncio.Lock()) for key in ((lane, asker), lane))
        try:
            async with own, serving:
                async with self._paying:
                    if time.monotonic() - asked > _MAX_WAIT_S:
                        raise _busy()
                    await asyncio.sleep(self._time.borrow(0))
                with self._reported() if lane else self._measured():
                    yield
        finally:
            self._total -= 1
            self._waiting[asker] -= 1
            if not self._waiting[asker]:
                del self._waiting[asker]

    @contextmanager
    def _measured(self) -> Iterator[None]:
        began, used = time.monotonic(), time.process_time()
        try:
            yield
        finally:  # waiting for the store costs nothing
            self._time.borrow(min(time.monotonic() - began, time.process_time() - used))

    @contextmanager
    def _reported(self) -> Iterator[None]:
        self._time.borrow(_LEAST_COST_S)
        before = _account.set(self._time)
        try:
            yield
        finally:
            _account.reset(before)


def charge(seconds: float) -> None:
    """Count this much of the processor's time against the turn that is being served, if any."""
    if account := _account.get():
        account.borrow(seconds)


def _busy() -> RefusalError:
    return RefusalError("busy", "Too many are asking just now. Try again shortly.", retry_after=2)
