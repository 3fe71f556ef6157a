"""The seating and the field as some facts would leave them. It costs far less than a whole copy of the state."""

from collections.abc import Iterable
from copy import copy, deepcopy
from dataclasses import replace

from topboard.log.protocol import Fact
from topboard.tournament.drawing.clearing import PlansCleared, PlansSet
from topboard.tournament.drawing.knockout import KnockoutPlanned
from topboard.tournament.drawing.monrad import MonradPlanned
from topboard.tournament.drawing.movement import MovementSet
from topboard.tournament.event.settings import RulesSet
from topboard.tournament.field.departures import AbsencesSet
from topboard.tournament.field.entrants import EntrantsSet
from topboard.tournament.field.removal import EntrantsRemoved
from topboard.tournament.preparing.form import FormSet
from topboard.tournament.results.entry import ResultRecorded
from topboard.tournament.results.set_aside import ResultRefitted, ResultSetAside
from topboard.tournament.seating.drafts import DraftSet, RoundsDropped
from topboard.tournament.seating.publishing import RoundSeated, RoundsUnseated
from topboard.tournament.state import Tournament
from topboard.tournament.state.irregularities import Irregularities
from topboard.tournament.state.room import Tables
from topboard.tournament.state.seating import Seating
from topboard.tournament.state.tournament import ScoreCache

SEATING_AND_FIELD = (
    *(RoundSeated, RoundsDropped, RoundsUnseated, DraftSet),
    *(EntrantsSet, EntrantsRemoved, AbsencesSet),
    *(MovementSet, MonradPlanned, KnockoutPlanned, PlansCleared, PlansSet),
)
_FOLLOWED = (*SEATING_AND_FIELD, FormSet, RulesSet, ResultRecorded, ResultSetAside, ResultRefitted)


def outlook(state: Tournament, facts: Iterable[Fact]) -> Tournament:
    """All that the facts above can change is copied, and the rest is shared with `state`."""
    rounds = {number: copy(seated) for number, seated in state.seating.rounds.items()}
    for seated in rounds.values():
        seated.missing, seated.begun = set(seated.missing), set(seated.begun)
    attendance = state.attendance
    after = replace(
        state,
        seating=Seating(rounds, excused=set(state.seating.excused)),
        entrants=dict(state.entrants),
        attendance=replace(attendance, absences=dict(attendance.absences), fixed=dict(attendance.fixed)),
        movements=deepcopy(state.movements),
        results=dict(state.results),
        by_round={number: dict(results) for number, results in state.by_round.items()},
        irregularities=Irregularities(misfits=set(state.irregularities.misfits)),
        replaced={},
        journal=[],
        advice={},
        draw_bases={},
        tables=Tables(),
        cache=ScoreCache(),
    )
    follow(after, facts)
    return after


def follow(after: Tournament, facts: Iterable[Fact]) -> None:
    for fact in facts:
        if isinstance(fact, _FOLLOWED):
            fact.apply(after)
