"""Keeping a large event's snapshot up to date. Another process makes it, and from the log alone."""

import asyncio
import logging

from topboard.store.reader import Reader
from topboard.store.replica import Replica
from topboard.store.snapshots import Snapshot, pack_snapshot
from topboard.views.policy import SNAPSHOT
from topboard_workers.offload.pool import ProcessPool

log = logging.getLogger("topboard.worker")

LEAST_COMMANDS = 25_000  # a shorter log is read in a second or two
_GROWTH = 1 + 1 / 32  # before the next one
_TRIES, _TRY_AGAIN_S = 10, 0.3


class SnapshotWriter:
    """It must be stopped before its replica is reset: what it is making may hold a name that has since been erased."""

    def __init__(self, replica: Replica, pool: ProcessPool) -> None:
        self._replica, self._pool = replica, pool
        self._size = replica.snapshot_size
        self._task: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def start_if_due(self) -> None:
        size = len(self._replica.state.verdicts)
        if size >= max(LEAST_COMMANDS, self._size * _GROWTH) and not self.busy:
            self._size, self._task = size, asyncio.create_task(self._write())

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()

    async def _write(self) -> None:
        replica = self._replica
        try:
            data = await self._pool.call_with_event(replica.tournament, snapshot_of)
            for _ in range(_TRIES):  # a commit may be under way
                if await replica.store.write_pages(replica.tournament, replica.token, {SNAPSHOT: data}):
                    return
                await asyncio.sleep(_TRY_AGAIN_S)
        except Exception:  # nothing rests on it
            log.exception("no snapshot of %s could be made", replica.tournament)


def snapshot_of(reader: Reader) -> bytes:
    replica = reader.replica
    return pack_snapshot(Snapshot(replica.position, replica.token, replica.inbox, replica.state))
