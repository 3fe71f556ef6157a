"""Writing the pages that changed: at once when idle, and coalesced under load."""

import asyncio
import logging
import time
from collections.abc import Iterable, Sequence

from topboard.log.protocol import Step
from topboard.store.interface import Store
from topboard.tournament.state import Tournament
from topboard.views.indexes import Indexes
from topboard.views.policy import SNAPSHOT
from topboard.wire.codec import pack
from topboard_workers.pages import builders
from topboard_workers.pages.touched import tables_touched

log = logging.getLogger("topboard.worker")

_REST_PER_WORK = 4  # under load, pages get a fifth of the time
_RUSH = 100  # commands in one commit
_WAIT_IN_RUSH_S = 0.5
_MANY = 100


class Publisher:
    def __init__(self, store: Store, tournament: str, state: Tournament, stored: Iterable[str]) -> None:
        self._store = store
        self._tournament = tournament
        self._state = state
        self._builders = builders(Indexes(state))
        self._written = dict.fromkeys(set(stored) - {SNAPSHOT}, b"")
        self._tables: set[str] | None = None
        self._rest_until = 0.0
        self._rushed = False
        self.dirty = True

    @classmethod
    async def start(cls, store: Store, tournament: str, state: Tournament) -> "Publisher":
        return cls(store, tournament, state, await store.page_names(tournament))

    @property
    def may_publish(self) -> bool:
        return time.monotonic() >= self._rest_until

    def note(self, steps: Sequence[Step]) -> None:
        if len(steps) >= _RUSH and not self._rushed:
            # More is surely coming. Verdicts go first, and a table's page is made once for all its boards.
            self._rushed, self._rest_until = True, max(self._rest_until, time.monotonic() + _WAIT_IN_RUSH_S)
        for step in steps:
            for fact in step.facts:
                self.dirty = True
                touched = tables_touched(fact)
                if touched is None:
                    self._tables = None
                elif self._tables is not None:
                    self._tables.update(touched)

    async def publish(self, token: str) -> bool:
        """False if the log has moved on without this worker."""
        began = time.monotonic()
        # In a thread, a large event's pages hold up no other event. Its own loop waits, so the state has one user.
        large = (len(self._state.entrants) if self._tables is None else len(self._tables)) > _MANY
        pages, whole = await asyncio.to_thread(self._build) if large else self._build()
        changed: dict[str, bytes | None] = {name: b for name, b in pages.items() if self._written.get(name) != b}
        if whole:
            changed.update(dict.fromkeys(self._written.keys() - pages.keys()))
            self._written = pages
        else:
            self._written.update(pages)
        self._tables, self.dirty, self._rushed = set(), False, False
        self._rest_until = time.monotonic() + (time.monotonic() - began) * _REST_PER_WORK
        return not changed or await self._store.write_pages(self._tournament, token, changed)

    def _build(self) -> tuple[dict[str, bytes], bool]:
        """The pages, and whether they are all that there are."""
        pages: dict[str, bytes] = {}
        whole = self._tables is None
        for build in self._builders if self._state.created else ():
            try:
                pages.update({name: pack(data) for name, data in build(self._tables).items()})
            except Exception:  # one broken page must not stop results being taken
                log.exception("pages of %s could not be built", self._tournament)
                whole = False
        return pages, whole
