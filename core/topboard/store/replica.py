"""A tournament's state, rebuilt from its log."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from topboard.store.entries import unpack_steps
from topboard.store.interface import LogEntry, Store
from topboard.store.snapshots import Snapshot, unpack_snapshot
from topboard.tournament.registry import ENGINE
from topboard.tournament.state import Tournament
from topboard.views.policy import SNAPSHOT

log = logging.getLogger("topboard.store")

T = TypeVar("T")

_THREAD_ABOVE_BYTES = 50_000


class Replica:
    def __init__(self, store: Store, tournament: str) -> None:
        self.store = store
        self.tournament = tournament
        self.cpu_s = 0.0  # that reading, and other `timed` work, has taken so far
        self.reset()

    def reset(self) -> None:
        self.state = Tournament()
        self.position = 0
        self.token = ""
        self.inbox = 0
        self.snapshot_size = 0  # the commands in the snapshot that it started from

    def reached(self, entry: LogEntry | Snapshot) -> None:
        self.position, self.token, self.inbox = entry.position, entry.token, entry.inbox

    async def catch_up(self) -> Tournament:
        """Read on to the end of the log, or from its start if it is no longer the log that was read before."""
        snapshot_tried = False
        while True:
            if not (self.position or snapshot_tried):
                snapshot_tried = True
                await self._start_from_snapshot()
            entries = await self.store.read_log(self.tournament, max(self.position - 1, 0))
            if self.position and (not entries or entries.pop(0).token != self.token):
                self.reset()
            elif not entries:
                return self.state
            else:
                await self._take(entries)

    async def _start_from_snapshot(self) -> None:
        (data,) = await self.store.read_pages(self.tournament, [SNAPSHOT])
        try:
            snapshot = await asyncio.to_thread(self.timed, unpack_snapshot, data) if data else None
        except Exception:
            log.exception("the snapshot of %s could not be read, so its log is", self.tournament)
            return
        if snapshot:
            self.state, self.snapshot_size = snapshot.state, len(snapshot.state.verdicts)
            self.reached(snapshot)

    async def _take(self, entries: Sequence[LogEntry]) -> None:
        try:
            if sum(len(entry.facts) for entry in entries) > _THREAD_ABOVE_BYTES:
                await asyncio.to_thread(self.timed, _apply_entries, self.state, entries)
            else:
                self.timed(_apply_entries, self.state, entries)
        except BaseException:
            self.reset()  # half applied
            raise
        self.reached(entries[-1])

    def timed(self, work: Callable[..., T], *arguments: object) -> T:
        began = time.thread_time()
        try:
            return work(*arguments)
        finally:
            self.cpu_s += time.thread_time() - began


async def last_token(store: Store, tournament: str) -> str:
    """It changes with every commit, and when a restore or an erasure replaces the log."""
    entries = await store.read_log(tournament, max((await store.cursor(tournament)).log - 1, 0))
    return entries[-1].token if entries else ""


def _apply_entries(state: Tournament, entries: Sequence[LogEntry]) -> None:
    for entry in entries:
        for step in unpack_steps(entry.verdicts, entry.facts):
            ENGINE.apply(state, step)
