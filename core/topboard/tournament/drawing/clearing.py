"""Taking away seating that was set up by mistake, while nothing rests on it."""

from dataclasses import replace
from typing import Literal

from topboard.draws.knockout import KnockoutPlan
from topboard.draws.plan import MonradPlan
from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import record
from topboard.movements.plan import Movement
from topboard.tournament.event.settings import RulesSet
from topboard.tournament.field.entrants import one_winner
from topboard.tournament.seating.drafts import RoundsDropped
from topboard.tournament.state import Tournament


@record
class ClearSeating(Command):
    """Take away all seating, and any Monrad or knockout, so that another can be chosen. Only before any result."""

    type: Literal["clear_seating"] = "clear_seating"

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        if state.play_has_begun:
            raise RefusalError("play_begun", "A result has been entered, so the seating cannot be cleared.")
        facts: list[Fact] = [RoundsDropped(rounds=tuple(state.seating.rounds)), PlansCleared()]
        if state.knockout is not None:
            matches = replace(state.rules.matches, knockout=False, knockout_from=1)
            facts.append(RulesSet(rules=replace(state.rules, matches=matches)))
        return [*facts, *one_winner(state)]


@record
class PlansCleared(Fact):
    type: Literal["plans_cleared"] = "plans_cleared"

    def apply(self, state: Tournament) -> None:
        state.plan = state.knockout = None
        state.movements.chosen.clear()
        state.advice.clear()
        state.seating.dropped.clear()
        absences = state.attendance.absences
        absences.update({who: tuple(replace(each, vacated=()) for each in own) for who, own in absences.items()})


@record
class PlansSet(Fact):
    """All that says how rounds are seated, as an undo puts it back."""

    type: Literal["plans_set"] = "plans_set"
    plan: MonradPlan | None = None
    knockout: KnockoutPlan | None = None
    movements: tuple[Movement, ...] = ()

    def apply(self, state: Tournament) -> None:
        state.plan, state.knockout = self.plan, self.knockout
        state.movements.chosen = {(each.session, each.section): each for each in self.movements}
