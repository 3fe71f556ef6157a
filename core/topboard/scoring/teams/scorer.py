"""Standings for teams: matches, then byes and defaults, carry-over and fines."""

from collections.abc import Collection, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from topboard.model.match import MatchBook
from topboard.model.record import MAX_ROUNDS, number_order
from topboard.model.result import Result
from topboard.model.sitting import Sitting, Slot
from topboard.scoring.accounts import MatchAccount, MatchSummary, TeamsAccount
from topboard.scoring.match_result import MatchResult
from topboard.scoring.precision import UNIT, rounded, to_units
from topboard.scoring.scorer import Sheet, TravellerLine
from topboard.scoring.standings import Field, Standings, rank
from topboard.scoring.teams.explain import match_account, match_summary
from topboard.scoring.teams.fixtures import Fixture
from topboard.scoring.teams.knockout import rounds_reached
from topboard.scoring.teams.match import MatchScore, TeamScore
from topboard.scoring.teams.matches import Matches
from topboard.scoring.victory_points.totals import adjustments_of, extras, session_extras

Sums = NDArray[np.int64]  # by the rows below, and by team
POINTS, BOARDS, EARNED, HALVES = range(4)  # points in units; the last two are of matches really played


class TeamsScorer:
    def __init__(self, sheet: Sheet, book: MatchBook) -> None:
        self.sheet = sheet
        self.field = Field.of(sheet.entrants)
        self.column = {entrant.id: column for column, entrant in enumerate(self.field.entrants)}
        self._matches = Matches(sheet.rules, book)
        self._by_round: dict[int, Sums] = {}  # each match under its last round
        self._on_average: set[str] = set()  # matches that give a team its average in the others
        self._listed: dict[str, tuple[MatchScore, MatchResult]] = {}  # those that follow from their own score alone

    def seat(self, sittings: Collection[Sitting]) -> None:
        self._matches.seat(sittings)

    def enter(self, results: Mapping[Slot, Result]) -> None:
        for result in results.values():
            self._matches.replace(None, result)

    def replace(self, old: Result | None, new: Result | None) -> None:
        self._matches.replace(old, new)

    def standings(self, through_round: int | None = None) -> Standings:
        sums = self._sums(through_round)
        scores = sums[POINTS] / UNIT + extras(self.sheet, self.column, through_round)
        if knockout := self._knockout(through_round):
            reached, merit = rounds_reached(knockout, self.column)
            # Those who did not qualify follow the rest, in the order of their points.
            places = rank(self.field, np.where(reached > 0, scores.max() + merit, scores), None)
            scores = reached
        else:
            places = rank(self.field, scores, self.sheet.rules.tie_decimals)
        return Standings(self.field.entrants, *places, scores, None, sums[BOARDS])

    def session_standings(self, session: int, field: Field | None = None) -> Standings:
        """A match that spans sessions counts in the one in which it ends."""
        rounds = {s.round for fixture in self._fixtures(None) for s in fixture.sittings if s.session == session}
        sums, every = self._no_sums(), self._sums(None)
        for score in self.scores():
            if score.fixture.last_round in rounds and self._matches.counts(score):
                for side in score.sides:
                    sums[: BOARDS + 1, self.column[side.team]] += (
                        to_units(self._points(score, side, every)),
                        score.scored,
                    )
        scores = sums[POINTS] / UNIT + session_extras(self.sheet, self.column, rounds)
        field = field or self.field
        return Standings(
            field.entrants, *rank(field, scores, self.sheet.rules.tie_decimals), scores, None, sums[BOARDS]
        )

    def traveller(self, session: int, board: int) -> list[TravellerLine]:
        self._settle()
        lines = []
        for score in self._matches.scores.values():
            for played in (each for each in score.boards if each.deal.board == board):
                values = dict(zip(score.fixture.teams, played.values or (None, None), strict=True))
                lines += [
                    TravellerLine(r, values[r.ns[0]], values[r.ew[0]]) for r in played.results if r.session == session
                ]
        return sorted(lines, key=lambda line: (line.result.round, number_order(line.result.table)))

    def matches(self, through_round: int | None = None) -> list[MatchResult]:
        """Every match seated, with its running score. One that has not started gives no points."""
        sums = self._sums(through_round)
        found = []
        for score in self.scores(through_round):
            if (kept := self._listed.get(score.fixture.label)) and kept[0] is score:
                found.append(kept[1])
                continue
            fixture, counts = score.fixture, self._matches.counts(score)
            points = [self._points(score, side, sums) if counts else 0.0 for side in score.sides]
            found.append(
                MatchResult(
                    home=fixture.home,
                    away=fixture.away,
                    home_points=points[0],
                    away_points=points[1] if fixture.away else 0.0,
                    drawn_points=score.scale.drawn,
                    home_imps=score.sides[0].imps,
                    away_imps=score.sides[-1].imps,
                    round=fixture.last_round,
                    match=fixture.label,
                    complete=score.complete and (counts or fixture.under(self.sheet.rules).matches.knockout),
                    winner=score.winner,
                )
            )
            if fixture.away and all(side.points is not None for side in score.sides):
                self._listed[fixture.label] = score, found[-1]
        return found

    def explain(self, entrant_id: str, through_round: int | None = None) -> TeamsAccount:
        sums, column = self._sums(through_round), self.column[entrant_id]
        own = [fixture for fixture in self._fixtures(through_round) if entrant_id in fixture.teams]
        scores = [self._matches.as_of(fixture, through_round) for fixture in own]
        return {
            "method": self.sheet.rules.method,
            "ranked_by": "round_reached" if self._knockout(through_round) else "points",
            "matches": [match_account(score, self._all_points(score, sums)) for score in scores],
            "match_points": int(sums[POINTS, column]) / UNIT,
            "carry_over": self.field.entrants[column].carry_over,
            "adjustments": adjustments_of(self.sheet, entrant_id, through_round),
            "score": round(float(self.standings(through_round).scores[column]), 6),
        }

    def scores(self, through_round: int | None = None) -> list[MatchScore]:
        self._settle()
        return [self._matches.as_of(fixture, through_round) for fixture in self._fixtures(through_round)]

    def labels(self, round_number: int | None = None) -> list[str]:
        """The matches of one round, or all of them."""
        if round_number is None:
            return list(self._matches.fixtures)
        return [fixture.label for fixture in self._matches.by_round.get(round_number, ())]

    @property
    def version(self) -> int:
        """Rises whenever a match is scored again."""
        self._settle()
        return self._matches.version

    def rounds_changed_since(self, version: int) -> set[int]:
        """The rounds whose matches may differ from what they were at that `version`."""
        self._settle()
        changed = {number for number, latest in self._matches.round_versions.items() if latest > version}
        if changed:  # any result can start a bye counting, or move a team's average
            following = [*self._matches.byes, *(self._matches.fixtures[label] for label in self._on_average)]
            changed.update(s.round for f in following if self._follows_others(f) for s in f.sittings)
        return changed

    def _follows_others(self, fixture: Fixture) -> bool:
        score = self._matches.as_of(fixture, None)
        idle = not self._matches.started[fixture.first_round] and self._matches.counts(score)
        return idle or any(side.points is None for side in score.sides)

    def summaries(self, labels: Collection[str]) -> list[MatchSummary]:
        sums = self._sums(None)
        scores = (self._matches.as_of(self._matches.fixtures[label], None) for label in labels)
        return [match_summary(score, self._all_points(score, sums)) for score in scores]

    def account(self, label: str) -> MatchAccount:
        sums, score = self._sums(None), self._matches.as_of(self._matches.fixtures[label], None)
        return match_account(score, self._all_points(score, sums))

    def _fixtures(self, through_round: int | None) -> Iterator[Fixture]:
        return (f for f in self._matches.fixtures.values() if through_round is None or f.first_round <= through_round)

    def _knockout(self, through_round: int | None) -> list[MatchScore]:
        rules = self.sheet.rules.matches
        fixtures = self._fixtures(through_round) if rules.knockout else ()
        return [self._matches.as_of(f, through_round) for f in fixtures if f.first_round >= rules.knockout_from]

    def _settle(self) -> None:
        for score, sign in self._matches.rescored():
            if score.fixture.last_round not in self._by_round:
                self._by_round[score.fixture.last_round] = self._no_sums()
            self._post(self._by_round[score.fixture.last_round], score, sign)
            if any(side.points is None for side in score.sides):
                (self._on_average.add if sign > 0 else self._on_average.discard)(score.fixture.label)

    def _sums(self, through_round: int | None) -> Sums:
        self._settle()
        matches, last = self._matches, MAX_ROUNDS if through_round is None else through_round
        sums = sum((each for number, each in self._by_round.items() if number <= last), self._no_sums())
        unfinished = [] if through_round is None else [f for f in self._fixtures(last) if f.last_round > last]
        apart = [f for f in unfinished if f.away] + [bye for bye in matches.byes if bye.first_round <= last]
        scores = [score for fixture in apart if matches.counts(score := matches.as_of(fixture, last))]
        for score in scores:
            self._post(sums, score, 1)
        scores += [matches.scores[label] for label in self._on_average if matches.fixtures[label].last_round <= last]
        for score in scores:
            for side in score.sides:
                if side.points is None:
                    sums[POINTS, self.column[side.team]] += to_units(self._points(score, side, sums))
        return sums

    def _no_sums(self) -> Sums:
        return np.zeros((4, len(self.column)), np.int64)

    def _post(self, sums: Sums, score: MatchScore, sign: int) -> None:
        for side in score.sides:
            points, halves = to_units(side.points or 0), 1 if score.fixture.half else 2
            earned = (points, halves) if side.source in ("scale", "mismatch") else (0, 0)
            sums[:, self.column[side.team]] += sign * np.array((points, score.scored, *earned))

    def _points(self, score: MatchScore, side: TeamScore, sums: Sums) -> float:
        if side.points is not None:
            return side.points
        earned, halves = (int(sums[row, self.column[side.team]]) for row in (EARNED, HALVES))
        return rounded(earned / UNIT / halves * (1 if score.fixture.half else 2), 2) if halves else score.scale.drawn

    def _all_points(self, score: MatchScore, sums: Sums) -> list[float] | None:
        return [self._points(score, side, sums) for side in score.sides] if self._matches.counts(score) else None
