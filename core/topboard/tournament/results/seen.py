"""A table could enter anything to see a board's traveller or hands, and then put the result right (Law 16D)."""

from typing import Literal

from topboard.log.protocol import Fact
from topboard.model.record import record
from topboard.model.result import Result
from topboard.model.sitting import Slot
from topboard.tournament.state import Tournament


@record
class SeenResultChanged(Fact):
    """A table has changed or removed this result after it could see the board. It goes on the director's list."""

    type: Literal["seen_result_changed"] = "seen_result_changed"
    result: Result

    def apply(self, state: Tournament) -> None:
        state.irregularities.changed_after_seeing[self.result.slot] = self.result


def changed_after_seeing(state: Tournament, old: Result | None, new: Result) -> list[Fact]:
    if old is None or new.by != "table" or old.outcome == new.outcome:
        return []
    return [SeenResultChanged(result=old)] if _could_see(state, old) else []


def _could_see(state: Tournament, result: Result) -> bool:
    """Reading leaves no trace in the log, so this asks whether `views/policy.py` can ever have opened the board."""
    slot, travellers = result.slot, state.reveal.travellers
    here = state.seating.sitting_for(slot)
    if result.outcome.status != "played" or here is None:
        return False
    if travellers == "at_once" and not state.matches_are_secret:
        return True

    def were_in(slots: list[Slot]) -> bool:
        return all(each in state.results or each in state.seating.excused for each in slots)

    if fixture := state.fixture_at(slot):  # the other room's score shows on no page before it is in
        both_rooms = [each for each, deal in fixture.deals.items() if deal == fixture.deals[slot]]
        if state.matches_are_secret and not were_in(both_rooms):
            return False
    if travellers != "never" and were_in(here.slots):
        return True
    playing = (s for s in state.seating.sittings() if s.session == result.session and slot.board in s.boards)
    return were_in([Slot(s.round, s.table_id, slot.board) for s in playing if not s.sit_out])
