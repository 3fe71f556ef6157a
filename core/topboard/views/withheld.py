"""Results as the director may see them. One who is playing gets no outcome for a board still to be played."""

from collections.abc import Callable
from functools import cache
from typing import Any

from topboard.log.protocol import Command
from topboard.model.result import Result
from topboard.model.shapes import to_plain
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.state import Tournament
from topboard.views.reveal import director_may_see


def for_director(state: Tournament) -> Callable[[Result | Command], dict[str, Any]]:
    """Makes plain data of a result, or of a command that may hold one."""
    may_see = cache(lambda session, board: director_may_see(state, session, board))

    def plain(entry: Result | Command) -> dict[str, Any]:
        data: dict[str, Any] = to_plain(entry)
        if isinstance(entry, Result):
            shown = entry.outcome.status == "deleted" or may_see(entry.session, entry.board)
        elif isinstance(entry, SubmitResult):
            seated = state.seating.rounds.get(entry.round)
            shown = may_see(seated.sittings[0].session if seated else 0, entry.board)
        else:
            shown = True
        return data if shown else {**data, "outcome": None}

    return plain
