"""One meeting as tie-breaks and brackets see it, in any game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

BYE = -1  # in place of an opponent's column
# Finished matches, one to a row: the columns of home and away, the round, each side's points, what a draw gives, and
# each side's IMPs. A field of thousands has too many for an object each.
MatchRows = NDArray[np.float64]
MATCH_FIGURES = 8


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchResult:
    home: str
    away: str | None  # None for a bye
    home_points: float  # what the match adds to the ranking: VPs, or a pair's percentage or IMPs for the round
    away_points: float
    drawn_points: float  # what each side would have had from a draw
    home_imps: float = 0.0  # won and lost, where there are IMPs
    away_imps: float = 0.0
    round: int = 1  # the last round that it is played in
    match: str = ""  # the label on its sittings
    complete: bool = True
    winner: str | None = None  # teams: once nothing is outstanding, and unless it ended level with none named


def match_rows(matches: Iterable[MatchResult], column: Mapping[str, int]) -> MatchRows:
    """Matches still in play are left out."""
    rows = [
        (
            *(column[m.home], BYE if m.away is None else column[m.away], m.round),
            *(m.home_points, m.away_points, m.drawn_points, m.home_imps, m.away_imps),
        )
        for m in matches
        if m.complete
    ]
    return np.array(rows, np.float64).reshape(-1, MATCH_FIGURES)
