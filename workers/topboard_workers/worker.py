"""A worker takes on the tournaments that want one."""

import asyncio
import logging
import random
import secrets
import time

from topboard.store.interface import Store, StoreError
from topboard_workers.owner import Owner

log = logging.getLogger("topboard.worker")

_LOOK_EVERY_S = 0.1
_ASK_AGAIN_S = 0.5  # for a lease that another holds
_AFTER_FAULT_S = 5.0


class Worker:
    def __init__(self, store: Store, *, lease_s: float = 3.0, idle_s: float = 1800.0) -> None:
        self.name = secrets.token_hex(6)
        self.owned: dict[str, asyncio.Task[None]] = {}
        self._store = store
        self._lease_s = lease_s
        self._idle_s = idle_s
        self._not_before: dict[str, float] = {}

    async def run(self) -> None:
        """Until cancelled. A lost store is waited for."""
        lost = False
        try:
            while True:
                try:
                    await self._take_on()
                    lost = False
                except StoreError as error:
                    if not lost:
                        log.warning("waiting for the store: %s", error)
                    lost = True
                await asyncio.sleep(_LOOK_EVERY_S * random.uniform(0.5, 1.5))
        finally:
            tasks = list(self.owned.values())
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _take_on(self) -> None:
        now = time.monotonic()
        self._not_before = {name: until for name, until in self._not_before.items() if until > now}
        for tournament in await self._store.summoned():
            if tournament in self.owned or tournament in self._not_before:
                continue
            if await self._store.lease(tournament, self.name, self._lease_s):
                self.owned[tournament] = asyncio.create_task(self._own(tournament))
            else:
                self._not_before[tournament] = now + _ASK_AGAIN_S

    async def _own(self, tournament: str) -> None:
        work = asyncio.create_task(Owner(self._store, tournament, self._idle_s).run())
        retire = False
        try:
            while not (await asyncio.wait([work], timeout=self._lease_s / 3))[0]:
                if not await self._store.lease(tournament, self.name, self._lease_s):
                    return
            work.result()
            retire = True
        except StoreError as error:
            log.warning("%s is let go, to be rebuilt from its log: %s", tournament, error)
        except Exception:
            log.exception("%s cannot be run", tournament)
            self._not_before[tournament] = time.monotonic() + _AFTER_FAULT_S
        finally:
            work.cancel()
            await asyncio.gather(work, return_exceptions=True)
            try:
                await self._store.release(tournament, self.name, retire=retire)
            except StoreError:
                log.debug("the lease of %s is left to run out", tournament)
            del self.owned[tournament]
