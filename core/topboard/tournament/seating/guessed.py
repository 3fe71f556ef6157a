"""Rounds whose seating was lost and is known only from results. Tables that have sent none are a guess."""

import re
from collections.abc import Collection, Sequence
from typing import Literal

from topboard.draws.history import History
from topboard.draws.reconstruction import ReportedSeat, around, reported_sittings
from topboard.errors import RefusalError
from topboard.log.held import NotYetKnownError
from topboard.log.protocol import Fact
from topboard.model.record import Id, RoundNumber, record
from topboard.model.sitting import Side, Sitting, Slot
from topboard.tournament.seating.checks import check_sides
from topboard.tournament.seating.publishing import RoundSeated
from topboard.tournament.state import Tournament

_TABLE = re.compile(r"(?:(.{0,15}[0-9])-|(.{0,15}[^0-9]))?([1-9][0-9]{0,4})")


@record
class SeatingAdopted(Fact):
    type: Literal["seating_adopted"] = "seating_adopted"
    round: RoundNumber
    draw: Id

    def apply(self, state: Tournament) -> None:
        state.adopted_draws[self.round] = self.draw


def reported_seat(state: Tournament, slot: Slot, ns: Side, ew: Side) -> ReportedSeat:
    check_sides(state, ns, ew)
    if not (name := _TABLE.fullmatch(slot.table)):
        raise RefusalError("not_seated", f"{slot.table} is not the name of a table.")
    return ReportedSeat(int(name[3]), name[1] or name[2] or "", slot.board, ns, ew)


def guessed_tables(state: Tournament, round_number: int) -> list[str]:
    seated = state.seating.rounds.get(round_number)
    if seated is None or round_number not in state.adopted_draws:
        return []
    return [
        table
        for table, here in seated.tables.items()
        if (slots := [slot for sitting in here for slot in sitting.slots]) and seated.missing.issuperset(slots)
    ]


def seating_as_reported(
    state: Tournament, round_number: int, guess: Sequence[Sitting], reports: Collection[ReportedSeat]
) -> tuple[Sitting, ...]:
    """The round, seated as these reports say. A table that has results and no report stays as it is."""
    session = next((s.session for s in (*guess, *reversed(list(state.seating.sittings())))), 1)
    blank = Sitting(round=round_number, table=1, ns=(), ew=(), boards=(), session=session)
    known = reported_sittings(guess, list(reports), blank, state.form)
    spoken = {(sitting.table_id, board) for sitting in known for board in sitting.boards}
    begun = {(result.table, result.board) for result in state.entered_in_order(round_number)}
    for sitting in guess:
        boards = {(sitting.table_id, board) for board in sitting.boards}
        if boards & begun and not boards & spoken and not sitting.sit_out:
            known.append(sitting)
    history = History.of(sitting for sitting in state.seating.sittings() if sitting.round < round_number)
    return tuple(around(known, guess, history, state.form))


def adopted_sitting(
    state: Tournament, slot: Slot, draw: str | None, ns: Side | None, ew: Side | None, *, may_wait: bool = False
) -> tuple[list[Fact], Sitting] | None:
    """Where the seating is only a guess and a result says otherwise: the mended round, and the result's sitting."""
    if draw is None or draw != state.adopted_draws.get(slot.round) or slot.round not in state.seating.rounds:
        return None
    seated = state.seating.rounds[slot.round]
    sitting = seated.sitting_for(slot.table, slot.board)
    if sitting and not seated.missing.issuperset(sitting.slots):
        return None
    if not (ns and ew):
        if may_wait:
            raise NotYetKnownError("unknown_sides", f"Who played at table {slot.table} is not known again yet.")
        raise RefusalError("seating_changed", f"The seating of round {slot.round} was lost: say who played.")
    if sitting and (sitting.ns, sitting.ew) == (ns, ew):
        return None
    same = (s for s in seated.tables.get(slot.table, ()) if (s.ns, s.ew) == (ns, ew))
    boards = [*(board for s in same for board in s.boards), slot.board]
    reports = [reported_seat(state, slot._replace(board=board), ns, ew) for board in boards]
    sittings = seating_as_reported(state, slot.round, seated.sittings, reports)
    found = next(s for s in sittings if slot in s.slots)
    return [RoundSeated(round=slot.round, draw=seated.draw, sittings=sittings)], found
