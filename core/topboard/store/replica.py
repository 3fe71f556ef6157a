"""A tournament's state, rebuilt from its log."""

import asyncio
from collections.abc import Sequence

from topboard.store.entries import unpack_steps
from topboard.store.interface import LogEntry, Store
from topboard.tournament.registry import ENGINE
from topboard.tournament.state import Tournament

_THREAD_ABOVE_BYTES = 50_000


class Replica:
    def __init__(self, store: Store, tournament: str) -> None:
        self.store = store
        self.tournament = tournament
        self.reset()

    def reset(self) -> None:
        self.state = Tournament()
        self.position = 0
        self.token = ""
        self.inbox = 0

    def reached(self, entry: LogEntry) -> None:
        self.position, self.token, self.inbox = entry.position, entry.token, entry.inbox

    async def catch_up(self) -> Tournament:
        """Read on to the end of the log, or from its start if it is no longer the log that was read before."""
        while True:
            entries = await self.store.read_log(self.tournament, max(self.position - 1, 0))
            if self.position and (not entries or entries.pop(0).token != self.token):
                self.reset()
            elif not entries:
                return self.state
            else:
                await self._take(entries)

    async def _take(self, entries: Sequence[LogEntry]) -> None:
        try:
            if sum(len(entry.facts) for entry in entries) > _THREAD_ABOVE_BYTES:
                await asyncio.to_thread(_apply_entries, self.state, entries)
            else:
                _apply_entries(self.state, entries)
        except BaseException:
            self.reset()  # half applied
            raise
        self.reached(entries[-1])


async def last_token(store: Store, tournament: str) -> str:
    """It changes with every commit, and when a restore or an erasure replaces the log."""
    entries = await store.read_log(tournament, max((await store.cursor(tournament)).log - 1, 0))
    return entries[-1].token if entries else ""


def _apply_entries(state: Tournament, entries: Sequence[LogEntry]) -> None:
    for entry in entries:
        for step in unpack_steps(entry.verdicts, entry.facts):
            ENGINE.apply(state, step)
