"""The states of the events that are being asked about, kept within a bound on memory."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from cachetools import TTLCache

from topboard.store.interface import Store
from topboard.store.reader import Reader
from topboard.views.indexes import Indexes
from topboard_server.access.rate_limits import charge

T = TypeVar("T")

MAX_BYTES = 500_000_000
_UNUSED_S = 1800.0
_BYTES_PER_EVENT, _BYTES_PER_RECORD = 100_000, 1600  # as measured, with the scorer and the indexes


class Readers:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._kept: TTLCache[str, _LockedReader] = TTLCache(MAX_BYTES, _UNUSED_S, getsizeof=lambda each: each.size)

    async def answer(self, tournament: str, question: Callable[[Indexes], T]) -> T:
        """In a thread, and one at a time for each event."""
        reader = self._kept.get(tournament) or _LockedReader(self._store, tournament)
        self._kept[tournament] = reader
        try:
            return await asyncio.shield(reader.answer(question))  # whoever gives up must not free the lock
        finally:
            self._kept[tournament] = reader  # at its new size


class _LockedReader(Reader):
    def __init__(self, store: Store, tournament: str) -> None:
        super().__init__(store, tournament)
        self.size = _BYTES_PER_EVENT
        self._lock = asyncio.Lock()

    async def answer(self, question: Callable[[Indexes], T]) -> T:
        async with self._lock:
            before = self.replica.cpu_s
            try:
                await self.catch_up()
                self._weigh()
                return await asyncio.to_thread(self.replica.timed, question, self.indexes)
            finally:
                charge(self.replica.cpu_s - before)

    def _weigh(self) -> None:
        """One huge event counts for at most half, so that it and the others do not keep driving each other out."""
        state = self.replica.state
        sittings = sum(len(seated.sittings) for seated in state.seating.rounds.values())
        records = len(state.verdicts) + len(state.entrants) + len(state.members) + sittings
        self.size = min(_BYTES_PER_EVENT + _BYTES_PER_RECORD * records, MAX_BYTES // 2)
