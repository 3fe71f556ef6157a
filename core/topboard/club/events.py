"""What a club knows of each of its events without reading the log. The event's worker keeps it up to date."""

from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Literal

from topboard.model.entrant import Player
from topboard.model.record import record
from topboard.model.rules import Form

Progress = Literal["waiting", "playing", "played", "final"]


@record
class Placing:
    entrant: str
    team: str = ""
    players: tuple[Player, ...] = ()  # for each place, whoever played most of it
    entered: tuple[Player, ...] | None = None  # if those are others
    field: str | None = None
    rank: int
    shared: bool = False
    score: float
    percent: float | None = None
    boards: int = 0
    master_points: float = 0.0  # for each player


@record
class PlayedDeals:
    """Those of one session. No answer holds their digests."""

    session: int
    day: date
    boards: tuple[int, ...]
    digests: str  # one for each board, with spaces between; see `views/club/played_deals.py`


@record
class EventSummary:
    id: str
    name: str = ""
    day: date  # the day that it was made, if it has no date
    days: tuple[date, ...] = ()  # on which it is played; empty if it has no date
    made: float = 0.0
    last_result: float = 0.0  # when it came, as of the start of the round in play
    form: Form = "pairs"
    method: str = "matchpoints"
    progress: Progress = "waiting"
    round: int = 0
    rounds: int = 0
    entrants: int = 0
    has_member_list: bool = False
    players: tuple[Player, ...] = ()  # all who are named, substitutes too
    fingerprint: str = ""  # once it has been played; see `likeness`
    played_deals: tuple[PlayedDeals, ...] | None = None  # None in a summary that was written without them
    # These are empty until it is final.
    placings: tuple[Placing, ...] = ()
    master_point_kind: str = ""
    made_final: float = 0.0  # when it last was

    @property
    def order(self) -> tuple[date, float, str]:
        return self.day, self.made, self.id

    def interned(self) -> "EventSummary":
        """The same few hundred players fill thousands of events, and one object for each saves most of the memory."""
        placings = tuple(replace(each, players=tuple(map(_interned, each.players))) for each in self.placings)
        return replace(self, players=tuple(map(_interned, self.players)), placings=placings)


@lru_cache(20_000)
def _interned(player: Player) -> Player:
    return player
