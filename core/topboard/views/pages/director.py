"""The director's pages: what is missing at each table, and what needs attention."""

from collections.abc import Collection
from typing import Any

from topboard.model.shapes import to_plain
from topboard.tournament.commands.results import Refusals
from topboard.tournament.state import Tournament


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    refused = state.part(Refusals).listed.values()
    return {
        "director/grid": {"rounds": [_round(state, number) for number in state.seating.rounds]},
        "director/attention": {
            "refused": [{"result": to_plain(r.submitted), "code": r.code, "reason": r.reason} for r in refused],
            "held": [to_plain(command) for command, _ in state.held.values()],
            "advice": state.advice,
        },
    }


def _round(state: Tournament, number: int) -> dict[str, Any]:
    missing: dict[str, list[int]] = {}
    for slot in sorted(state.seating.rounds[number].missing):
        missing.setdefault(slot.table, []).append(slot.board)
    return {"round": number, "missing": missing}
