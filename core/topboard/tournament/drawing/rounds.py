"""What a draw takes from the tournament, and the facts that it gives."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Literal

from topboard.draws.history import History
from topboard.draws.monrad_round import Draw, DrawInput, draw
from topboard.draws.plan import MonradPlan, opening_order
from topboard.log.protocol import Fact
from topboard.model.record import Count, RoundNumber, number_order, record
from topboard.model.sitting import Sitting
from topboard.tournament.event.advice import Advice
from topboard.tournament.field.absences import with_places_held
from topboard.tournament.seating.drafts import DraftSet, publishing_facts
from topboard.tournament.state import Tournament
from topboard.tournament.state.drawing import DrawBasis


@record
class RoundDrawn(Fact):
    """Says which results a draw rests on."""

    type: Literal["round_drawn"] = "round_drawn"
    round: RoundNumber
    through_round: Count

    def apply(self, state: Tournament) -> None:
        basis = DrawBasis(self.through_round, frozenset(state.adjustments), len(state.match_book.changes))
        state.draw_bases[self.round] = basis
        state.forget_advice(self.round)


def history_before(state: Tournament, round_number: int) -> History:
    """Who has really met, whatever the seating said. An absence is no bye."""
    attendance = state.attendance
    misfits = {result.slot: result for result in state.misfits() if result.round < round_number}
    tables = {slot[:2] for slot in misfits}

    def as_played() -> Iterator[Sitting]:
        for sitting in state.seating.sittings():
            if sitting.round >= round_number or (sitting.sit_out and attendance.holds_place(sitting)):
                continue
            irregular = tables and (sitting.round, sitting.table_id) in tables
            if irregular and sitting.slots and all(slot in misfits for slot in sitting.slots):
                yield replace(sitting, ns=misfits[sitting.slots[0]].ns, ew=misfits[sitting.slots[0]].ew)
            else:
                yield sitting

    history = History.of(as_played())
    for result in misfits.values():
        history.meet(result.ns, result.ew)
    return history


def draw_round(state: Tournament, plan: MonradPlan, round_number: int, among: Collection[str]) -> Draw:
    """The draw of a round for these entrants, from the rounds before it."""
    order = sorted(among, key=number_order)
    if (basis := plan.basis(round_number)) is None:
        order = opening_order(plan, order, round_number)
    else:
        ranked = [who for who in state.standings(basis).ids() if who in among]
        order = list(dict.fromkeys(ranked + order))  # a pair that only fills a table comes last
    earlier = [sitting for sitting in state.seating.sittings() if sitting.round < round_number]
    fixed = {who: seat for who, seat in state.attendance.fixed.items() if who in among}
    history = history_before(state, round_number)
    return draw(order, DrawInput(plan, round_number, state.form == "teams", earlier, history, fixed))


def present(state: Tournament, round_number: int) -> set[str]:
    return state.entrants.keys() - state.attendance.absent(round_number).keys()


def draw_facts(state: Tournament, plan: MonradPlan, round_number: int, *, as_draft: bool) -> list[Fact]:
    made = draw_round(state, plan, round_number, present(state, round_number))
    sittings = with_places_held(made.sittings, state.attendance.absent(round_number).values())
    return [
        RoundDrawn(round=round_number, through_round=plan.basis(round_number) or 0),
        *([DraftSet(sittings=tuple(sittings))] if as_draft else publishing_facts(state, round_number, sittings)),
        *_advice(made, round_number),
    ]


def _advice(made: Draw, number: int) -> Iterator[Advice]:
    for code, meetings, words in (
        ("rematch", made.rematches, "has no draw without a rematch. These meet again"),
        ("not_kept_apart", made.not_apart, "cannot keep everyone apart without a rematch. These meet"),
    ):
        if meetings:
            named = ", ".join(f"{a}-{b}" for a, b in meetings)
            details: dict[str, str | int] = {"round": number, "meetings": named}
            yield Advice(code=code, message=f"Round {number} {words}: {named}.", details=details)
    if made.no_triangle:
        message = f"Round {number} has a bye: no three teams that have been in no triangle can make one."
        yield Advice(code="no_triangle", message=message, details={"round": number})
