"""A worker takes on its share of the tournaments that want one."""

import asyncio
import logging
import random
import secrets
import time
from contextlib import suppress

from topboard.store.clubs import Clubs
from topboard.store.entries import RecentCommands
from topboard.store.interface import Store, StoreError
from topboard_workers.load_sharing import LoadSharing
from topboard_workers.offload.pool import ProcessPool
from topboard_workers.owner import Owner

log = logging.getLogger("topboard.worker")

_LOOK_EVERY_S = 0.1
_ASK_AGAIN_S = 0.3  # for a lease that another holds, or a store that is away
_LEFT_TO_OTHERS_S = 1.0  # after that a busier worker steps in
_AFTER_FAULT_S = 5.0
_STARTING_AT_ONCE = 32
_HAND_OVER_AGAIN_S = 60.0  # the least busy worker may be unable to run it


class Worker:
    def __init__(
        self,
        store: Store,
        *,
        lease_s: float = 3.0,
        idle_s: float = 1800.0,
        clubs: Clubs | None = None,
        recent: RecentCommands | None = None,
    ) -> None:
        self.name = secrets.token_hex(6)
        self.owned: dict[str, Owner] = {}
        self._store = store
        self._clubs = clubs or Clubs(store)
        self._pool = ProcessPool(store)
        self._recent = recent or RecentCommands()
        self._lease_s = lease_s
        self._idle_s = idle_s
        self._load = LoadSharing(store, self.name, lease_s)
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._not_before: dict[str, float] = {}
        self._free_since: dict[str, float] = {}
        self._handed_over: dict[str, float] = {}

    async def run(self) -> None:
        """Until cancelled. A lost store is waited for."""
        lost = False
        try:
            while True:
                try:
                    await self._look()
                    lost = False
                except StoreError as error:
                    if not lost:
                        log.warning("waiting for the store: %s", error)
                    lost = True
                await asyncio.sleep(_LOOK_EVERY_S * random.uniform(0.5, 1.5))
        finally:
            for task in self._tasks.values():
                task.cancel()
            with suppress(TimeoutError):
                async with asyncio.timeout(self._lease_s):  # by then the leases have run out anyway
                    await asyncio.gather(*self._tasks.values(), return_exceptions=True)
                    await self._pool.close()
                    await self._load.leave()

    async def _look(self) -> None:
        requested, now = set(await self._store.workers_requested()), time.monotonic()
        self._tasks = {name: task for name, task in self._tasks.items() if not task.done()}
        self._not_before = {name: until for name, until in self._not_before.items() if until > now}
        self._handed_over = {name: until for name, until in self._handed_over.items() if until > now}
        wanted = requested - self._tasks.keys()
        if requested or self._tasks:
            await self._load.share(self._tasks, now=bool(wanted - self._load.taken - self._not_before.keys()))
        self._free_since = {name: self._free_since.get(name, now) for name in wanted - self._load.taken}
        for tournament in await self._next_in_line():
            if not self._load.lead(self._tasks) or now - self._free_since[tournament] > _LEFT_TO_OTHERS_S:
                self._tasks[tournament] = asyncio.create_task(self._own(tournament))
        if not self._free_since and self._load.lead(self._tasks) > 1:
            self._hand_over()

    async def _next_in_line(self) -> list[str]:
        """A restored club wants workers for all its years at once. They take turns, and tonight's event goes first."""
        waiting = [each for each in self._free_since if each not in self._not_before]
        room = _STARTING_AT_ONCE - sum(each not in self.owned or not self.owned[each].ready for each in self._tasks)
        if len(waiting) > room > 0:
            age = {each: at for at, each in enumerate(reversed(await self._store.tournaments()))}
            waiting.sort(key=lambda each: age.get(each, 0))
        return waiting[: max(room, 0)]

    def _hand_over(self) -> None:
        """Let go of the tournament that is quickest to rebuild."""
        if able := self.owned.keys() - self._handed_over.keys():
            tournament = min(able, key=lambda name: self.owned[name].size)
            self._handed_over[tournament] = time.monotonic() + _HAND_OVER_AGAIN_S
            self._not_before[tournament] = time.monotonic() + _LEFT_TO_OTHERS_S
            self._tasks[tournament].cancel()

    async def _own(self, tournament: str) -> None:
        retire, pause = False, _ASK_AGAIN_S
        try:
            if await self._store.lease(tournament, self.name, self._lease_s):
                retire = await self._work(tournament)
        except StoreError as error:
            level = logging.WARNING if tournament in self.owned else logging.DEBUG
            log.log(level, "%s is let go, to be rebuilt from its log: %s", tournament, error)
        except Exception:
            log.exception("%s cannot be run", tournament)
            pause = _AFTER_FAULT_S
        finally:
            if self.owned.pop(tournament, None):
                with suppress(StoreError):  # the lease runs out by itself
                    await self._store.release(tournament, self.name, retire=retire)
        if not retire:
            self._not_before[tournament] = time.monotonic() + pause

    async def _work(self, tournament: str) -> bool:
        """True once the tournament is idle; False if another worker has taken it."""
        store_epoch = await self._store.epoch(tournament)
        owner = self.owned[tournament] = Owner(
            self._store, tournament, self._idle_s, self._clubs, self._pool, self._recent
        )
        work = asyncio.create_task(owner.run())
        try:
            while not (await asyncio.wait([work], timeout=self._lease_s / 3))[0]:
                if not await self._store.lease(tournament, self.name, self._lease_s):
                    return False
                if await self._store.epoch(tournament) != store_epoch:
                    raise StoreError("the store has restarted or failed over")
            work.result()
            return True
        finally:
            work.cancel()
            await asyncio.gather(work, return_exceptions=True)
