"""Which worker has which tournaments. It only spreads the work: leases and commits do not rely on it."""

import time
from collections.abc import Collection
from contextlib import suppress

from topboard.store.interface import Store, StoreError
from topboard.wire.codec import pack, unpack

_NOTES_KEY = "workers"  # notes are kept by tournament, and none has this id


class LoadSharing:
    def __init__(self, store: Store, worker: str, lease_s: float) -> None:
        self._store = store
        self._worker = worker
        self._lease_s = lease_s
        self._others: list[list[str]] = []
        self._told: set[str] = set()
        self._due = 0.0

    async def share(self, owned: Collection[str], *, now: bool = False) -> None:
        """Tell the others what this worker has, and hear from them, if it is time."""
        if now or time.monotonic() >= self._due or self._told != set(owned):
            self._due, self._told = time.monotonic() + self._lease_s / 3, set(owned)
            note = pack([self._worker, list(owned)])
            try:
                notes = await self._store.share_presence(_NOTES_KEY, self._worker, note, self._lease_s)
            except StoreError:
                notes = []  # in a Cluster, other nodes may still be well
            self._others = [theirs for worker, theirs in map(unpack, notes) if worker != self._worker]

    async def leave(self) -> None:
        with suppress(StoreError):
            await self._store.share_presence(_NOTES_KEY, self._worker, b"", self._lease_s)

    @property
    def taken(self) -> set[str]:
        """By other workers."""
        return {tournament for theirs in self._others for tournament in theirs}

    def lead(self, owned: Collection[str]) -> int:
        """How many more this worker has than the least busy one."""
        return len(owned) - min(map(len, [owned, *self._others]))
