"""The director's pages: what is missing at each table, what needs attention, and the draft of the next round."""

from collections.abc import Collection
from itertools import islice
from typing import Any

from topboard.tournament.state import Tournament
from topboard.tournament.state.seating import Round
from topboard.views.attention import attention
from topboard.views.seating import seating_view

_MOST_LISTED = 1000  # of a round's missing boards; with more out, nobody is looking for the slow table


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    pages: dict[str, Any] = {
        "director/grid": {"rounds": [_round(seated) for seated in state.seating.rounds.values()]},
        "director/attention": {"items": attention(state)},
    }
    if tables is None and (draft := state.pending_draft):
        pages["director/draft"] = seating_view(state, draft.sittings[0].round, draft.draw, draft.sittings)
    return pages


def _round(seated: Round) -> dict[str, Any]:
    tables = {slot.table for slot in islice(seated.missing, _MOST_LISTED)}
    return {"round": seated.number, "count": len(seated.missing), "tables": sorted(tables)}
