"""How many rounds are over. A server takes a backup whenever this page changes."""

from collections.abc import Collection
from typing import Any

from topboard.tournament.state import Tournament

PROGRESS = "director/progress"


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    # Counted one by one, so that a board left for later does not hide the rounds after it.
    complete = sum(not seated.missing for seated in state.seating.rounds.values())
    return {PROGRESS: {"complete": complete, "final": state.final}}
