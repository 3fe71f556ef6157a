"""The seating in one answer, which the director's page keeps so that results can be typed while the server is away."""

from collections.abc import Sequence
from itertools import islice

from typing_extensions import TypedDict

from topboard.model.record import number_order
from topboard.views.policy import Audience

MOST_SITTINGS = 5000


class SeatedBoards(TypedDict):
    round: int
    table: str
    session: int
    segment: int
    draw: str
    ns: Sequence[str]
    ew: Sequence[str]
    boards: Sequence[int]
    versions: list[str | None]  # of each board's result
    due: list[bool]


class WholeSeating(TypedDict):
    sittings: list[SeatedBoards]  # in order of round and table


def whole_seating(audience: Audience) -> WholeSeating:
    """Where there are too many, the rounds that still owe results come first."""
    state = audience.state
    rounds = sorted(state.seating.rounds.values(), key=lambda seated: not seated.missing)
    chosen = islice(((seated, s) for seated in rounds for s in seated.sittings if not s.sit_out), MOST_SITTINGS)
    return {
        "sittings": [
            {
                "round": s.round,
                "table": s.table_id,
                "session": s.session,
                "segment": s.segment,
                "draw": seated.draw,
                "ns": s.ns,
                "ew": s.ew,
                "boards": s.boards,
                "versions": [result.version if (result := state.results.get(slot)) else None for slot in s.slots],
                "due": [slot in seated.missing for slot in s.slots],
            }
            for seated, s in sorted(chosen, key=lambda each: (each[1].round, number_order(each[1].table_id)))
        ]
    }
