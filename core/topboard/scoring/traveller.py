"""One board's results, kept so that rescoring costs by the distinct scores and not by the tables."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from topboard.model.result import Artificial, Assigned, Award, Outcome, Result
from topboard.model.rules import Rules
from topboard.model.sitting import Slot
from topboard.scoring.method import Comparison, Method, Shares
from topboard.scoring.precision import rounded, to_units

Integers = NDArray[np.int64]


class Line(NamedTuple):
    """All that scoring needs of a result. Equal lines score the same."""

    group: str
    ns: Shares | Artificial
    ew: Shares | Artificial


def line_of(outcome: Outcome) -> Line:
    return Line(outcome.group, _side(outcome.ns_award, outcome.score, 1), _side(outcome.ew_award, outcome.score, -1))


def _side(award: Award | None, score: int | None, sign: int) -> Shares | Artificial:
    if isinstance(award, Assigned):
        whole = sum(share.percent for share in award.scores)
        return tuple((sign * share.score, share.percent / whole) for share in award.scores if share.percent)
    return award or ((sign * (score or 0), 1.0),)


@dataclass(slots=True)
class Credits:
    """What a board gives: for each seat, the ledger's cell, and the value and weight in units."""

    cells: Integers
    values: Integers
    weights: Integers


class Traveller:
    def __init__(self, method: Method, rules: Rules) -> None:
        self._method = method
        self._rules = rules
        self.results: dict[Slot, Result] = {}
        self.artificial: dict[tuple[Slot, int], Artificial] = {}  # by slot and side, 0 being N-S
        self.credits = Credits(*np.zeros((3, 0), np.int64))
        self._counts: Counter[Line] = Counter()
        self._codes: dict[Line, int] = {}
        self._seats: dict[Slot, range] = {}
        self._rows = np.zeros((2, 16), np.int64)  # each seat's cell, and its line and side; -1 once removed
        self._used = 0

    def add(self, result: Result, cells: tuple[list[int], list[int]]) -> None:
        line, slot, first = line_of(result.outcome), result.slot, self._used
        self.results[slot] = result
        self._counts[line] += 1
        code = self._codes.setdefault(line, len(self._codes))
        if first + 4 > self._rows.shape[1]:
            self._rows = np.concatenate([self._rows, np.zeros_like(self._rows)], axis=1)
        for side, got in enumerate((line.ns, line.ew)):
            if isinstance(got, Artificial):
                self.artificial[slot, side] = got
                continue
            for cell in cells[side]:
                self._rows[0, self._used] = cell
                self._rows[1, self._used] = 2 * code + side
                self._used += 1
        self._seats[slot] = range(first, self._used)

    def remove(self, slot: Slot) -> None:
        line = line_of(self.results.pop(slot).outcome)
        self._counts[line] -= 1
        if not self._counts[line]:
            del self._counts[line]
        seats = self._seats.pop(slot)
        self._rows[1, seats.start : seats.stop] = -1
        for side in (0, 1):
            self.artificial.pop((slot, side), None)

    def comparisons(self, expected: int) -> dict[tuple[str, int], Comparison]:
        """The frequency table of each group and side."""
        tables: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)
        for line, count in self._counts.items():
            for side, (own, other) in enumerate(((line.ns, line.ew), (line.ew, line.ns))):
                if not isinstance(own, Artificial):
                    shares = own
                elif self._rules.lone_score_both_ways and not isinstance(other, Artificial):
                    shares = tuple((-score, weight) for score, weight in other)
                else:
                    continue
                for score, weight in shares:  # whole numbers add up the same in any order
                    tables[line.group, side][score] += count * round(weight * _WHOLE)
        sizes: dict[int, list[int]] = defaultdict(list)
        for (_, side), table in sorted(tables.items()):
            sizes[side].append(round(table.total() / _WHOLE))
        return {
            key: Comparison({score: table[score] / _WHOLE for score in sorted(table)}, expected, tuple(sizes[key[1]]))
            for key, table in tables.items()
        }

    def line_values(self, expected: int) -> dict[tuple[Line, int], tuple[float, float]]:
        """The value and weight of each line and side that is not artificial. Law 12C1(c): convert, then weight."""
        comparisons = self.comparisons(expected)
        scored = {
            key: (self._method.values(each), self._method.weight(each.results, expected))
            for key, each in comparisons.items()
        }
        found = {}
        for line in self._counts:
            for side, got in enumerate((line.ns, line.ew)):
                if not isinstance(got, Artificial):
                    values, weight = scored[line.group, side]
                    if len(got) > 1:
                        values = self._method.values(comparisons[line.group, side], got)
                    value = sum(values[score] * share for score, share in got)
                    found[line, side] = (rounded(value, self._rules.board_decimals), weight)
        return found

    def rescore(self, expected: int, factor: float) -> None:
        """`factor` brings the board to the event's common top."""
        worth = np.zeros((2, 2 * len(self._codes)), np.int64)
        for (line, side), (value, weight) in self.line_values(expected).items():
            worth[0, 2 * self._codes[line] + side] = to_units(value * factor)
            worth[1, 2 * self._codes[line] + side] = to_units(weight * factor)
        cells, codes = self._rows[:, : self._used]
        live = codes >= 0
        cells, codes = cells[live], codes[live]
        self.credits = Credits(cells, worth[0][codes], worth[1][codes])

    def artificial_weight(self, expected: int) -> float:
        """What an artificial score counts for: as much as a real one on the same board."""
        real = len(self.results) - sum(1 for slot, side in self.artificial if side and (slot, 0) in self.artificial)
        return self._method.weight(real, expected)


_WHOLE = 10**12
