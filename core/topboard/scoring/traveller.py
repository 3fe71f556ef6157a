"""One board's results, kept so that rescoring costs by the distinct scores and not by the tables."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from topboard.model.result import Artificial, Assigned, Award, Outcome, Result
from topboard.model.rules import Rules
from topboard.model.sitting import Side, Slot
from topboard.scoring.method import Comparison, Method, Shares
from topboard.scoring.precision import UNIT, rounded

Integers = NDArray[np.int64]
Cells = tuple[list[int], list[int]]  # in the ledger, of North-South's entrants and of East-West's
Change = tuple[int, Integers, Integers]  # 0 for values, 1 for weights or 2 for boards; cells; what each gains


class Line(NamedTuple):
    """All that scoring needs of a result. Equal lines score the same."""

    group: str
    ns: Shares | Artificial
    ew: Shares | Artificial


def line_of(outcome: Outcome) -> Line:
    if not (outcome.group or outcome.ns_award or outcome.ew_award):
        return _plain_line(outcome.score or 0)
    return Line(outcome.group, _side(outcome.ns_award, outcome.score, 1), _side(outcome.ew_award, outcome.score, -1))


@cache
def _plain_line(score: int) -> Line:
    return Line("", ((score, 1.0),), ((-score, 1.0),))


def _side(award: Award | None, score: int | None, sign: int) -> Shares | Artificial:
    if isinstance(award, Assigned):
        whole = sum(share.percent for share in award.scores)
        return tuple((sign * share.score, share.percent / whole) for share in award.scores if share.percent)
    return award or ((sign * (score or 0), 1.0),)


def _key(line: Line) -> Line | int:
    """Just North-South's score, unless the line holds a ruling."""
    if line.group or isinstance(line.ns, Artificial) or len(line.ns) > 1:
        return line
    score = line.ns[0][0]
    return score if line.ew == ((-score, 1.0),) else line


class Scored(NamedTuple):
    comparisons: dict[tuple[str, int], Comparison]  # by group and side
    values: dict[tuple[Line, int], tuple[float, float]]  # with their weights, by line and side


class Traveller:
    def __init__(self, method: Method, rules: Rules) -> None:
        self._method = method
        self._rules = rules
        self.results = 0
        self.artificial: dict[tuple[Slot, int], tuple[Artificial, Side]] = {}  # by slot and side, 0 being N-S
        self.rounds: set[int] = set()  # in which it has ever had a result
        self._codes: dict[Line | int, int] = {}  # from 1; code 0 marks a seat whose result has been removed
        self._plain: list[int | None] = [None]  # by code
        self._counts = [0]  # of results, by code
        self._rulings = 0
        self._cells = array("q")  # for each seat, its cell in the ledger
        self._lines = array("q")  # and twice its line's code, plus its side
        self._posted = 0  # seats that the ledger has heard of
        self._worth = np.zeros((3, 0), np.int64)  # of each line, as it last heard
        self._withdrawn: list[tuple[int, int]] = []  # the cell and line of posted seats that have since gone
        self._scored: dict[int, Scored] = {}  # by the results expected, until the next change

    def add(self, result: Result, cells: Cells) -> None:
        line = line_of(result.outcome)
        code = self._code(_key(line))
        self._count(code, 1)
        self.rounds.add(result.round)
        for side, got in enumerate((line.ns, line.ew)):
            if isinstance(got, Artificial):
                self.artificial[result.slot, side] = got, result.ew if side else result.ns
                continue
            for cell in cells[side]:
                self._cells.append(cell)
                self._lines.append(2 * code + side)

    def add_plain(self, counts: dict[int, int], rounds: Iterable[int], cells: Integers) -> None:
        """Many results with no ruling. `cells` goes by side, by result in the order of `counts`, and by entrant."""
        codes = [self._code(score) for score in counts]
        for code, count in zip(codes, counts.values(), strict=True):
            self._counts[code] += count
        self.results += cells.shape[1]
        self.rounds.update(rounds)
        self._scored.clear()
        lines = np.repeat([2 * code for code in codes], [count * cells.shape[2] for count in counts.values()])
        self._cells.frombytes(cells.tobytes())
        self._lines.frombytes(np.concatenate((lines, lines + 1), dtype=np.int64).tobytes())

    def remove(self, result: Result, cells: Cells) -> None:
        line = line_of(result.outcome)
        code = self._codes[_key(line)]
        self._count(code, -1)
        for side, got in enumerate((line.ns, line.ew)):
            if isinstance(got, Artificial):
                del self.artificial[result.slot, side]
                continue
            for cell in cells[side]:  # seats with the same cell and line score alike, so any of them will do
                seat = int(((np.array(self._cells) == cell) & (np.array(self._lines) == 2 * code + side)).argmax())
                if seat < self._posted:
                    self._withdrawn.append((cell, self._lines[seat]))
                self._lines[seat] = 0

    def _code(self, key: Line | int) -> int:
        code = self._codes.setdefault(key, len(self._plain))
        if code == len(self._plain):
            self._plain.append(key if isinstance(key, int) else None)
            self._counts.append(0)
        return code

    def _count(self, code: int, change: int) -> None:
        self.results += change
        self._counts[code] += change
        if self._plain[code] is None:
            self._rulings += change
        self._scored.clear()

    def _counted(self) -> Iterator[tuple[Line, int]]:
        for key, code in self._codes.items():
            if count := self._counts[code]:
                yield _plain_line(key) if isinstance(key, int) else key, count

    def scored(self, expected: int) -> Scored:
        if expected not in self._scored:
            comparisons = self._comparisons(expected)
            self._scored = {expected: Scored(comparisons, self._line_values(comparisons, expected))}
        return self._scored[expected]

    def _comparisons(self, expected: int) -> dict[tuple[str, int], Comparison]:
        """The frequency table of each group and side."""
        tables: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)
        for line, count in self._counted():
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

    def _line_values(
        self, comparisons: dict[tuple[str, int], Comparison], expected: int
    ) -> dict[tuple[Line, int], tuple[float, float]]:
        """The value and weight of each line and side that is not artificial. Law 12C1(c): convert, then weight."""
        scored = {
            key: (self._method.values(each), self._method.weight(each.results, expected))
            for key, each in comparisons.items()
        }
        found = {}
        for line, _ in self._counted():
            for side, got in enumerate((line.ns, line.ew)):
                if not isinstance(got, Artificial):
                    values, weight = scored[line.group, side]
                    if len(got) > 1:
                        values = self._method.values(comparisons[line.group, side], got)
                    value = sum(values[score] * share for score, share in got)
                    found[line, side] = (rounded(value, self._rules.board_decimals), weight)
        return found

    def rescore(self, expected: int, factor: float) -> Iterator[Change]:
        """What has changed since last time. `factor` brings the board to the event's common top."""
        before, posted, lines, cells = self._worth, self._posted, np.array(self._lines), np.array(self._cells)
        self._worth, self._posted = self._worth_of_lines(expected, factor), len(lines)
        if self._withdrawn:
            gone_cells, gone_lines = np.array(self._withdrawn).T
            self._withdrawn = []
            for row in range(3):
                yield row, gone_cells, -before[row].take(gone_lines)
        if posted:
            for row, change in enumerate(self._worth[:, : before.shape[1]] - before):
                if change.any():  # mostly only the values move
                    yield row, cells[:posted], change.take(lines[:posted])
            cells, lines = cells[posted:], lines[posted:]
        for row in range(3):
            yield row, cells, self._worth[row].take(lines)

    def _worth_of_lines(self, expected: int, factor: float) -> Integers:
        """The value, the weight and the boards, in the order of `_lines`."""
        worth, unit = np.zeros((3, 2 * len(self._plain)), np.int64), factor * UNIT
        worth[2, 2:] = 1
        if self._rulings:
            for (line, side), (value, weight) in self.scored(expected).values.items():
                worth[:2, 2 * self._codes[_key(line)] + side] = round(value * unit), round(weight * unit)
        elif self.results:
            weight = self._method.weight(self.results, expected)
            worth[0, 2:] = np.rint(np.array(self._plain_values(expected, weight)) * unit)
            worth[1, 2:] = round(weight * unit)
        return worth

    def _plain_values(self, expected: int, weight: float) -> list[float]:
        """With no ruling on the board, East-West's values mirror North-South's, so one comparison will do."""
        scores = self._plain[1:]
        frequencies = {s: n for s, n in zip(self._plain, self._counts, strict=True) if n and s is not None}
        north_south = self._method.values(Comparison(frequencies, expected, (self.results,)))
        together, decimals = 2 * self._method.average * weight, self._rules.board_decimals
        values: list[float] = []
        for score in scores:
            value = north_south.get(score or 0, 0.0)
            values += value, together - value
        return values if decimals is None else [rounded(value, decimals) for value in values]

    def artificial_weight(self, expected: int) -> float:
        """What an artificial score counts for: as much as a real one on the same board."""
        real = self.results - sum(1 for slot, side in self.artificial if side and (slot, 0) in self.artificial)
        return self._method.weight(real, expected)


_WHOLE = 10**12
