"""Small public pages."""

from collections import Counter
from collections.abc import Collection

from topboard.model.sitting import Slot
from topboard.tournament.room.clock import clock_of
from topboard.views.event import boards_page, event_page
from topboard.views.fingerprints import fingerprints_page
from topboard.views.indexes import Indexes
from topboard.views.indexes.journal import JournalCursor
from topboard.views.names import Names, names_of
from topboard.views.room import projectors_page
from topboard.views.seating import seating_page
from topboard_workers.pages.touched import LOCAL_FACTS


def event_pages(indexes: Indexes, tables: Collection[str] | None) -> dict[str, object]:
    state = indexes.state
    pages: dict[str, object] = {"event": event_page(indexes), "boards": boards_page(indexes)}
    pages["fingerprints"] = fingerprints_page(indexes)
    pages["edition"] = [sum(n for kind, n in state.applied.items() if kind not in LOCAL_FACTS), state.epoch]
    if tables is None:
        for number, seated in state.seating.rounds.items():
            pages[f"seating/{number}"] = seating_page(state, number, seated.draw, seated.sittings)
    return pages


def room_pages(indexes: Indexes, tables: Collection[str] | None) -> dict[str, object]:
    state = indexes.state
    pages: dict[str, object] = {
        "clock": clock_of(state),
        "announcements": list(state.announcements.values()),
        "projectors": projectors_page(state),
    }
    if tables is None:
        pages["reveal"] = state.reveal
    return pages


class NamesPage:
    def __init__(self, indexes: Indexes) -> None:
        self._state = indexes.state
        self._names: Names = {}
        self._renamed = 0

    def build(self, tables: Collection[str] | None) -> dict[str, Names]:
        state = self._state
        fresh, self._renamed = state.renamed[self._renamed :], len(state.renamed)
        if tables is not None and not fresh:
            return {}
        self._names = names_of(state, state.entrants) if tables is None else self._names | names_of(state, fresh)
        return {"names": self._names}


class PlayedPages:
    """One small page for each entrant, which tells its phones when to ask again."""

    def __init__(self, indexes: Indexes) -> None:
        self._state = indexes.state
        self._journal = JournalCursor(indexes.state)
        self._versions: dict[Slot, int] = {}  # the last that has been counted
        self._counts: Counter[str] = Counter()

    def build(self, tables: Collection[str] | None) -> dict[str, int]:
        state, changed = self._state, list[str]()
        for slot in self._journal.fresh():
            version = self._versions[slot] = self._versions.get(slot, -1) + 1
            earlier = state.replaced.get(slot, ())
            result = earlier[version] if version < len(earlier) else state.results[slot]
            changed += result.ns + result.ew
        self._counts.update(changed)
        return {f"played/{who}": self._counts[who] for who in (self._counts if tables is None else changed)}
