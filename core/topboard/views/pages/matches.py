"""Each round's teams matches. Running scores are the director's until the reveal rules say otherwise."""

from collections.abc import Collection
from typing import Any

from topboard.tournament.state import Tournament
from topboard.views.matches import round_matches, teams_scorer


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    if state.form != "teams":
        return {}
    changed = teams_scorer(state.scorer).take_changed_rounds()
    rounds = [number for number in state.seating.rounds if tables is None or number in changed]
    return {f"director/matches/{number}": round_matches(state, state.scorer, number) for number in rounds}
