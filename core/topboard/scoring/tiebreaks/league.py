"""Standings from match results alone, in any game."""

from collections.abc import Sequence
from typing import Any

from topboard.model.record import number_order
from topboard.model.tiebreak import Tiebreak
from topboard.scoring.match_result import MatchResult
from topboard.scoring.tiebreaks.order import TieBreaker, level_groups, tidy


def rank_matches(
    matches: Sequence[MatchResult], tiebreaks: Sequence[Tiebreak], *, explained: bool = False
) -> list[dict[str, Any]]:
    """Rows of standings. Those who stay level are listed by name."""
    breaker = TieBreaker(matches, tiebreaks)
    names = sorted({who for match in matches for who in (match.home, match.away) if who}, key=number_order)
    totals = {who: breaker.table.totals.get(who, 0.0) for who in names}
    rows: list[dict[str, Any]] = []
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
                | ({"explanation": breaker.explain(who)} if explained else {})
                for who in group
            ]
    return rows
