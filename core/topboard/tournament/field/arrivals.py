"""Entrants who come late, come back, or cannot move."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal

from annotated_types import Len

from topboard.draws.tables import FixedSeat, with_fixed_seats
from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.entrant import Entrant
from topboard.model.record import MAX_NEWCOMERS, Id, RoundNumber, record
from topboard.model.sitting import SitOutScore, Sitting
from topboard.tournament.field.absences import with_places_held
from topboard.tournament.field.departures import AbsencesSet
from topboard.tournament.field.entrants import EntrantsSet, SetEntrants
from topboard.tournament.field.late_seating import in_line, restored, seated_late
from topboard.tournament.seating.changing import reseat, reseat_all
from topboard.tournament.seating.drafts import DraftSet
from topboard.tournament.state import Tournament
from topboard.tournament.state.attendance import Absence


@record
class EnterLate(Command):
    """Add entrants who play from `from_round` on, with `score` for each round missed.

    In rounds already seated they meet whoever sits out, or each other; two who have met split the lowest table.
    """

    type: Literal["enter_late"] = "enter_late"
    entrants: Annotated[tuple[Entrant, ...], Len(1, MAX_NEWCOMERS)]
    from_round: RoundNumber
    score: SitOutScore = "none"

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        ids = [entrant.id for entrant in self.entrants]
        check_new(state, self.entrants)
        missed = self.from_round - 1
        absences = [
            Absence(entrant=who, reason="late", through_round=missed, score=self.score) for who in ids if missed
        ]
        facts: list[Fact] = [AbsencesSet(entrant=absence.entrant, absences=(absence,)) for absence in absences]
        sittings: list[Sitting] = []
        for number, seated in state.seating.rounds.items():
            sittings += with_places_held(seated.sittings, absences if number <= missed else ())
        for who in ids:
            sittings = seated_late(state, sittings, who, self.from_round)
        playing = {who for sitting in sittings if not sitting.sit_out for who in sitting.entrants}
        to_draw = state.plan is not None and state.plan.rounds > state.seating.last_round
        if state.seating.rounds and not to_draw and not playing.issuperset(ids):
            reason = f"From round {self.from_round} on nobody sits out whom they could meet. Change the movement."
            raise RefusalError("no_place", reason, round=self.from_round)
        entrants = tuple(in_line(state, entrant, sittings) for entrant in self.entrants)
        facts += [DraftSet(), *reseat_all(state, sittings)]
        return [*SetEntrants(entrants=entrants).decide(state, stamp), *facts]


@record
class Reinstate(Command):
    """End an entrant's withdrawal or absence from `from_round` on. `undo` brings back results that were cancelled."""

    type: Literal["reinstate"] = "reinstate"
    entrant: Id
    from_round: RoundNumber

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        entrant, first, attendance = state.entrant(self.entrant), self.from_round, state.attendance
        absences = attendance.absences.get(self.entrant, ())
        ended = [absence for absence in absences if (absence.through_round or first) >= first]
        if not ended:
            raise RefusalError("not_absent", f"{self.entrant} is not absent from round {first} on.", entrant=entrant.id)
        kept = [replace(a, through_round=first - 1) if a in ended else a for a in absences if a.from_round < first]
        sittings = [
            s for s in state.seating.sittings() if not (s.round >= first and s.sit_out and s.entrants == (entrant.id,))
        ]
        meetings: dict[object, list[Sitting]] = {}
        for sitting in (sitting for absence in ended for sitting in absence.vacated):
            meetings.setdefault(sitting.match or sitting, []).append(sitting)
        for meeting in meetings.values():
            if meeting[0].round >= first and all(sitting.round in state.seating.rounds for sitting in meeting):
                sittings = restored(attendance, sittings, meeting, entrant.id)
        facts: list[Fact] = [AbsencesSet(entrant=entrant.id, absences=tuple(kept)), DraftSet()]
        if any(absence.cancelled for absence in ended):
            facts.append(EntrantsSet(entrants=(replace(entrant, ranked=True),)))
        sittings = seated_late(state, sittings, entrant.id, first)
        return [*facts, *reseat_all(state, sittings)]


@record
class SetStationary(Command):
    """Keep an entrant in one `seat` in every drawn round that has not begun. Without a seat it moves again."""

    type: Literal["set_stationary"] = "set_stationary"
    entrant: Id
    seat: FixedSeat | None = None

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        state.entrant(self.entrant)
        facts: list[Fact] = [StationarySet(entrant=self.entrant, seat=self.seat)]
        if self.seat is None:
            return facts
        seats = {**state.attendance.fixed, self.entrant: self.seat}
        for who, seat in seats.items():
            if who != self.entrant and seat.table == self.seat.table:
                raise RefusalError("seat_taken", f"{who} already stays at table {seat.table}.", entrant=who)
        if state.plan is None and state.knockout is None and state.seating.rounds:
            raise RefusalError("fixed_movement", f"Set the movement again, with {self.entrant} among its `stationary`.")
        for number, seated in state.seating.rounds.items():
            if not state.play_started(number):
                facts += reseat(state, number, with_fixed_seats(seated.sittings, seats))
        return [*facts, DraftSet()]


@record
class StationarySet(Fact):
    type: Literal["stationary_set"] = "stationary_set"
    entrant: Id
    seat: FixedSeat | None

    def apply(self, state: Tournament) -> None:
        state.attendance.fixed.pop(self.entrant, None)
        if self.seat is not None:
            state.attendance.fixed[self.entrant] = self.seat


def check_new(state: Tournament, entrants: Iterable[Entrant]) -> None:
    seated = {who for sitting in state.seating.sittings() for who in sitting.entrants}
    for who in sorted(seated.intersection(entrant.id for entrant in entrants)):
        raise RefusalError("duplicate_entrant", f"Number {who} is already playing.", entrant=who)
