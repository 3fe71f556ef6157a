"""Places. Entrants who are level share one, and are listed by lower number."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from topboard.model.entrant import Entrant, in_number_order
from topboard.scoring.precision import LEVEL

Floats = NDArray[np.float64]
Columns = NDArray[np.intp]
PlaceRow = tuple[str, str | None, int, bool, float, float | None, int, dict[str, float]]  # the fields of a Place


@dataclass(frozen=True, slots=True)
class Place:
    id: str
    field: str | None
    rank: int
    shared: bool
    score: float
    percent: float | None
    boards: int
    tiebreaks: dict[str, float]


@dataclass(frozen=True, slots=True)
class Field:
    """The entrants in number order, and the columns of those in each ranking list."""

    entrants: Sequence[Entrant]
    lists: dict[str | None, Columns]

    @classmethod
    def of(cls, unordered: Iterable[Entrant]) -> "Field":
        entrants = in_number_order(unordered)
        lists: dict[str | None, list[int]] = {}
        for column, entrant in enumerate(entrants):
            if entrant.ranked:
                lists.setdefault(entrant.field, []).append(column)
        names = sorted(lists, key=lambda name: (name != "NS", name or ""))
        return cls(entrants, {name: np.array(lists[name], np.intp) for name in names})


@dataclass(frozen=True, slots=True)
class Standings:
    """Arrays by entrant's column, but for `order`, `ranks` and `shared`, which go from the top of the list down."""

    entrants: Sequence[Entrant]
    order: Columns
    ranks: Columns
    shared: NDArray[np.bool_]
    scores: Floats
    percents: Floats | None
    boards: NDArray[np.int64]
    tiebreaks: dict[str, Floats] = field(default_factory=dict)
    merits: Floats | None = None  # what the places go by, where that is not `scores`
    available: Floats | None = None  # what a hundred percentage points are worth in `scores`

    def __len__(self) -> int:
        return len(self.order)

    def ids(self) -> list[str]:
        return [self.entrants[column].id for column in self.order.tolist()]

    def places(self, start: int = 0, stop: int | None = None) -> list[Place]:
        return [Place(*row) for row in self.rows(start, stop)]

    def rows(self, start: int = 0, stop: int | None = None) -> list[PlaceRow]:
        """The places as bare tuples, which is all that a page needs."""
        rows = slice(start, stop)
        columns = self.order[rows]
        listed = [self.entrants[column] for column in columns.tolist()]
        broken = zip(*(_tidy(values[columns]) for values in self.tiebreaks.values()), strict=True)
        return list(
            zip(
                [who.id for who in listed],
                [who.field for who in listed],
                self.ranks[rows].tolist(),
                self.shared[rows].tolist(),
                _tidy(self.scores[columns]),
                [None] * len(listed) if self.percents is None else _tidy(self.percents[columns]),
                self.boards[columns].tolist(),
                [dict(zip(self.tiebreaks, values, strict=True)) for values in broken] or [{} for _ in listed],
                strict=True,
            )
        )


def _tidy(values: Floats) -> list[float]:
    """Six decimals, which hides the last bits of float arithmetic; and no negative zero."""
    tidy: list[float] = (np.round(values, 6) + 0.0).tolist()
    return tidy


def rank(entrants: Field, merit: Floats, tie_decimals: int | None) -> tuple[Columns, Columns, NDArray[np.bool_]]:
    """Order, ranks and which are shared: list by list, the highest merit first."""
    if tie_decimals is not None:
        merit = np.round(merit + np.copysign(LEVEL / 10, merit), tie_decimals)
    lists = [_rank_list(columns, merit) for columns in entrants.lists.values()]
    if not lists:
        return np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0, np.bool_)
    if len(lists) == 1:
        return lists[0]
    order, ranks, shared = (np.concatenate(parts) for parts in zip(*lists, strict=True))
    return order, ranks, shared


def _rank_list(columns: Columns, merit: Floats) -> tuple[Columns, Columns, NDArray[np.bool_]]:
    """One sort of whole numbers, with the merit in the high bits and the column in the low."""
    bits = len(merit).bit_length()
    low_bits = (1 << bits) - 1
    merits = merit if len(columns) == len(merit) else merit[columns]
    steps = min(100 / LEVEL, 2.0 ** (61 - bits) / max(merits.max(), -merits.min(), 1))  # in one point
    keys = _sorted(np.rint(merits * -steps).astype(np.intp) << bits | columns)
    order, gaps = keys & low_bits, np.diff(keys >> bits)
    starts = np.ones(len(order) + 1, np.bool_)
    np.greater(gaps, int(LEVEL * steps), out=starts[1:-1])
    ranks = np.maximum.accumulate(np.arange(1, len(order) + 1) * starts[:-1])
    if np.count_nonzero(gaps) > np.count_nonzero(starts) - 2:  # some are level but for noise, which must not order them
        order = np.sort(ranks << bits | order, kind="stable") & low_bits
    return order, ranks, ~(starts[:-1] & starts[1:])


def _sorted(keys: Columns) -> Columns:
    """A radix pass on the top 16 bits leaves timsort little to do, and together they halve the time of a plain sort."""
    above = keys - keys.min()
    coarse = above >> max(int(above.max()).bit_length() - 16, 0)
    nearly: Columns = keys.take(coarse.astype(np.uint16).argsort(kind="stable"))
    nearly.sort(kind="stable")
    return nearly
