"""Running a knockout: its seeding, each round when the last is decided, and extra boards for a tie."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from annotated_types import Interval

from topboard.draws.knockout import KnockoutPlan, first_ties, seat_ties
from topboard.draws.plan import BoardCount, Entrants
from topboard.draws.tables import with_fixed_seats
from topboard.errors import RefusalError
from topboard.log.held import NotYetKnownError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import MAX_BOARD, MAX_ROUNDS, Id, record
from topboard.scoring.teams.fixtures import Fixture
from topboard.tournament.drawing.rounds import RoundDrawn, present
from topboard.tournament.event.settings import RulesSet
from topboard.tournament.matches.bracket import bracket, ties_after
from topboard.tournament.matches.commands import MatchTotalRecorded
from topboard.tournament.seating.changing import reseat
from topboard.tournament.state import Tournament


@record
class StartKnockout(Command):
    """Start a knockout for teams, after any rounds already played.

    `seeds` lists the teams, strongest first. Without it the standings seed them, or the best `top` of them.
    """

    type: Literal["start_knockout"] = "start_knockout"
    seeds: Entrants = ()
    top: Annotated[int, Interval(ge=2, le=1024)] | None = None
    boards_per_segment: BoardCount = 8
    segments: Annotated[int, Interval(ge=1, le=16)] = 1

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        last = state.seating.last_round
        if state.form != "teams":
            raise RefusalError("bad_plan", "A knockout is for teams.")
        if state.knockout is not None:
            raise RefusalError("already_started", "The knockout has already been started.")
        if not state.seating.complete_through(last) or (state.plan and state.plan.rounds > last):
            raise RefusalError("stage_unfinished", "Finish the rounds before the knockout, or drop those that remain.")
        session = max((sitting.session for sitting in state.seating.sittings()), default=0) + 1
        plan = KnockoutPlan(
            seeds=self._seeds(state, last + 1),
            first_round=last + 1,
            session=session,  # so that its boards start again from 1
            boards_per_segment=self.boards_per_segment,
            segments=self.segments,
        )
        if plan.rounds[-1] > MAX_ROUNDS or len(plan.rounds) * plan.segments * plan.boards_per_segment > MAX_BOARD:
            raise RefusalError("bad_plan", f"Rounds stop at {MAX_ROUNDS}, and board numbers at {MAX_BOARD}.")
        matches = replace(state.rules.matches, knockout=True, knockout_from=plan.first_round)
        return [KnockoutPlanned(plan=plan), RulesSet(rules=replace(state.rules, matches=matches))]

    def _seeds(self, state: Tournament, first_round: int) -> tuple[str, ...]:
        here = present(state, first_round)
        seeds = [state.entrant(who).id for who in self.seeds] or [w for w in state.standings().ids() if w in here]
        if len(set(seeds)) < len(seeds):
            raise RefusalError("duplicate_entrant", "A team is seeded twice.")
        if len(seeds) < (self.top or 2) or len(seeds[: self.top]) > 1024:
            reason = f"This knockout needs {self.top or '2 to 1024'} teams; there are {len(seeds)}."
            raise RefusalError("bad_plan", reason)
        return tuple(seeds[: self.top])


@record
class AddExtraBoards(Command):
    """Give a knockout match a further segment, as when it is tied. `draw` names the round's present seating."""

    type: Literal["add_extra_boards"] = "add_extra_boards"
    match: Id
    draw: Id
    boards: BoardCount = 4

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        if self.draw not in state.seating.draws:
            raise NotYetKnownError("unknown_draw", "The seating that these boards are added to is unknown.")
        seated = state.seating.rounds.get(state.seating.last_round)
        own = [s for s in (seated.sittings if seated else ()) if s.match == self.match and not s.sit_out]
        if seated is None or not own or state.knockout is None:
            raise RefusalError("unknown_match", f"The knockout's present round has no match {self.match}.")
        if absent := [team for team in own[0].entrants if state.attendance.absence(team, seated.number)]:
            raise RefusalError("bad_ruling", f"Team {absent[0]} is not here, so match {self.match} is conceded.")
        last = max(sitting.segment for sitting in own)
        first = max(board for sitting in own for board in sitting.boards) + 1
        boards = tuple(range(first, first + self.boards))
        extra = [replace(s, segment=last + 1, boards=boards) for s in own if s.segment == last]
        fixture = state.fixtures[self.match]
        if (ruling := fixture.ruling(state.match_book)).defaulted or len(ruling.points) == 2:
            raise RefusalError(
                "bad_ruling", f"A ruling stands for the boards of match {self.match}. Withdraw it first."
            )
        return [*self._total_confined(state, fixture, stamp), *reseat(state, seated.number, [*seated.sittings, *extra])]

    def _total_confined(self, state: Tournament, fixture: Fixture, stamp: Stamp) -> list[Fact]:
        """A total for the whole match would stand for the new boards too, so it moves to the first segment."""
        whole = fixture.totals(state.match_book).get(None)
        if whole is None:
            return []
        moved = replace(whole, version=self.id, at=stamp.at)
        rest = sorted(set(fixture.segments.values()) - {1})
        totals = [replace(moved, deleted=True), replace(moved, segment=1)]
        totals += [replace(moved, segment=segment, home_imps=0, away_imps=0) for segment in rest]
        return [MatchTotalRecorded(total=total) for total in totals]


@record
class KnockoutPlanned(Fact):
    type: Literal["knockout_planned"] = "knockout_planned"
    plan: KnockoutPlan

    def apply(self, state: Tournament) -> None:
        state.knockout = self.plan


def due_ties(state: Tournament) -> Callable[[], list[Fact]] | None:
    plan, last = state.knockout, state.seating.last_round
    if plan is None or last + 1 not in plan.rounds:
        return None
    if last in plan.rounds and not (
        state.seating.complete_through(last) and all(e.decided for e in bracket(state, plan, state.scorer)[last])
    ):
        return None
    return partial(tie_facts, state, plan, last + 1)


def tie_facts(state: Tournament, plan: KnockoutPlan, round_number: int) -> list[Fact]:
    before = bracket(state, plan, state.scorer).get(round_number - 1, [])
    if not all(each.decided for each in before):
        raise RefusalError("undecided", f"A match of round {round_number - 1} is not decided.", round=round_number - 1)
    ties = ties_after(before) if before else first_ties(plan.seeds)
    here = present(state, round_number)
    ties = [(home if home in here else None, away if away in here else None) for home, away in ties]
    earlier = (s for s in state.seating.sittings() if s.session == plan.session and s.round < round_number)
    first_board = max((board for sitting in earlier for board in sitting.boards), default=plan.first_board - 1) + 1
    sittings = with_fixed_seats(seat_ties(plan, round_number, ties, first_board), state.attendance.fixed)
    basis = 0 if round_number == plan.first_round else round_number - 1
    return [RoundDrawn(round=round_number, through_round=basis), *reseat(state, round_number, sittings)]
