"""Whoever is ranked: a pair, a team or one player."""

from collections.abc import Iterable
from typing import Annotated

from annotated_types import Interval, Len

from topboard.model.record import Amount, Id, Label, Percent, Text, number_order, record


@record
class Player:
    name: Text = ""
    member: Label = ""  # a guest has no number


@record
class Entrant:
    id: Id
    players: Annotated[tuple[Player, ...], Len(0, 12)] = ()
    team: Text = ""
    club: Text = ""
    field: Label | None = None  # the ranking list, where there are several: "NS", "EW", a section
    categories: Annotated[tuple[Id, ...], Len(0, 20)] = ()
    carry_over: Amount = 0.0  # on the event's own scale
    carry_over_boards: Annotated[float, Interval(ge=0, le=10_000)] = 0.0  # what it is out of, for the percentage
    carry_over_percent: Percent | None = None  # matchpoints: scored on those boards, at the event's own top
    handicap: Amount = 0.0  # for the handicap list: percentage points at matchpoints, otherwise on the event's scale
    ranked: bool = True  # a pair that only fills a table is compared against, but has no place

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players if player.name]


def in_number_order(entrants: Iterable[Entrant]) -> list[Entrant]:
    return sorted(entrants, key=lambda entrant: number_order(entrant.id))
