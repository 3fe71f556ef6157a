"""Each entrant's results, found without a search of the whole event."""

from topboard.model.result import Result
from topboard.model.sitting import Slot
from topboard.tournament.state import Tournament
from topboard.views.indexes.journal import JournalCursor


class EntrantResults:
    def __init__(self, state: Tournament) -> None:
        self._results = state.results
        self._journal = JournalCursor(state)
        self._slots: dict[str, set[Slot]] = {}  # by everyone who has been recorded there

    def of(self, entrant: str) -> list[Result]:
        for slot in self._journal.fresh():
            for who in self._results[slot].ns + self._results[slot].ew:
                self._slots.setdefault(who, set()).add(slot)
        results = (self._results[slot] for slot in sorted(self._slots.get(entrant, ())))
        return [result for result in results if entrant in result.ns + result.ew and result.outcome.status != "deleted"]
