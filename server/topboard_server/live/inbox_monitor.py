"""Noticing an inbox that no worker is emptying: its results are safe, but nobody scores them."""

import asyncio
import logging
import time
from contextlib import suppress

from topboard.store.backlog import undecided
from topboard.store.interface import Store, StoreError

log = logging.getLogger("topboard.server")

STALLED_AFTER_S = 10.0  # a worker's lease and a large draw both take less
_LOOKS = 5  # in that time


class InboxMonitor:
    def __init__(self, store: Store) -> None:
        self.stalled: set[str] = set()
        self._store = store
        self._oldest: dict[str, tuple[int, float]] = {}  # the first command's position, and since when it has waited

    async def run(self) -> None:
        while True:
            await asyncio.sleep(STALLED_AFTER_S / _LOOKS)
            with suppress(StoreError):  # which is reported by itself
                await self._look()

    async def _look(self) -> None:
        oldest = {}
        for tournament in await self._store.workers_requested():
            for item in (await undecided(self._store, tournament))[:1]:
                known = self._oldest.get(tournament, (0, 0.0))
                # Not by the command's own time, since the wall clock may have been set back.
                oldest[tournament] = known if known[0] == item.position else (item.position, time.monotonic())
        stalled = {name for name, (_, since) in oldest.items() if time.monotonic() - since >= STALLED_AFTER_S}
        for tournament in stalled - self.stalled:
            log.error("no worker is scoring %s: its results are stored, and wait", tournament)
        self._oldest, self.stalled = oldest, stalled
