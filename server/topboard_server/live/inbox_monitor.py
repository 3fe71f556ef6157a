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
_EVENTS_AT_FULL_PACE = 100  # more are looked at less often, so that looking stays cheap


class InboxMonitor:
    def __init__(self, store: Store) -> None:
        self.stalled: set[str] = set()
        self._store = store
        self._oldest: dict[str, tuple[int, float]] = {}  # the first command's position, and since when it has waited

    async def run(self) -> None:
        looked_at = 0
        while True:
            await asyncio.sleep(STALLED_AFTER_S / _LOOKS * max(1, looked_at / _EVENTS_AT_FULL_PACE))
            with suppress(StoreError):  # which is reported by itself
                looked_at = await self._look()

    async def _look(self) -> int:
        oldest, stalled, active = {}, set[str](), await self._store.workers_requested()
        for tournament in active:
            for item in (await undecided(self._store, tournament))[:1]:
                known = self._oldest.get(tournament, (0, 0.0))
                # Not by the command's own time, since the wall clock may have been set back.
                oldest[tournament] = known if known[0] == item.position else (item.position, time.monotonic())
                if time.monotonic() - oldest[tournament][1] >= STALLED_AFTER_S:  # judged now, since a look may be long
                    stalled.add(tournament)
        for tournament in stalled - self.stalled:
            log.error("no worker is scoring %s: its results are stored, and wait", tournament)
        self._oldest, self.stalled = oldest, stalled
        return len(active)
