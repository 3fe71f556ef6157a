"""One table's page: all its sittings, so that it can play on without a network, and what it has entered."""

from collections.abc import Collection
from typing import Any

from topboard.model.shapes import to_plain
from topboard.model.sitting import Sitting
from topboard.tournament.commands.results import Progress
from topboard.tournament.state import Tournament


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    return {f"table/{table}": _page(state, table) for table in (state.seating.tables() if tables is None else tables)}


def _page(state: Tournament, table: str) -> dict[str, Any]:
    open_round = state.part(Progress).latest.get(table, 0)
    return {
        "table": table,
        "sittings": [
            {
                "round": number,
                "draw": seated.draw,
                "ns": sitting.ns,
                "ew": sitting.ew,
                "boards": _boards(state, sitting, with_outcomes=number == open_round),
            }
            for number, seated in state.seating.rounds.items()
            for sitting in seated.tables.get(table, ())
        ],
    }


def _boards(state: Tournament, sitting: Sitting, *, with_outcomes: bool) -> list[dict[str, Any]]:
    """Outcomes of earlier rounds are left out: the pair now at the table may have those boards to come."""
    boards: list[dict[str, Any]] = []
    for slot in sitting.slots:
        boards.append({"board": slot.board})
        if result := state.results.get(slot):
            boards[-1].update(version=result.version, status=result.outcome.status, by=result.by)
            if with_outcomes:
                boards[-1]["outcome"] = to_plain(result.outcome)
    return boards
