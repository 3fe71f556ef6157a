"""Where each entrant sits, and whether those who sat at a table have gone."""

from dataclasses import dataclass, field

from topboard.model.result import Result
from topboard.model.sitting import Sitting
from topboard.tournament.state import Tournament
from topboard.tournament.state.seating import Round


@dataclass(slots=True)
class _RoundIndex:
    """A round's sittings by entrant, so that a table's page costs the same in any field."""

    sittings: tuple[Sitting, ...]
    by_entrant: dict[str, list[Sitting]] = field(default_factory=dict)


class Whereabouts:
    def __init__(self, state: Tournament) -> None:
        self._state = state
        self._rounds: dict[int, _RoundIndex] = {}

    def sittings_of(self, number: int, who: str) -> list[Sitting]:
        seated = self._state.seating.rounds.get(number)
        return self._index(seated).by_entrant.get(who, []) if seated else []

    def is_over(self, sitting: Sitting) -> bool:
        """Whether the table has finished the sitting or begun a later round, or its players have gone elsewhere."""
        tables = self._state.tables
        if sitting.round < tables.latest_round.get(sitting.table_id, 0):
            return True
        slots = sitting.slots
        return (bool(slots) and tables.finished.issuperset(slots)) or self.is_left(sitting)

    def is_left(self, sitting: Sitting) -> bool:
        """Whether someone who sat here has played a board in the next round. A team leaves when both its pairs do."""
        state = self._state
        after = state.seating.rounds.get(sitting.round + 1)
        if after is None or len(after.missing) == after.due:
            return False
        for who in sitting.entrants:
            later = self.sittings_of(sitting.round + 1, who)
            tables = {s.table_id for s in later if any(_shows_play(state.results.get(slot), who) for slot in s.slots)}
            if len(tables) >= (2 if state.form == "teams" else 1):
                return True
        return False

    def _index(self, seated: Round) -> _RoundIndex:
        index = self._rounds.get(seated.number)
        if index is None or index.sittings is not seated.sittings:
            index = self._rounds[seated.number] = _RoundIndex(seated.sittings)
            for sitting in seated.sittings:
                for each in sitting.entrants:
                    index.by_entrant.setdefault(each, []).append(sitting)
        return index


def _shows_play(result: Result | None, who: str) -> bool:
    """An award may be given in advance, and says nothing of where anyone is."""
    if result is None or result.outcome.status != "played" or result.outcome.score is None:
        return False
    return who in result.ns or who in result.ew
