"""What the checker finds in an event as it stands: its seating, its draft, and what was really played."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from topboard.model.record import number_order
from topboard.model.rules import Form
from topboard.model.sitting import Sitting
from topboard.movements.checker import Checker, Copies, Fault, faults, second_sit_outs
from topboard.tournament.state import Tournament


class CheckedRounds:
    """For a caller who asks again and again: a draw only adds a round to those that have been checked."""

    def __init__(self) -> None:
        self._rounds: list[tuple[Sitting, ...]] = []
        self._checker = Checker("pairs", None)

    def faults(self, rounds: list[tuple[Sitting, ...]], form: Form, copies: Copies) -> list[Fault]:
        if (self._rounds, self._checker.form, self._checker.copies) != (rounds[: len(self._rounds)], form, copies):
            self._rounds, self._checker = [], Checker(form, copies)
        self._checker.add(chain.from_iterable(rounds[len(self._rounds) :]))
        self._rounds = rounds
        return list(self._checker.found)


def findings(state: Tournament, checked: CheckedRounds | None = None) -> list[Fault]:
    """What the chosen movement or plan calls for is left out."""
    rounds = [each.sittings for each in (*state.seating.rounds.values(), state.pending_draft) if each]
    seated = list(chain.from_iterable(rounds))
    found = (checked or CheckedRounds()).faults(rounds, state.form, state.movements.copies())
    if state.irregularities.misfits:
        repeats = ("replayed_board", "rematch")
        found = [fault for fault in found if fault.kind not in repeats]
        found += (fault for fault in faults(_as_played(state, seated), state.form) if fault.kind in repeats)
    if state.form != "individual" and not all(s.ns and s.ew for s in seated):
        byes = (s for s in seated if not state.attendance.holds_place(s) and not _in_knockout(state, s.round))
        found += second_sit_outs(byes)
    found += _without_seats(state, seated)
    sessions = {sitting.round: sitting.session for sitting in seated}
    return [fault for fault in found if not _is_meant(state, fault, sessions.get(fault.round))]


def _as_played(state: Tournament, seated: list[Sitting]) -> Iterator[Sitting]:
    misfits = {result.slot: result for result in state.misfits() if result.outcome.status == "played"}
    tables = {slot[:2] for slot in misfits}
    for sitting in seated:
        if (sitting.round, sitting.table_id) not in tables:
            yield sitting
            continue
        if regular := tuple(slot.board for slot in sitting.slots if slot not in misfits):
            yield replace(sitting, boards=regular)
    for slot, result in misfits.items():
        here = state.seating.rounds[slot.round].tables.get(slot.table) if slot.round in state.seating.rounds else None
        if like := state.seating.sitting_for(slot) or (here and here[0]):
            yield replace(like, ns=result.ns, ew=result.ew, boards=(slot.board,))


def _without_seats(state: Tournament, seated: list[Sitting]) -> Iterator[Fault]:
    """Only a movement or a Monrad means to seat everyone. A later session may be for part of the field."""
    if not state.movements.chosen and state.plan is None:
        return
    rounds: dict[tuple[int, str], dict[int, set[str]]] = {}
    for s in seated:
        if not _in_knockout(state, s.round):
            rounds.setdefault((s.session, s.section), {}).setdefault(s.round, set()).update(s.entrants)
    fields = {where: set[str]().union(*each.values()) for where, each in rounds.items()}
    if fields:
        fields[max(fields)] |= state.entrants.keys() - set[str]().union(*fields.values())
    for where, field in fields.items():
        for number, placed in rounds[where].items():
            for who in sorted(field - placed, key=number_order):
                if not state.attendance.absence(who, number):
                    yield Fault("no_place", number, f"{who} has no place in round {number}.", (who,))


def _in_knockout(state: Tournament, round_number: int) -> bool:
    return state.knockout is not None and round_number >= state.knockout.first_round


def _is_meant(state: Tournament, fault: Fault, session: int | None) -> bool:
    if fault.kind == "replayed_board":
        return fault.earlier_round == fault.round  # which is told as sitting in two places
    if fault.kind != "rematch":
        return False
    twice = any(m.kind == "double_round_robin" and m.session == session for m in state.movements.chosen.values())
    return twice or (state.plan is not None and state.plan.is_danish(fault.round))
