"""Public pages that change seldom: the event, the names, and each round's seating."""

from collections.abc import Collection
from typing import Any

from topboard.tournament.state import Tournament
from topboard.views.feeds import audience_fields
from topboard.views.seating import seating_view


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    seating, knockout = state.seating, state.knockout
    pages: dict[str, Any] = {
        "event": {
            "name": state.name,
            "date": state.date,
            "club": state.club,
            "form": state.form,
            "method": state.rules.method,
            "final": state.final,
            "entrants": len(state.entrants),
            "round": seating.current_round,
            "seated": seating.last_round,
            "rounds": max(
                state.plan.rounds if state.plan else 0, knockout.rounds[-1] if knockout else 0, seating.last_round
            ),
            **audience_fields(state),
        }
    }
    if tables is None:
        pages["names"] = {who.id: {"names": who.names, "team": who.team} for who in state.entrants.values()}
        for number, seated in seating.rounds.items():
            pages[f"seating/{number}"] = seating_view(state, number, seated.draw, seated.sittings)
    return pages
