"""Every entrant's matches, each seen from that entrant's side."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from topboard.scoring.match_result import MatchResult

KOYA_WARNING = "Koya is meant for round robins. Here not all meet each other equally often, so it can be unfair."


def level(one: float, other: float) -> bool:
    """Equal to within a millionth, or to nine digits."""
    return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-6)


class Meeting(NamedTuple):
    opponent: str | None  # None for a bye
    round: int
    points: float
    conceded: float
    drawn: float
    imps_won: float
    imps_lost: float


class Crosstable:
    def __init__(self, matches: Iterable[MatchResult]) -> None:
        """Matches still in play do not count."""
        self._meetings: dict[str, list[Meeting]] = defaultdict(list)
        self._strengths: dict[str, float] = {}
        drawn = 0.0
        for m in matches:
            if m.complete:
                drawn = max(drawn, m.drawn_points)
                self._meetings[m.home].append(
                    Meeting(m.away, m.round, m.home_points, m.away_points, m.drawn_points, m.home_imps, m.away_imps)
                )
                if m.away is not None:
                    self._meetings[m.away].append(
                        Meeting(m.home, m.round, m.away_points, m.home_points, m.drawn_points, m.away_imps, m.home_imps)
                    )
        # Where a draw is worth nothing, the points are IMPs on either side of zero, and have no bounds.
        self.most_in_a_match = 2 * drawn or math.inf
        self.totals = {who: math.fsum(each.points for each in met) for who, met in self._meetings.items()}

    def meetings(self, who: str) -> list[Meeting]:
        return self._meetings.get(who, [])

    def games(self, who: str) -> list[tuple[str, Meeting]]:
        """With the opponent, and without byes."""
        return [(each.opponent, each) for each in self.meetings(who) if each.opponent is not None]

    def strength(self, who: str) -> float:
        """The percentage of the maximum in the games played, where drawing them all is 50. With no maximum, points."""
        if who not in self._strengths:
            games = [game for _, game in self.games(who)]
            points, drawn = math.fsum(g.points for g in games), math.fsum(g.drawn for g in games)
            self._strengths[who] = 50 * points / drawn if drawn else points
        return self._strengths[who]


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
