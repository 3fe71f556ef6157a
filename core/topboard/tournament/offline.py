"""Running commands with no server, as for a results file."""

from collections.abc import Iterable

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Stamp
from topboard.tournament.registry import ENGINE
from topboard.tournament.state import Tournament


def play(commands: Iterable[Command], state: Tournament | None = None) -> Tournament:
    """They are sent as the director. The first refusal raises InputError."""
    state = state or Tournament()
    for command in commands:
        verdict = ENGINE.handle(state, command, Stamp(role="director"))[0].verdict
        if verdict and verdict.status != "accepted":
            raise RefusalError(verdict.code, verdict.reason, **verdict.details)
        ENGINE.advance(state)
    return state
