"""Every entrant's matches, each seen from that entrant's side."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from topboard.scoring.match_result import BYE, MatchRows
from topboard.scoring.standings import Columns, Floats

KOYA_WARNING = "Koya is meant for round robins. Here not all meet each other equally often, so it can be unfair."

Flags = NDArray[np.bool_]


def level(one: Floats, other: Floats | float) -> Flags:
    """Equal to within a millionth, or to nine digits."""
    return np.abs(one - other) <= np.maximum(1e-9 * np.maximum(np.abs(one), np.abs(other)), 1e-6)


class Crosstable:
    """Its arrays go by meeting, in the order of the matches: a match is a meeting for each side, and a bye is one."""

    def __init__(self, entrants: int, matches: MatchRows) -> None:
        self.entrants = entrants
        self._matches = matches
        sides = matches[:, :2].astype(np.intp)
        self._real = slice(None) if (sides != BYE).all() else np.flatnonzero(sides != BYE)
        self.who: Columns = sides.ravel()[self._real]
        self.opponent: Columns = sides[:, ::-1].ravel()[self._real]
        self.is_game: Flags = self.opponent != BYE
        self.points = self._from_each_side(3, 4)
        self.totals = self.sums(self.points)
        # Where a draw is worth nothing, the points are IMPs on either side of zero, and have no bounds.
        self.most_in_a_match = 2 * float(matches[:, 5].max(initial=0.0)) or math.inf

    def _from_each_side(self, home: int, away: int) -> Floats:
        return np.stack((self._matches[:, home], self._matches[:, away]), axis=1).ravel()[self._real]

    @cached_property
    def round(self) -> Floats:
        return self._from_each_side(2, 2)

    @cached_property
    def conceded(self) -> Floats:
        return self._from_each_side(4, 3)

    @cached_property
    def imps_won(self) -> Floats:
        return self._from_each_side(6, 7)

    @cached_property
    def imps_lost(self) -> Floats:
        return self._from_each_side(7, 6)

    @cached_property
    def opponent_total(self) -> Floats:
        """A bye is an opponent with one's own total."""
        return self.totals[np.where(self.is_game, self.opponent, self.who)]

    @cached_property
    def opponent_strength(self) -> Floats:
        """The percentage of the maximum in the games played, where drawing them all is 50. With no maximum, points."""
        points, drawn = (self.sums(each * self.is_game) for each in (self.points, self._from_each_side(5, 5)))
        strengths: Floats = np.divide(50 * points, drawn, out=points, where=drawn != 0)
        return strengths[self.opponent]

    def sums(self, by_meeting: Floats) -> Floats:
        """By entrant."""
        return np.bincount(self.who, by_meeting, self.entrants).astype(np.float64, copy=False)


def is_round_robin(meetings: Iterable[tuple[str, str]]) -> bool:
    """Whether all meet equally often: in the whole field, or within each of its groups of three or more."""
    met: dict[str, Counter[str]] = defaultdict(Counter)
    for one, other in meetings:
        met[one][other] += 1
        met[other][one] += 1
    for who, opponents in met.items():
        group = {who, *opponents}
        if len(set(opponents.values())) > 1 or len(group) < min(3, len(met)):
            return False
        if any({other, *met[other]} != group for other in opponents):
            return False
    return True
