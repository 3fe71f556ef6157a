"""Pairs ranked on victory points: each round is scored across the field, and then converted as a match."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from topboard.model.record import number_order
from topboard.model.result import Result
from topboard.model.sitting import Sitting
from topboard.scoring.match_result import MatchResult
from topboard.scoring.precision import rounded
from topboard.scoring.scorer import Scorer, Sheet, TravellerLine
from topboard.scoring.standings import Field, Floats, Standings, rank
from topboard.scoring.victory_points.checks import pair_match_lengths
from topboard.scoring.victory_points.scales import Scale, awarded, scale_for
from topboard.scoring.victory_points.totals import adjustments_of, extras, session_extras


class VictoryPointScorer:
    def __init__(self, sheet: Sheet, pairs: Scorer) -> None:
        self.sheet = sheet
        self.pairs = pairs
        self.field = Field.of(sorted(sheet.entrants, key=lambda entrant: number_order(entrant.id)))
        self.column = {entrant.id: column for column, entrant in enumerate(self.field.entrants)}
        self._scales: dict[tuple[int, frozenset[str]], Scale] = {}  # by round and the pairs that meet
        self._usual: dict[int, Scale] = {}  # by round: for a bye, and for pairs who met by mistake
        self._byes: dict[tuple[int, str], Sitting] = {}
        self._sessions: dict[int, int] = {}
        self._scored: Counter[int] = Counter()  # results by round

    def seat(self, sittings: Collection[Sitting]) -> None:
        self.pairs.seat(sittings)
        lengths = pair_match_lengths(sittings)
        scales = {(n, half): scale_for(self.sheet.rules, n, half=half) for n, half in set(lengths.values())}
        self._scales = {meeting: scales[length] for meeting, length in lengths.items()}
        by_length = sorted(lengths.items(), key=lambda item: (not item[1][1], item[1][0]))
        self._usual = {number: scales[length] for (number, _), length in by_length}
        self._byes = {(s.round, who): s for s in sittings if s.sit_out for who in s.entrants}
        self._sessions = {sitting.round: sitting.session for sitting in sittings}

    def replace(self, old: Result | None, new: Result | None) -> None:
        self.pairs.replace(old, new)
        for result, step in ((old, -1), (new, 1)):
            if result is not None and result.outcome.status == "played":
                self._scored[result.round] += step

    def standings(self, through_round: int | None = None) -> Standings:
        totals = self._totals(self.matches(through_round)) + extras(self.sheet, self.column, through_round)
        return self._ranked(totals, self.pairs.standings(through_round))

    def session_standings(self, session: int) -> Standings:
        rounds = {number for number, held_in in self._sessions.items() if held_in == session}
        totals = self._totals([match for match in self.matches() if match.round in rounds])
        return self._ranked(
            totals + session_extras(self.sheet, self.column, rounds), self.pairs.session_standings(session)
        )

    def traveller(self, session: int, board: int) -> list[TravellerLine]:
        return self.pairs.traveller(session, board)

    def matches(self, through_round: int | None = None) -> list[MatchResult]:
        played = [self._converted(match) for match in self.pairs.matches(through_round) if match.away is not None]
        latest = max((number for number, count in self._scored.items() if count), default=0)
        last = latest if through_round is None else min(latest, through_round)
        byes = [self._bye(who, sitting, played) for (number, who), sitting in self._byes.items() if number <= last]
        return sorted(played + byes, key=lambda match: match.round)

    def explain(self, entrant_id: str, through_round: int | None = None) -> dict[str, Any]:
        raw = {(m.round, m.home, m.away): m for m in self.pairs.matches(through_round)}
        lines = []
        for match in (m for m in self.matches(through_round) if entrant_id in (m.home, m.away)):
            scale, played = self._scale(match), raw[match.round, match.home, match.away] if match.away else None
            lines.append(
                {
                    "round": match.round,
                    "home": match.home,
                    "away": match.away,
                    "scale": {"name": scale.name, "drawn": scale.drawn, "most": scale.most},
                    "scores": played and [round(played.home_points, 6), round(played.away_points, 6)],
                    "bands": played and [scale.band(margin) for margin in _margins(played)],
                    "points": [match.home_points, match.away_points] if played else [match.home_points],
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

    def _scale(self, match: MatchResult) -> Scale:
        scale = self._scales.get((match.round, frozenset((match.home, match.away or "")))) or self._usual.get(
            match.round
        )
        return scale or next(iter(self._usual.values()), None) or scale_for(self.sheet.rules, 8)

    def _converted(self, match: MatchResult) -> MatchResult:
        scale = self._scale(match)
        home, away = (scale.points(margin) for margin in _margins(match))
        return replace(match, home_points=home, away_points=away, drawn_points=scale.drawn)

    def _bye(self, who: str, sitting: Sitting, played: Sequence[MatchResult]) -> MatchResult:
        bye = MatchResult(home=who, away=None, home_points=0, away_points=0, drawn_points=0, round=sitting.round)
        scale = self._scale(bye)
        points = awarded(sitting.sit_out_score or self.sheet.rules.matches.bye, scale)
        if points is None:
            own = [m for m in played if who in (m.home, m.away)]
            earned = sum(m.home_points if m.home == who else m.away_points for m in own)
            drawn = sum(m.drawn_points for m in own)
            points = rounded(earned / drawn * scale.drawn, 2) if drawn else scale.drawn
        return replace(bye, home_points=points, drawn_points=scale.drawn)

    def _totals(self, matches: Sequence[MatchResult]) -> Floats:
        totals = [0.0] * len(self.column)
        for match in matches:
            totals[self.column[match.home]] += match.home_points
            if match.away is not None:
                totals[self.column[match.away]] += match.away_points
        return np.round(np.array(totals), 9)

    def _ranked(self, totals: Floats, play: Standings) -> Standings:
        places = rank(self.field, totals, self.sheet.rules.tie_decimals)
        return Standings(self.field.entrants, *places, totals, None, play.boards)


def _margins(match: MatchResult) -> tuple[float, float]:
    return match.home_points - match.drawn_points, match.away_points - match.drawn_points
