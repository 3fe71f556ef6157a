"""Pairs ranked on victory points: each round is scored across the field, and then converted as a match."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from topboard.model.match import MatchBook, MatchRuling
from topboard.model.result import Result
from topboard.model.sitting import Sitting, Slot
from topboard.scoring.accounts import PairsMatchAccount, Source, VictoryPointAccount
from topboard.scoring.match_result import MatchResult
from topboard.scoring.pairs import PairsScorer
from topboard.scoring.precision import UNIT, rounded, to_units
from topboard.scoring.scorer import Sheet, TravellerLine
from topboard.scoring.standings import Field, Floats, Standings, rank
from topboard.scoring.teams.fixtures import Fixture, fixtures_of
from topboard.scoring.teams.match import points_of
from topboard.scoring.victory_points.rounds import ConvertedRound, Sides, margins
from topboard.scoring.victory_points.scales import Scale, awarded, scale_for
from topboard.scoring.victory_points.totals import adjustments_of, extras, session_extras

_ROUND = attrgetter("round")
_NO_RULING = MatchRuling()


class _Award(NamedTuple):
    """A bye, or a match with a ruling. Points that are None follow the pair's own average."""

    match: MatchResult
    points: list[tuple[float | None, Source]]


class VictoryPointScorer:
    def __init__(self, sheet: Sheet, pairs: PairsScorer, book: MatchBook) -> None:
        self.sheet = sheet
        self.pairs = pairs
        self.field = Field.of(sheet.entrants)
        self.column = {entrant.id: column for column, entrant in enumerate(self.field.entrants)}
        self._book = book
        self._changes_seen = -1
        self._fixtures: dict[int, dict[Sides, Fixture]] = {}  # by round
        self._awarded: list[Fixture] = []
        self._rounds: dict[int, ConvertedRound] = {}
        self._usual: dict[int, Scale] = {}  # by round, for a bye
        self._sessions: dict[int, int] = {}

    def seat(self, sittings: Collection[Sitting]) -> None:
        self.pairs.seat(sittings)
        self._fixtures = defaultdict(dict)
        for fixture in fixtures_of(sittings, pairs=True).values():
            self._fixtures[fixture.first_round][fixture.home, fixture.away] = fixture
        self._usual = {
            number: self._scale(max(played, key=lambda fixture: (not fixture.half, _length(fixture))))
            for number, fixtures in self._fixtures.items()
            if (played := [fixture for fixture in fixtures.values() if fixture.away])
        }
        self._sessions = {sitting.round: sitting.session for sitting in sittings}
        self._changes_seen = -1

    def enter(self, results: Mapping[Slot, Result]) -> None:
        self.pairs.enter(results)

    def replace(self, old: Result | None, new: Result | None) -> None:
        self.pairs.replace(old, new)

    def standings(self, through_round: int | None = None) -> Standings:
        totals = self._totals(*self._scores(through_round)) + extras(self.sheet, self.column, through_round)
        return self._ranked(totals, self.pairs.standings(through_round), self.field)

    def session_standings(self, session: int, field: Field | None = None) -> Standings:
        rounds = {number for number, held_in in self._sessions.items() if held_in == session}
        awards = [award for award in self._scores(None)[1] if award.match.round in rounds]
        totals = self._totals(rounds, awards) + session_extras(self.sheet, self.column, rounds)
        return self._ranked(totals, self.pairs.session_standings(session), field or self.field)

    def traveller(self, session: int, board: int) -> list[TravellerLine]:
        return self.pairs.traveller(session, board)

    def matches(self, through_round: int | None = None) -> list[MatchResult]:
        rounds, awards = self._scores(through_round)
        played = [match for number in rounds for match in self._rounds[number].matches]
        return sorted(played + [award.match for award in awards], key=_ROUND)

    def explain(self, entrant_id: str, through_round: int | None = None) -> VictoryPointAccount:
        raw = {(m.round, m.home, m.away): m for m in self.pairs.matches(through_round)}
        sources = {award.match: [source for _, source in award.points] for award in self._scores(through_round)[1]}
        lines: list[PairsMatchAccount] = []
        for match in (m for m in self.matches(through_round) if entrant_id in (m.home, m.away)):
            fixture = self._fixtures[match.round][match.home, match.away]
            scale, played = self._scale(fixture), raw.get((match.round, match.home, match.away)) if match.away else None
            lines.append(
                {
                    "match": fixture.label,
                    "round": match.round,
                    "home": match.home,
                    "away": match.away,
                    "scale": {"name": scale.name, "drawn": scale.drawn, "most": scale.most},
                    "scores": [round(played.home_points, 6), round(played.away_points, 6)] if played else None,
                    "bands": [scale.band(margin) for margin in margins(played)] if played else None,
                    "points": [match.home_points, match.away_points][: len(fixture.teams)],
                    "points_from": sources.get(match, ["scale", "scale"]),
                }
            )
        return {
            "method": self.sheet.rules.method,
            "ranked_by": "points",
            "play": self.pairs.explain(entrant_id, through_round),
            "matches": lines,
            "carry_over": self.field.entrants[self.column[entrant_id]].carry_over,
            "adjustments": adjustments_of(self.sheet, entrant_id, through_round),
            "score": round(float(self.standings(through_round).scores[self.column[entrant_id]]), 6),
        }

    def _scale(self, fixture: Fixture) -> Scale:
        if fixture.away:
            return scale_for(self.sheet.rules, _length(fixture), half=fixture.half)
        usual = self._usual.get(fixture.first_round) or next(iter(self._usual.values()), None)
        return usual or scale_for(self.sheet.rules, 8)

    def _sort_out(self) -> None:
        """Which matches the scale alone decides, and which are byes or have a ruling."""
        self._changes_seen, self._awarded, self._rounds = len(self._book.changes), [], {}
        for number, fixtures in self._fixtures.items():
            plain = {sides: f for sides, f in fixtures.items() if f.away and f.ruling(self._book) == _NO_RULING}
            self._awarded += [fixture for sides, fixture in fixtures.items() if sides not in plain]
            self._rounds[number] = ConvertedRound(self.column, {sides: self._scale(f) for sides, f in plain.items()})

    def _scores(self, through_round: int | None) -> tuple[list[int], list[_Award]]:
        """The rounds that count, brought up to date, and their awards."""
        if self._changes_seen != len(self._book.changes):
            self._sort_out()
        raw = self.pairs.matches(through_round)
        rounds = [number for number in sorted(self._rounds) if through_round is None or number <= through_round]
        by_round = {n: raw[bisect_right(raw, n - 1, key=_ROUND) : bisect_right(raw, n, key=_ROUND)] for n in rounds}
        for number, matches in by_round.items():
            self._rounds[number].follow(matches)
        latest = max((number for number, count in self.pairs.ledger.played.items() if count), default=0)
        due = [f for f in self._awarded if f.first_round in by_round and (f.away or f.first_round <= latest)]
        awards = [award for fixture in due if (award := self._award(fixture, by_round[fixture.first_round]))]
        return rounds, self._with_averages(awards, rounds)

    def _award(self, fixture: Fixture, raw: Sequence[MatchResult]) -> _Award | None:
        scale, ruling, rules = self._scale(fixture), fixture.ruling(self._book), self.sheet.rules
        home, away, number = fixture.home, fixture.away, fixture.first_round
        match = MatchResult(home=home, away=away, home_points=0, away_points=0, drawn_points=0, round=number)
        if away is None:
            usual = awarded(fixture.sittings[0].sit_out_score or rules.matches.bye, scale)
            return _Award(replace(match, drawn_points=scale.drawn), [(ruling.points.get(home, usual), "bye")])
        if not ruling.defaulted:
            played = next((each for each in raw if each.home == home and each.away == away), None)
            if played is None and not ruling.points:
                return None
            match = played or match
            match = replace(match, complete=len(ruling.points) == 2 or bool(played and played.complete))
        points = [points_of(who, m, scale, ruling, rules) for who, m in zip((home, away), margins(match), strict=True)]
        return _Award(replace(match, drawn_points=scale.drawn), points)

    def _with_averages(self, awards: list[_Award], rounds: Sequence[int]) -> list[_Award]:
        """With the points filled in. An own average is of the matches really played."""
        sides = [
            (who, points, source, award.match.drawn_points)
            for award in awards
            for who, (points, source) in zip((award.match.home, award.match.away), award.points, strict=False)
        ]
        own: dict[str | None, list[tuple[float, float]]] = {who: [] for who, points, _, _ in sides if points is None}
        for who, points, source, drawn in sides:
            if who in own and points is not None and source in ("scale", "mismatch"):
                own[who].append((points, drawn))
        for match in (match for number in rounds for match in self._rounds[number].matches) if own else ():
            if match.home in own:
                own[match.home].append((match.home_points, match.drawn_points))
            if match.away in own:
                own[match.away].append((match.away_points, match.drawn_points))

        def filled(who: str | None, points: float | None, draw: float) -> float:
            if points is not None:
                return points
            earned, drawn = (sum(each[n] for each in own[who]) for n in (0, 1))
            return rounded(earned / drawn * draw, 2) if drawn else draw

        for place, (match, given) in enumerate(awards):
            home = filled(match.home, given[0][0], match.drawn_points)
            away = filled(match.away, given[1][0], match.drawn_points) if match.away else 0.0
            awards[place] = _Award(replace(match, home_points=home, away_points=away), given)
        return awards

    def _totals(self, rounds: Iterable[int], awards: Iterable[_Award]) -> Floats:
        totals = sum((self._rounds[number].totals for number in rounds), np.zeros(len(self.column), np.int64))
        for match, _ in awards:
            totals[self.column[match.home]] += to_units(match.home_points)
            if match.away is not None:
                totals[self.column[match.away]] += to_units(match.away_points)
        return totals / UNIT

    def _ranked(self, totals: Floats, play: Standings, field: Field) -> Standings:
        places = rank(field, totals, self.sheet.rules.tie_decimals)
        return Standings(field.entrants, *places, totals, None, play.boards)


def _length(fixture: Fixture) -> int:
    return sum(len(sitting.boards) for sitting in fixture.sittings)
