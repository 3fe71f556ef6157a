"""Following the results as they are recorded."""

from topboard.model.sitting import Slot
from topboard.tournament.state import Tournament


class JournalCursor:
    def __init__(self, state: Tournament) -> None:
        self._journal = state.journal
        self._read = 0

    def fresh(self) -> list[Slot]:
        """The slots that have had a new version since this was last called."""
        slots, self._read = self._journal[self._read :], len(self._journal)
        return slots
