"""A movement in the abstract: numbered seats and sets of boards, all counted from 0, before anyone is named."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from topboard.errors import RefusalError


class Place(NamedTuple):
    """One table in one round. A place with an empty side is a sit-out."""

    round: int
    table: int
    ns: tuple[int, ...]
    ew: tuple[int, ...]
    board_set: int
    match: str = ""
    segment: int = 0
    in_thirds: bool = False  # each segment plays a third of the set

    def switched(self) -> "Place":
        return self._replace(ns=self.ew, ew=self.ns)


@dataclass(frozen=True, slots=True)
class Layout:
    places: Sequence[Place]
    seats: int
    copies: int = 1  # of the boards, that it is meant for
    phantom: int | None = None  # the seat that is best left empty at a half table; None takes the last
    anchor: int | None = None  # a seat that always keeps its direction

    def stationary(self) -> list[int]:
        """The seats that never leave their table, in table order."""
        tables: dict[int, set[int]] = {}
        for place in self.places:
            if place.ns and place.ew:
                for seat in place.ns + place.ew:
                    tables.setdefault(seat, set()).add(place.table)
        return [seat for seat, visited in tables.items() if len(visited) == 1]


def check_size(name: str, count: int, sizes: Sequence[int], unit: str = "tables") -> None:
    if count not in sizes:
        nearest, unit = _nearest(count, sizes), unit.removesuffix("s") if count == 1 else unit
        raise RefusalError("bad_movement", f"{name} cannot have {count} {unit}: the nearest is {nearest}.")


def rounds_among(name: str, wanted: int | None, possible: Sequence[int], usual: int | None = None) -> int:
    """The number of rounds to play: those wanted, or else the usual, or else the most."""
    if wanted is None:
        return usual or possible[-1]
    check_size(name, wanted, possible, "rounds")
    return wanted


def _nearest(count: int, sizes: Sequence[int]) -> str:
    return " or ".join(map(str, [s for s in sizes if s < count][-1:] + [s for s in sizes if s > count][:1]))
