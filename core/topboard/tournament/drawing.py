"""What a draw takes from the tournament, and the facts that it gives."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from topboard.draws.history import History
from topboard.draws.plan import MonradPlan, opening_order
from topboard.draws.swiss import Draw, Occasion, draw
from topboard.model.record import Count, RoundNumber, number_order, record
from topboard.model.sitting import Sitting, draw_id
from topboard.tournament.attendance import Attendance, with_places_held
from topboard.tournament.commands.seating import RoundsUnseated
from topboard.tournament.protocol import Advice, Advised, Fact
from topboard.tournament.revising import reseat
from topboard.tournament.state import Tournament
from topboard.tournament.watch import Basis, Watch


@dataclass(slots=True)
class Draft:
    """The next round as only the director sees it."""

    sittings: tuple[Sitting, ...] = ()

    @property
    def draw(self) -> str:
        return draw_id(sitting for sitting in self.sittings if not sitting.sit_out)


def pending_draft(state: Tournament) -> Draft | None:
    draft = state.part(Draft)
    return draft if draft.sittings and draft.sittings[0].round == state.seating.last_round + 1 else None


@record
class DraftSet(Fact):
    type: Literal["draft_set"] = "draft_set"
    sittings: tuple[Sitting, ...] = ()  # none once it is published or out of date

    def apply(self, state: Tournament) -> None:
        state.part(Draft).sittings = self.sittings


@record
class RoundDrawn(Fact):
    """Says which results a draw rests on."""

    type: Literal["round_drawn"] = "round_drawn"
    round: RoundNumber
    through_round: Count

    def apply(self, state: Tournament) -> None:
        basis = Basis(self.through_round, frozenset(state.adjustments), len(state.match_book.changes))
        Watch.of(state).bases[self.round] = basis
        state.part(Advised).forget_round(self.round)


@record
class RoundsDropped(Fact):
    """Rounds lose their seating, and all that was noted of their draws."""

    type: Literal["rounds_dropped"] = "rounds_dropped"
    rounds: tuple[RoundNumber, ...]

    def apply(self, state: Tournament) -> None:
        RoundsUnseated(rounds=self.rounds).apply(state)
        for number in self.rounds:
            Watch.of(state).bases.pop(number, None)
            state.part(Advised).forget_round(number)
        state.part(Draft).sittings = ()
        state.reseated()


def history_before(state: Tournament, round_number: int) -> History:
    """Who has really met, whatever the seating said. An absence is no bye."""
    attendance = state.part(Attendance)
    astray = {result.slot: result for result in Watch.of(state).astray(state) if result.round < round_number}
    tables = {slot[:2] for slot in astray}

    def as_played() -> Iterator[Sitting]:
        for sitting in state.seating.sittings():
            if sitting.round >= round_number or (sitting.sit_out and attendance.holds_place(sitting)):
                continue
            irregular = tables and (sitting.round, sitting.table_id) in tables
            if irregular and sitting.slots and all(slot in astray for slot in sitting.slots):
                yield replace(sitting, ns=astray[sitting.slots[0]].ns, ew=astray[sitting.slots[0]].ew)
            else:
                yield sitting

    history = History.of(as_played())
    for result in astray.values():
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
    fixed = {who: seat for who, seat in state.part(Attendance).fixed.items() if who in among}
    history = history_before(state, round_number)
    return draw(order, Occasion(plan, round_number, state.form == "teams", earlier, history, fixed))


def present(state: Tournament, round_number: int) -> set[str]:
    return state.entrants.keys() - state.part(Attendance).absent(round_number).keys()


def draw_facts(state: Tournament, plan: MonradPlan, round_number: int, *, as_draft: bool) -> list[Fact]:
    made = draw_round(state, plan, round_number, present(state, round_number))
    sittings = with_places_held(made.sittings, state.part(Attendance).absent(round_number).values())
    return [
        RoundDrawn(round=round_number, through_round=plan.basis(round_number) or 0),
        *([DraftSet(sittings=tuple(sittings))] if as_draft else published(state, round_number, sittings)),
        *_advice(made, round_number),
    ]


def published(state: Tournament, round_number: int, sittings: Sequence[Sitting]) -> list[Fact]:
    return [*([DraftSet()] if state.part(Draft).sittings else []), *reseat(state, round_number, sittings)]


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
