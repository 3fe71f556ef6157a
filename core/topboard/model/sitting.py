"""Who sits where. Every movement and every draw yields sittings, and nothing downstream knows which."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from annotated_types import Interval, Len

from topboard.errors import RefusalError
from topboard.model.record import BoardNumber, Id, Label, RoundNumber, record

# Entrant ids: one pair, one team, or two individuals (North then South, East then West).
Side = Annotated[tuple[Id, ...], Len(0, 2)]
SitOutScore = Literal["none", "own_average", "average", "average_plus", "average_minus"]
MAX_TABLE = 99_999
MAX_SLOTS = 2_000_000  # in a whole event
TableNumber = Annotated[int, Interval(ge=1, le=MAX_TABLE)]


class Slot(NamedTuple):
    """The place of one result."""

    round: int
    table: str
    board: int


@record
class Sitting:
    round: RoundNumber  # counted through the whole event, not from each session's start
    table: TableNumber
    ns: Side
    ew: Side
    boards: Annotated[tuple[BoardNumber, ...], Len(0, 200)]
    section: Annotated[str, Len(0, 16)] = ""
    session: RoundNumber = 1  # board numbers may start again in a new session
    segment: RoundNumber = 1  # a table may seat several line-ups in one round, on different boards
    match: Label = ""  # teams: the sittings of one match share a label; the first one's N-S is at home
    half_match: bool = False  # teams: one of a short triangle's matches, played for half the victory points
    sit_out_score: SitOutScore | None = None  # for a sit-out that is not scored as the rules say
    shares_boards: bool = False  # the movement means this table to share its boards with another
    redealt: bool = False  # teams: the cards are this match's own, whoever else plays boards with these numbers

    @property
    def table_id(self) -> str:
        """The table's name on cards and in commands: `7`, or `B7` in section B."""
        if not self.section:
            return str(self.table)
        joint = "-" if self.section[-1:].isdigit() else ""
        return f"{self.section}{joint}{self.table}"

    @property
    def sit_out(self) -> bool:
        return not (self.ns and self.ew)

    @property
    def entrants(self) -> tuple[str, ...]:
        return self.ns + self.ew

    @property
    def slots(self) -> list[Slot]:
        """The results that this sitting owes."""
        table, new = self.table_id, tuple.__new__
        return [new(Slot, (self.round, table, board)) for board in self.boards] if self.ns and self.ew else []


def draw_id(sittings: Iterable[Sitting]) -> str:
    """Names a round's seating by its content, so that the same draw made twice is the same draw."""
    seats = sorted((s.round, s.table_id, s.ns, s.ew, s.boards) for s in sittings)
    return hashlib.sha256(repr(seats).encode()).hexdigest()[:12]


def with_seats_taken(sittings: Iterable[Sitting], by: Mapping[str, str]) -> list[Sitting]:
    """Each entrant that `by` names gives its seats to the one named for it."""
    return [
        replace(s, ns=tuple(by.get(who, who) for who in s.ns), ew=tuple(by.get(who, who) for who in s.ew))
        for s in sittings
    ]


def check_size(slots: int) -> None:
    if slots > MAX_SLOTS:
        raise RefusalError("too_large", f"An event holds at most {MAX_SLOTS:,} results, and this would need {slots:,}.")
