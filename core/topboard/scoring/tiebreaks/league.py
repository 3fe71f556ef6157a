"""Standings from match results alone, in any game."""

from collections.abc import Sequence
from typing import NotRequired

import numpy as np
from typing_extensions import TypedDict

from topboard.model.record import number_order
from topboard.model.tiebreak import Tiebreak
from topboard.scoring.accounts import TiebreakAccount
from topboard.scoring.match_result import MatchResult, match_rows
from topboard.scoring.tiebreaks.crosstable import Crosstable
from topboard.scoring.tiebreaks.order import Order, TieBreaker, tidy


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
    names = sorted({who for match in matches for who in (match.home, match.away) if who}, key=number_order)
    table = Crosstable(len(names), match_rows(matches, {who: column for column, who in enumerate(names)}))
    everyone = np.arange(len(names))
    breaker = TieBreaker(table, tiebreaks, Order(everyone, everyone == 0).refined([table.totals], everyone))
    order = breaker.order
    rows: list[LeagueRow] = []
    for column, top, shared in zip(order.columns.tolist(), order.group_tops.tolist(), order.shared, strict=True):
        rows.append(
            {
                "id": names[column],
                "names": [names[column]],
                "field": None,
                "rank": top + 1,
                "shared": bool(shared),
                "score": tidy(table.totals[column]),
                "percent": None,
                "tiebreaks": {label: tidy(values[column]) for label, values in breaker.values.items()},
            }
        )
        if explained:
            rows[-1]["explanation"] = breaker.explain(column, names.__getitem__)
    return rows
