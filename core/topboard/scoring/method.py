"""What a scoring method is: one board's frequency table in, a value for each score out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from topboard.model.result import Artificial
from topboard.scoring.accounts import Workings

# One side's scores on a board, and how often each occurs. A weighted score makes fractions.
Frequencies = Mapping[int, float]
Shares = tuple[tuple[int, float], ...]  # one result: (the side's own score, weight), the weights adding to 1


@dataclass(frozen=True, slots=True)
class Comparison:
    """The results that are compared with each other: one direction of one group on a board."""

    frequencies: Frequencies
    expected: int  # results on a full board
    group_sizes: tuple[int, ...]  # of every group on the board; more than one means that it was fouled

    @property
    def results(self) -> int:
        return round(sum(self.frequencies.values()))

    @property
    def fouled(self) -> bool:
        return len(self.group_sizes) > 1


class Method(Protocol):
    def values(self, comparison: Comparison, own: Shares = ()) -> Mapping[int, float]:
        """What each score is worth to the side that got it; or, given a weighted result, as an outcome of that."""

    def workings(self, comparison: Comparison, own: Shares) -> Workings:
        """The figures between the frequencies and this result's value, by name."""

    def weight(self, results: float, expected: int) -> float:
        """What the board counts for in an average: its top, its comparisons at undivided cross-IMPs, otherwise 1."""

    def artificial(self, award: Artificial, expected: int) -> float:
        """An artificial score for each unit of weight, before the own-average rule."""

    def percent(self, mean: float) -> float | None:
        """A mean value for each unit of weight as a percentage, if the method has one."""

    @property
    def average(self) -> float:
        """The value of an average result for each unit of weight."""
