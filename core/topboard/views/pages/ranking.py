"""The ranking, fifty rows to a page. Rows are lists under `columns`, and names travel apart, to keep them small."""

from collections.abc import Collection
from typing import Any

from topboard.scoring.standings import Standings
from topboard.tournament.state import Tournament

ROWS = 50
COLUMNS = ("id", "field", "rank", "shared", "score", "percent", "boards", "tiebreaks")


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    standings = state.standings()
    return {f"ranking/{n}": ranking_page(standings, n, final=state.final) for n in range(1, page_count(standings) + 1)}


def page_count(standings: Standings) -> int:
    return max(1, -(-len(standings) // ROWS))


def ranking_page(standings: Standings, number: int, *, final: bool) -> dict[str, Any]:
    return {
        "page": number,
        "pages": page_count(standings),
        "final": final,
        "columns": COLUMNS,
        "rows": [
            (p.id, p.field, p.rank, p.shared, p.score, p.percent, p.boards, p.tiebreaks)
            for p in standings.places((number - 1) * ROWS, number * ROWS)
        ],
    }
