"""Running a Monrad: its plan, and each round's draw when it falls due."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import Literal

from topboard.draws.history import History
from topboard.draws.monrad import advice_on_length, pair_off
from topboard.draws.plan import MonradPlan, opening_order, seat
from topboard.errors import RefusalError
from topboard.model.record import MAX_BOARD, RoundNumber, number_order, record
from topboard.model.sitting import Sitting
from topboard.tournament.commands.seating import rounds_seated
from topboard.tournament.protocol import Advice, Command, Fact, Stamp
from topboard.tournament.state import Tournament


@record
class StartMonrad(Command):
    """Draw the opening rounds, and from then on each round as soon as its standings are in."""

    type: Literal["start_monrad"] = "start_monrad"
    plan: MonradPlan

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        lag = state.rules.monrad_lag if self.plan.lag is None else self.plan.lag
        plan = replace(self.plan, lag=lag, seed=self.plan.seed or self.id)
        entrants = len(state.entrants)
        if state.plan is not None:
            raise RefusalError("already_started", "The Monrad has already been started.")
        if state.form != "pairs":
            raise RefusalError("bad_plan", "A Monrad is for pairs.")
        if entrants < 4:
            raise RefusalError("bad_plan", f"A Monrad needs at least 4 entrants; there are {entrants}.")
        if plan.rounds > (most := entrants - 1 + entrants % 2):
            raise RefusalError("bad_plan", f"{entrants} entrants can play at most {most} rounds without a rematch.")
        if plan.opening_rounds <= lag:
            raise RefusalError("bad_plan", "A lag of one round needs two opening rounds: choose lag 0 or add one.")
        if plan.boards(plan.rounds)[-1] > MAX_BOARD:
            raise RefusalError("bad_plan", f"Board numbers stop at {MAX_BOARD}.")
        advice = advice_on_length(entrants, plan.rounds)
        return [MonradPlanned(plan=plan), *([Advice(code="monrad_length", message=advice)] if advice else [])]


@record
class DrawNow(Command):
    """Draw the next round on the results that are in. Naming the round makes a double click harmless."""

    type: Literal["draw_now"] = "draw_now"
    round: RoundNumber

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        if state.plan is None:
            raise RefusalError("no_monrad", "This event has no draws.")
        if self.round in state.seating.rounds:
            raise RefusalError("already_drawn", f"Round {self.round} has already been drawn.", round=self.round)
        if self.round != state.seating.last_round + 1 or self.round > state.plan.rounds:
            raise RefusalError("not_next", f"Round {self.round} is not the next round.", round=self.round)
        return _draw_facts(state, state.plan, self.round)


@record
class MonradPlanned(Fact):
    type: Literal["monrad_planned"] = "monrad_planned"
    plan: MonradPlan

    def apply(self, state: Tournament) -> None:
        state.plan = self.plan


def due_draw(state: Tournament) -> Callable[[], list[Fact]] | None:
    plan, coming = state.plan, state.seating.last_round + 1
    if plan is None or coming > plan.rounds:
        return None
    if coming > plan.opening_rounds and not state.seating.complete_through(coming - 1 - (plan.lag or 0)):
        return None
    return partial(_draw_facts, state, plan, coming)


def draw_round(
    state: Tournament, plan: MonradPlan, round_number: int, among: Collection[str]
) -> tuple[list[Sitting], list[tuple[str, str]]]:
    """The sittings and the rematches of a round for these entrants, from the rounds before it."""
    history = History.of(sitting for sitting in state.seating.sittings() if sitting.round < round_number)
    order = sorted(among, key=number_order)
    if round_number <= plan.opening_rounds:
        order = opening_order(plan, order, round_number)
    else:
        ranked = [who for who in state.standings(round_number - 1 - (plan.lag or 0)).ids() if who in among]
        order = list(dict.fromkeys(ranked + order))  # a pair that only fills a table comes last
    pairing = pair_off(order, history.met, history.byes)
    return seat(pairing, history, round_number, plan.boards(round_number)), pairing.rematches


def _draw_facts(state: Tournament, plan: MonradPlan, round_number: int) -> list[Fact]:
    sittings, rematches = draw_round(state, plan, round_number, state.entrants)
    facts: list[Fact] = list(rounds_seated(sittings))
    if rematches:
        again = ", ".join(f"{a} and {b}" for a, b in rematches)
        message = f"Round {round_number} has no draw without a rematch. These meet again: {again}."
        facts.append(Advice(code=f"rematch/{round_number}", message=message))
    return facts
