"""Running a Monrad or Swiss: its plan, and each round's draw when it falls due."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from topboard.draws.plan import MonradPlan, advice_on_length
from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import MAX_BOARD, RoundNumber, record
from topboard.model.shapes import from_plain, to_plain
from topboard.model.sitting import check_size
from topboard.scoring.match_checks import check_match_length
from topboard.tournament.drawing.rounds import draw_facts, present
from topboard.tournament.event.advice import Advice
from topboard.tournament.field.entrants import one_winner
from topboard.tournament.seating.drafts import DraftSet, publishing_facts
from topboard.tournament.state import Tournament


@record
class StartMonrad(Command):
    """Start a Monrad or Swiss: draw the opening rounds, and from then on each round as soon as its standings are in."""

    type: Literal["start_monrad"] = "start_monrad"
    plan: MonradPlan

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        if state.plan is not None or state.knockout is not None:
            raise RefusalError("already_started", "The draws have already been started.")
        if state.form == "individual":
            raise RefusalError("bad_plan", "A Monrad is for pairs or teams.")
        plan = _settled(state, _following_on(state, replace(self.plan, seed=self.plan.seed or self.id)))
        entrants = len(present(state, state.seating.last_round + 1))
        if entrants < (least := 4 if state.form == "pairs" else 3):
            raise RefusalError("bad_plan", f"A Monrad needs at least {least} entrants; there are {entrants}.")
        if plan.rounds - plan.danish_rounds > (most := entrants - 1 + entrants % 2):
            reason = f"{entrants} entrants can play at most {most} rounds without a rematch."
            raise RefusalError("too_many_rounds", reason, entrants=entrants, most=most)
        facts: list[Fact] = [MonradPlanned(plan=plan)]
        if state.seating.rounds:  # a Monrad mixes the directions of a two-winner Mitchell
            facts += one_winner(state)
        if state.form == "pairs" and (advice := advice_on_length(entrants, plan.rounds)):
            details: dict[str, str | int] = {"entrants": entrants, "rounds": plan.rounds}
            facts.append(Advice(code="monrad_length", message=advice, details=details))
        return facts


@record
class ChangePlan(Command):
    """Override some of the plan's settings for the rounds not yet published. `set_last_round` changes their number."""

    type: Literal["change_plan"] = "change_plan"
    plan: dict[str, Any]

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        old = running_plan(state)
        plan = _settled(state, from_plain(MonradPlan, {**to_plain(old), **self.plan}))
        if plan.rounds != old.rounds:
            raise RefusalError("bad_plan", "The number of rounds is changed with set_last_round.")
        facts: list[Fact] = [MonradPlanned(plan=plan)]
        if (draft := state.pending_draft) and replace(plan, publish=old.publish) != old:
            facts.append(DraftSet())
        elif draft and plan.publish == "automatic":
            facts += publishing_facts(state, draft.sittings[0].round, draft.sittings)
        return facts


@record
class DrawNow(Command):
    """Draw the next round on the results that are in. Naming the round makes a double click harmless."""

    type: Literal["draw_now"] = "draw_now"
    round: RoundNumber

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        plan, coming = running_plan(state), state.seating.last_round + 1
        if self.round in state.seating.rounds or (self.round == coming and state.pending_draft):
            raise RefusalError("already_drawn", f"Round {self.round} has already been drawn.", round=self.round)
        if self.round != coming or self.round > plan.rounds:
            raise RefusalError("not_next", f"Round {self.round} is not the next round.", round=self.round)
        if len(present(state, coming)) < 2:
            raise RefusalError("too_few", f"Fewer than two entrants are left for round {coming}.", round=coming)
        return draw_facts(state, plan, self.round, as_draft=plan.publish == "draft")


@record
class MonradPlanned(Fact):
    type: Literal["monrad_planned"] = "monrad_planned"
    plan: MonradPlan

    def apply(self, state: Tournament) -> None:
        state.plan = self.plan


def running_plan(state: Tournament) -> MonradPlan:
    if state.plan is None:
        raise RefusalError("no_monrad", "This event is not a Monrad or Swiss.")
    return state.plan


def due_draw(state: Tournament) -> Callable[[], list[Fact]] | None:
    plan, coming = state.plan, state.seating.last_round + 1
    if plan is None or coming > plan.rounds or not state.seating.complete_through(plan.basis(coming) or 0):
        return None
    if state.pending_draft or len(present(state, coming)) < 2:
        return None
    return partial(draw_facts, state, plan, coming, as_draft=plan.publish == "draft")


def _following_on(state: Tournament, plan: MonradPlan) -> MonradPlan:
    """After any rounds that a movement has seated, and by default after their boards."""
    last = state.seating.last_round
    if plan.rounds <= last:
        reason = (
            f"{last} rounds are seated already, and the Monrad's `rounds` count them too: give at least {last + 1}."
        )
        raise RefusalError("too_few_rounds", reason, least=last + 1)
    session = state.seating.rounds[last].sittings[0].session if last else 1
    used = (board for sitting in state.seating.sittings() if sitting.session == session for board in sitting.boards)
    first_board = max(plan.first_board, max(used, default=0) + 1)
    if first_board > MAX_BOARD:
        raise RefusalError("bad_plan", f"Board numbers stop at {MAX_BOARD}.")
    return replace(plan, first_round=last + 1, first_board=first_board)


def _settled(state: Tournament, plan: MonradPlan) -> MonradPlan:
    """With its defaults filled in; refused if it cannot be played."""
    teams = state.form == "teams"
    lag = plan.lag if plan.lag is not None else 0 if teams else state.rules.monrad_lag
    plan = replace(plan, lag=lag, opening_rounds=plan.opening_rounds or (1 if teams and not lag else 2))
    for who in (*plan.seeding, *(who for group in plan.keep_apart for who in group)):
        state.entrant(who)
    if plan.opening_rounds == 1 and lag:
        raise RefusalError("bad_plan", "A lag of one round needs two opening rounds: choose lag 0 or add one.")
    if plan.odd != "bye" and not teams:
        raise RefusalError("bad_plan", "Only teams can play a triangle.")
    if plan.odd != "bye" and plan.boards_per_round < 2:
        raise RefusalError("bad_plan", "A triangle needs at least two boards a round.")
    check_length(state, plan)
    check_match_length(state.rules, state.form, plan.boards_per_round)
    if plan.odd != "bye":  # a long triangle is short in the last round
        check_match_length(state.rules, state.form, plan.boards_per_round // 2, half=True)
    return plan


def check_length(state: Tournament, plan: MonradPlan) -> None:
    tables = len(state.entrants) // (1 if state.form == "teams" else 2)
    check_size(tables * plan.rounds * plan.boards_per_round)
    spare = 0 if plan.odd == "bye" else plan.rounds * plan.boards_per_round
    if plan.boards(plan.rounds)[-1] + spare > MAX_BOARD:
        raise RefusalError("bad_plan", f"Board numbers stop at {MAX_BOARD}.")
