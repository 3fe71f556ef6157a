"""What is entered for a teams match apart from its boards: a total, a ruling, and who played."""

from dataclasses import dataclass, field
from typing import Annotated

from annotated_types import Interval, Len

from topboard.model.record import Amount, Id, RoundNumber, Text, record

Imps = Annotated[float, Interval(ge=0, le=10_000)]
Teams = Annotated[tuple[Id, ...], Len(0, 2)]
# Two places in a team's list of players, counted from 1: North then South, or East then West.
RosterPair = Annotated[tuple[Annotated[int, Interval(ge=1, le=99)], ...], Len(2, 2)]


@record
class MatchTotal:
    """The IMPs that each team won, in place of the boards of a match or of one segment."""

    match: Id
    segment: RoundNumber | None = None
    home: Id
    away: Id
    home_imps: Imps
    away_imps: Imps
    deleted: bool = False
    version: Id  # the id of the command that made it
    at: float = 0.0


@record
class MatchRuling:
    """The director's word on a match as a whole. Teams are named, so it holds whichever is at home."""

    carry_over: dict[Id, Amount] = field(default_factory=dict)  # IMPs that a team starts with
    fines: dict[Id, Imps] = field(default_factory=dict)  # IMPs taken from a team's own margin
    defaulted: Teams = ()
    mismatched: Teams = ()  # drawn against too strong a team, through no fault of its own
    points: dict[Id, Amount] = field(default_factory=dict)  # awarded in place of what the match gives
    winner: Id | None = None  # of a match that ends level
    reason: Text = ""

    @property
    def teams(self) -> set[str]:
        named = {*self.carry_over, *self.fines, *self.defaulted, *self.mismatched, *self.points}
        return named | {self.winner} if self.winner else named


@record
class LineUp:
    """The pair that a team seats at one table for one round or segment."""

    round: RoundNumber
    table: Id
    segment: RoundNumber = 1
    team: Id
    players: RosterPair


@dataclass(slots=True)
class MatchBook:
    totals: dict[str, dict[int | None, MatchTotal]] = field(default_factory=dict)  # by match and segment
    replaced: dict[str, list[MatchTotal]] = field(default_factory=dict)  # earlier versions, oldest first
    rulings: dict[tuple[str, frozenset[str]], MatchRuling] = field(default_factory=dict)  # by match and its teams
    ruling_versions: dict[tuple[str, frozenset[str]], str] = field(default_factory=dict)
    line_ups: dict[tuple[int, str, int, str], LineUp] = field(default_factory=dict)  # round, table, segment, team
    changes: list[str] = field(default_factory=list)  # the match of each change, so that a scorer can catch up
