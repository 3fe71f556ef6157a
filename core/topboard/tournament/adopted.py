"""Rounds whose seating was lost and is known only from results. Tables that have sent none are a guess."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal

from topboard.draws.adoption import Witness, around, witnessed
from topboard.draws.history import History
from topboard.errors import RefusalError
from topboard.model.record import Id, RoundNumber, record
from topboard.model.sitting import Side, Sitting, Slot
from topboard.tournament.commands.held import NotYetKnownError
from topboard.tournament.commands.seating import RoundSeated, check_sides
from topboard.tournament.protocol import Fact
from topboard.tournament.state import Tournament
from topboard.tournament.watch import Watch

_TABLE = re.compile(r"(?:(.{0,15}[0-9])-|(.{0,15}[^0-9]))?([1-9][0-9]{0,4})")


@dataclass(slots=True)
class Adopted:
    draws: dict[int, str] = field(default_factory=dict)  # by round


@record
class SeatingAdopted(Fact):
    type: Literal["seating_adopted"] = "seating_adopted"
    round: RoundNumber
    draw: Id

    def apply(self, state: Tournament) -> None:
        state.part(Adopted).draws[self.round] = self.draw


def witness(state: Tournament, slot: Slot, ns: Side, ew: Side) -> Witness:
    check_sides(state, ns, ew)
    if not (name := _TABLE.fullmatch(slot.table)):
        raise RefusalError("not_seated", f"{slot.table} is not the name of a table.")
    return Witness(int(name[3]), name[1] or name[2] or "", slot.board, ns, ew)


def guessed_tables(state: Tournament, round_number: int) -> list[str]:
    seated = state.seating.rounds.get(round_number)
    if seated is None or round_number not in state.part(Adopted).draws:
        return []
    return [
        table
        for table, here in seated.tables.items()
        if (slots := [slot for sitting in here for slot in sitting.slots]) and seated.missing.issuperset(slots)
    ]


def as_witnessed(
    state: Tournament, round_number: int, guess: Sequence[Sitting], witnesses: Collection[Witness]
) -> tuple[Sitting, ...]:
    """The round with these witnesses believed. A table that has results and no witness stays as it is."""
    session = next((s.session for s in (*guess, *reversed(list(state.seating.sittings())))), 1)
    blank = Sitting(round=round_number, table=1, ns=(), ew=(), boards=(), session=session)
    known = witnessed(guess, list(witnesses), blank, state.form)
    spoken = {(sitting.table_id, board) for sitting in known for board in sitting.boards}
    begun = {(result.table, result.board) for result in Watch.of(state).results(round_number)}
    for sitting in guess:
        boards = {(sitting.table_id, board) for board in sitting.boards}
        if boards & begun and not boards & spoken and not sitting.sit_out:
            known.append(sitting)
    history = History.of(sitting for sitting in state.seating.sittings() if sitting.round < round_number)
    return tuple(around(known, guess, history, state.form))


def believed(
    state: Tournament, slot: Slot, draw: str | None, ns: Side | None, ew: Side | None, *, may_wait: bool = False
) -> tuple[list[Fact], Sitting] | None:
    """Where the seating is only a guess and a result says otherwise: the mended round, and the result's sitting."""
    if draw is None or draw != state.part(Adopted).draws.get(slot.round) or slot.round not in state.seating.rounds:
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
    witnesses = [witness(state, slot._replace(board=board), ns, ew) for board in boards]
    sittings = as_witnessed(state, slot.round, seated.sittings, witnesses)
    found = next(s for s in sittings if slot in s.slots)
    return [RoundSeated(round=slot.round, draw=seated.draw, sittings=sittings)], found
