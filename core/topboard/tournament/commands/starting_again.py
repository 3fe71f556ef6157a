"""Taking back what was set up by mistake, while nothing rests on it."""

from dataclasses import replace
from typing import Annotated, Literal

from annotated_types import Len

from topboard.errors import RefusalError
from topboard.model.record import MAX_ENTRANTS, Id, record
from topboard.tournament.attendance import Attendance
from topboard.tournament.bracket import Knockout
from topboard.tournament.commands.entrants import one_winner
from topboard.tournament.commands.event import RulesSet
from topboard.tournament.commands.reveal import reveal_of
from topboard.tournament.drawing import Draft, RoundsDropped
from topboard.tournament.movements import Movements
from topboard.tournament.protocol import Advised, Command, Fact, Stamp
from topboard.tournament.state import Tournament


@record
class RemoveEntrants(Command):
    """Take entrants off the list. One who has a seat or a result is withdrawn instead."""

    type: Literal["remove_entrants"] = "remove_entrants"
    entrants: Annotated[tuple[Id, ...], Len(1, MAX_ENTRANTS)]

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        involved = _involved(state)
        for who in self.entrants:
            if state.entrant(who).id in involved:
                reason = f"Number {who} has a seat, a result or a fine. Withdraw it, or clear the seating."
                raise RefusalError("entrant_in_play", reason, entrant=who)
            if who == reveal_of(state).playing_director:
                raise RefusalError("entrant_directs", f"Number {who} is set as the playing director.", entrant=who)
        return [EntrantsRemoved(entrants=tuple(dict.fromkeys(self.entrants)))]


@record
class ClearSeating(Command):
    """Take away all seating, and any Monrad or knockout, so that another can be chosen. Only before any result."""

    type: Literal["clear_seating"] = "clear_seating"

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        if play_has_begun(state):
            raise RefusalError("play_begun", "A result has been entered, so the seating cannot be cleared.")
        facts: list[Fact] = [RoundsDropped(rounds=tuple(state.seating.rounds)), PlansCleared()]
        if state.part(Knockout).plan is not None:
            matches = replace(state.rules.matches, knockout=False, knockout_from=1)
            facts.append(RulesSet(rules=replace(state.rules, matches=matches)))
        return [*facts, *one_winner(state)]


@record
class EntrantsRemoved(Fact):
    type: Literal["entrants_removed"] = "entrants_removed"
    entrants: tuple[Id, ...]

    def apply(self, state: Tournament) -> None:
        attendance = state.part(Attendance)
        for who in self.entrants:
            state.entrants.pop(who, None)
            attendance.absences.pop(who, None)
            attendance.fixed.pop(who, None)
        state.recount()


@record
class PlansCleared(Fact):
    type: Literal["plans_cleared"] = "plans_cleared"

    def apply(self, state: Tournament) -> None:
        state.plan = state.part(Knockout).plan = None
        state.part(Movements).chosen.clear()
        state.part(Advised).listed.clear()
        absences = state.part(Attendance).absences
        absences.update({who: tuple(replace(each, vacated=()) for each in own) for who, own in absences.items()})


def play_has_begun(state: Tournament) -> bool:
    """A deleted result counts, since undoing the deletion needs its seating."""
    return bool(state.results or state.held or state.match_book.changes)


def _involved(state: Tournament) -> set[str]:
    results = (*state.results.values(), *(old for versions in state.replaced.values() for old in versions))
    plan, knockout = state.plan, state.part(Knockout).plan
    vacated = (s for own in state.part(Attendance).absences.values() for absence in own for s in absence.vacated)
    return {
        *(who for s in (*state.seating.sittings(), *state.part(Draft).sittings, *vacated) for who in s.entrants),
        *(who for result in results for who in result.ns + result.ew),
        *(adjustment.entrant for adjustment in state.adjustments.values()),
        *(who for group in ((plan.seeding, *plan.keep_apart) if plan else ()) for who in group),
        *(knockout.seeds if knockout else ()),
    }
