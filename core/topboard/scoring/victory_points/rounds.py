"""One round of pairs in victory points. Only the matches that have changed are converted again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from topboard.scoring.match_result import MatchResult
from topboard.scoring.precision import to_units
from topboard.scoring.victory_points.scales import Scale

Sides = tuple[str, str | None]


def margins(match: MatchResult) -> tuple[float, float]:
    return match.home_points - match.drawn_points, match.away_points - match.drawn_points


class ConvertedRound:
    def __init__(self, column: Mapping[str, int], scales: Mapping[Sides, Scale]) -> None:
        """`scales` has the matches that the scale alone decides: neither byes nor those ruled on."""
        self._column, self._scales = column, scales
        self._raw: Sequence[MatchResult] = ()
        self._converted: dict[Sides, tuple[MatchResult, MatchResult]] = {}
        self.matches: list[MatchResult] = []
        self.totals = np.zeros(len(column), np.int64)  # in units

    def follow(self, raw: Sequence[MatchResult]) -> None:
        if raw == self._raw:
            return
        before, self._raw, self._converted = self._converted, raw, {}
        for match in raw:
            sides = match.home, match.away
            if scale := self._scales.get(sides):
                kept = before.pop(sides, None)
                self._converted[sides] = kept if kept and kept[0] is match else self._convert(match, scale, kept)
        for _, gone in before.values():
            self._post(gone, -1)
        self.matches = [converted for _, converted in self._converted.values()]

    def _convert(
        self, match: MatchResult, scale: Scale, kept: tuple[MatchResult, MatchResult] | None
    ) -> tuple[MatchResult, MatchResult]:
        home, away = map(scale.points, margins(match))
        was = kept and kept[1]
        shown = home, away, match.home_imps, match.away_imps, match.complete
        if was and shown == (was.home_points, was.away_points, was.home_imps, was.away_imps, was.complete):
            return match, was
        converted = replace(match, home_points=home, away_points=away, drawn_points=scale.drawn)
        if was:
            self._post(was, -1)
        self._post(converted, 1)
        return match, converted

    def _post(self, match: MatchResult, sign: int) -> None:
        self.totals[self._column[match.home]] += sign * to_units(match.home_points)
        self.totals[self._column[match.away or ""]] += sign * to_units(match.away_points)
