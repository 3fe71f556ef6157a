"""Small pages that tell a phone when it is worth asking again."""

from collections.abc import Collection
from typing import Any

from topboard.tournament.state import Tournament
from topboard.views.play import play_of
from topboard.views.reveal import public_may_see


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    play = play_of(state)
    pages: dict[str, Any] = {
        "boards": {
            "when": state.reveal.boards,
            "open": sorted(
                board for board in play.last_round.keys() | play.entered.keys() if public_may_see(state, board)
            ),
            "changes": play.late_changes,
        }
    }
    if tables is None:  # something other than a result has changed: names, seats, deals or rules
        pages["edition"] = [len(state.verdicts), state.epoch]
    return pages
