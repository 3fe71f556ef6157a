"""Entrants who leave: for good, or for some rounds."""

from dataclasses import replace
from typing import Literal

from topboard.draws.mending import without
from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import Id, RoundNumber, record
from topboard.model.result import Artificial, Outcome, Result
from topboard.model.sitting import SitOutScore, Sitting
from topboard.tournament.field.absences import with_places_held
from topboard.tournament.field.entrants import EntrantsSet
from topboard.tournament.results.revision import Revision, cancelled, has_begun, ruled
from topboard.tournament.seating.changing import reseat
from topboard.tournament.seating.drafts import DraftSet
from topboard.tournament.state import Tournament
from topboard.tournament.state.attendance import Absence


@record
class Withdraw(Revision):
    """An entrant goes home, and is in no draw from `from_round` on.

    Its results are kept or cancelled. Those who were seated to meet it sit out with the score `opponents`: by default
    average plus for pairs and individuals, or no score if the results are cancelled, and a bye for teams.
    """

    type: Literal["withdraw"] = "withdraw"
    entrant: Id
    from_round: RoundNumber
    results: Literal["keep", "cancel"] = "keep"
    opponents: SitOutScore | None = None

    def affected(self, state: Tournament) -> list[Result]:
        first = 1 if self.results == "cancel" else self.from_round
        return [r for r in state.entered() if r.round >= first and self.entrant in r.ns + r.ew]

    def revise(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        entrant = state.entrant(self.entrant)
        absence = Absence(entrant=self.entrant, reason="withdrawn", from_round=self.from_round)
        if self.results == "keep":
            return _leave(state, absence, self.opponents or _usual_award(state), self, stamp)
        score = self.opponents or (None if state.form == "teams" else "none")
        return [
            *(cancelled(result, self, stamp) for result in self.affected(state)),
            *_leave(state, replace(absence, from_round=1, cancelled=entrant.ranked), score, self, stamp, every=True),
            EntrantsSet(entrants=(replace(entrant, ranked=False),)),
        ]


@record
class SetAway(Revision):
    """An entrant misses some rounds, with `score` for each, and is then back. `opponents` is as for `withdraw`."""

    type: Literal["set_away"] = "set_away"
    entrant: Id
    from_round: RoundNumber
    through_round: RoundNumber
    score: SitOutScore = "none"
    opponents: SitOutScore | None = None

    def affected(self, state: Tournament) -> list[Result]:
        rounds = range(self.from_round, self.through_round + 1)
        return [r for r in state.entered() if r.round in rounds and self.entrant in r.ns + r.ew]

    def revise(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        state.entrant(self.entrant)
        if self.through_round < self.from_round:
            raise RefusalError("bad_rounds", f"Round {self.through_round} comes before round {self.from_round}.")
        absence = Absence(
            entrant=self.entrant,
            reason="away",
            from_round=self.from_round,
            through_round=self.through_round,
            score=self.score,
        )
        return _leave(state, absence, self.opponents or _usual_award(state), self, stamp)


@record
class AbsencesSet(Fact):
    type: Literal["absences_set"] = "absences_set"
    entrant: Id
    absences: tuple[Absence, ...]

    def apply(self, state: Tournament) -> None:
        state.attendance.absences[self.entrant] = self.absences


def without_the_absent(state: Tournament, sittings: list[Sitting]) -> tuple[list[Sitting], list[Fact]]:
    """A new movement's sittings, less the meetings that known absences cover and that have no result."""
    facts: list[Fact] = []
    rounds, scored = {s.round for s in sittings}, {(who, r.round) for r in state.entered() for who in r.ns + r.ew}
    for who, absences in state.attendance.absences.items():
        own, revised = [s for s in sittings if who in s.entrants], []
        for absence in absences if own else ():
            due = {s.match or s for s in own if (who, s.round) in scored or not absence.covers(s.round)}
            leaving = [s for s in sittings if s in own and (s.match or s) not in due]
            sittings = without(sittings, leaving, who, None if absence.reason == "late" else _usual_award(state))
            for number in sorted({s.round for s in leaving}):
                seated = [s for s in sittings if s.round == number]
                sittings += with_places_held(seated, [replace(absence, vacated=tuple(leaving))])[len(seated) :]
            revised.append(replace(absence, vacated=(*(s for s in absence.vacated if s.round not in rounds), *leaving)))
        if revised:
            facts.append(AbsencesSet(entrant=who, absences=tuple(revised)))
    return sittings, facts


def _usual_award(state: Tournament) -> SitOutScore | None:
    return None if state.form == "teams" else "average_plus"  # Law 12C2(a): in no way at fault


def _leave(
    state: Tournament, absence: Absence, score: SitOutScore | None, by: Command, stamp: Stamp, *, every: bool = False
) -> list[Fact]:
    """Meetings not begun (or `every` one) become sit-outs; the rest of one that is begun gets artificial scores."""
    who = absence.entrant
    own = [sitting for sitting in state.seating.sittings() if who in sitting.entrants]
    begun = {s.match or s for s in own if not every and (has_begun(state, s) or not absence.covers(s.round))}
    leaving = [sitting for sitting in own if (sitting.match or sitting) not in begun]
    absence = replace(absence, vacated=tuple(leaving))
    earlier = state.attendance.absences.get(who, ())
    facts: list[Fact] = [AbsencesSet(entrant=who, absences=(*earlier, absence)), DraftSet()]
    rounds: dict[int, list[Sitting]] = {number: [] for number in state.seating.rounds if absence.covers(number)}
    for sitting in without([s for s in state.seating.sittings() if s.round in rounds], leaving, who, score):
        rounds[sitting.round].append(sitting)
    for number, sittings in rounds.items():
        facts += reseat(state, number, with_places_held(sittings, [absence]))
    for sitting in own:
        if sitting not in leaving and absence.covers(sitting.round):
            missing = state.seating.rounds[sitting.round].missing
            outcome = _forfeit(sitting, who, score)
            facts += [ruled(sitting, slot, outcome, by, stamp) for slot in sitting.slots if slot in missing]
    return facts


def _forfeit(sitting: Sitting, who: str, score: SitOutScore | None) -> Outcome:
    if score in ("none", "own_average"):
        return Outcome(status="not_played")
    leaver, other = Artificial(grade="average_minus"), Artificial(grade=score or "average_plus")
    return Outcome(ns_award=leaver, ew_award=other) if who in sitting.ns else Outcome(ns_award=other, ew_award=leaver)
