"""Standings as the command line and the API give them."""

from typing import Any

from topboard.scoring.standings import Standings
from topboard.tournament.state import Tournament


def standings_rows(state: Tournament, standings: Standings) -> list[dict[str, Any]]:
    return [
        {
            "id": place.id,
            "names": state.entrants[place.id].names,
            "team": state.entrants[place.id].team,
            "field": place.field,
            "rank": place.rank,
            "shared": place.shared,
            "score": place.score,
            "percent": place.percent,
            "boards": place.boards,
            "tiebreaks": place.tiebreaks,
        }
        for place in standings.places()
    ]
