"""Standings from match results alone, in any game."""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from topboard.model.record import number_order
from topboard.model.tiebreak import Tiebreak
from topboard.scoring.accounts import TiebreakAccount
from topboard.scoring.match_result import MatchResult
from topboard.scoring.tiebreaks.order import TieBreaker, level_groups, tidy


class LeagueRow(TypedDict):
    id: str
    names: list[str]
    field: None
    rank: int
    shared: bool
    score: float
    percent: None
    tiebreaks: dict[str, float]
    explanation: NotRequired[list[TiebreakAccount]]


def rank_matches(
    matches: Sequence[MatchResult], tiebreaks: Sequence[Tiebreak], *, explained: bool = False
) -> list[LeagueRow]:
    """Rows of standings. Those who stay level are listed by name."""
    breaker = TieBreaker(matches, tiebreaks)
    names = sorted({who for match in matches for who in (match.home, match.away) if who}, key=number_order)
    totals = {who: breaker.table.totals.get(who, 0.0) for who in names}
    rows: list[LeagueRow] = []
    for tied in level_groups({who: (total,) for who, total in totals.items()}):
        for group in breaker.split(tied):
            rank = len(rows) + 1
            rows += [
                {
                    "id": who,
                    "names": [who],
                    "field": None,
                    "rank": rank,
                    "shared": len(group) > 1,
                    "score": tidy(totals[who]),
                    "percent": None,
                    "tiebreaks": {label: tidy(values[who]) for label, values in breaker.values.items()},
                }
                for who in group
            ]
    for row in rows if explained else ():
        row["explanation"] = breaker.explain(row["id"])
    return rows
