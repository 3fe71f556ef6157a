"""Running totals of real results. Only touched boards are rescored, and only differences reach the totals."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from topboard.model.result import Result
from topboard.model.rules import Rules
from topboard.scoring.method import Method
from topboard.scoring.traveller import Credits, Traveller


class Pool(NamedTuple):
    """Tables whose results are compared with each other."""

    session: int
    section: str  # empty when sections are scored across the field


class Ledger:
    """`values`, `weights` (both in units) and `boards` have a row for each round and a column for each entrant.

    Values and weights are on the common top: the highest of any pool.
    """

    def __init__(self, entrants: Sequence[str], method: Method, rules: Rules) -> None:
        self.method = method
        self.rules = rules
        self.column = {entrant: column for column, entrant in enumerate(entrants)}
        self.travellers: dict[tuple[Pool, int], Traveller] = {}
        self.expected: dict[Pool, int] = {}
        self.common_top = 0.0
        self._scheduled: Mapping[Pool, int] = {}
        self._touched: set[tuple[Pool, int]] = set()
        self.values, self.weights, self.boards = np.zeros((3, 1, len(entrants)), np.int64)

    def pool(self, session: int, section: str) -> Pool:
        return Pool(session, section if self.rules.sections == "apart" else "")

    def top(self, pool: Pool) -> float:
        """The weight of a full board in this pool."""
        expected = self.expected.get(pool, 0)
        return self.method.weight(expected, expected)

    def factor(self, pool: Pool) -> float:
        """What brings this pool's boards to the common top, so that every board of the event counts the same."""
        top = self.top(pool)
        return self.common_top / top if top else 1.0

    def reach(self, round_number: int) -> None:
        """Make sure that there is a row for this round. Row 0 is unused."""
        short = round_number + 1 - len(self.values)
        if short > 0:
            self.values, self.weights, self.boards = (
                np.pad(totals, ((0, short), (0, 0))) for totals in (self.values, self.weights, self.boards)
            )

    def schedule(self, plays: Mapping[Pool, int]) -> None:
        """Say how often the most played board of each pool is due to be played."""
        self._scheduled = plays

    def replace(self, old: Result | None, new: Result | None) -> None:
        if old is not None and old.outcome.status == "played":
            self._touch(old).remove(old.slot)
        if new is not None and new.outcome.status == "played":
            self.reach(new.round)
            row = new.round * len(self.column)
            cells = [row + self.column[who] for who in new.ns], [row + self.column[who] for who in new.ew]
            self._touch(new).add(new, cells)

    def settle(self) -> None:
        """Bring the totals up to date."""
        expected = dict(self._scheduled)
        for (pool, _), traveller in self.travellers.items():
            expected[pool] = max(expected.get(pool, 0), len(traveller.results))
        if expected != self.expected:
            before = {pool: (plays, self.factor(pool)) for pool, plays in self.expected.items()}
            self.expected = expected
            self.common_top = max(map(self.top, expected), default=0.0)
            moved = {pool for pool, plays in expected.items() if (plays, self.factor(pool)) != before.get(pool)}
            self._touched.update(key for key in self.travellers if key[0] in moved)
        for key in self._touched:
            traveller = self.travellers[key]
            self._post(traveller.credits, -1)
            traveller.rescore(expected[key[0]], self.factor(key[0]))
            self._post(traveller.credits, 1)
        self._touched.clear()

    def _post(self, credits: Credits, sign: int) -> None:
        np.add.at(self.values.reshape(-1), credits.cells, sign * credits.values)
        np.add.at(self.weights.reshape(-1), credits.cells, sign * credits.weights)
        np.add.at(self.boards.reshape(-1), credits.cells, sign)

    def _touch(self, result: Result) -> Traveller:
        key = self.pool(result.session, result.section), result.board
        self._touched.add(key)
        if key not in self.travellers:
            self.travellers[key] = Traveller(self.method, self.rules)
        return self.travellers[key]
