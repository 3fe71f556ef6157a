"""Scorecards and travellers as plain data. They tell only what the scorer that they are given has counted."""

from dataclasses import asdict
from typing import Any

import numpy as np

from topboard.scoring.scorer import Scorer
from topboard.scoring.standings import Standings
from topboard.tournament.state import Tournament
from topboard.views.lists import lists_of
from topboard.views.travellers import line_view


def scorecard(state: Tournament, scorer: Scorer, entrant_id: str, through_round: int | None = None) -> dict[str, Any]:
    """An entrant's place in each list, and the arithmetic behind it."""
    entrant, lists, overall = state.entrant(entrant_id), lists_of(state), scorer.standings(through_round)
    names = [name for name in lists.pushed if through_round is None or not name.startswith("session/")]
    places = {name: _place(lists.standings(name, scorer, overall), entrant_id) for name in names}
    return {
        "id": entrant.id,
        "names": entrant.names,
        "team": entrant.team,
        "handicap": entrant.handicap,
        "place": _place(overall, entrant_id),
        "lists": {name: place for name, place in places.items() if place},
        **scorer.explain(entrant_id, through_round),
    }


def board_traveller(scorer: Scorer, session: int, board: int) -> list[dict[str, Any]]:
    return [line_view(line) for line in scorer.traveller(session, board)]


def _place(standings: Standings, entrant_id: str) -> dict[str, Any] | None:
    column = next(column for column, entrant in enumerate(standings.entrants) if entrant.id == entrant_id)
    rows = np.flatnonzero(standings.order == column).tolist()
    return asdict(standings.places(rows[0], rows[0] + 1)[0]) if rows else None
