"""Running totals of real results. Only touched boards are rescored, and only differences reach the totals."""

import struct
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from topboard.model.record import MAX_ROUNDS
from topboard.model.result import Result
from topboard.model.rules import Rules
from topboard.scoring.method import Method
from topboard.scoring.traveller import Cells, Integers, Traveller


class Pool(NamedTuple):
    """Tables whose results are compared with each other."""

    session: int
    section: str  # empty when sections are scored across the field


_pool = lru_cache(maxsize=1024)(Pool)  # every result asks for its own
_MANY = 100  # results, from which arrays are quicker
_BITS = 16  # which hold any board's number, or any score
_SESSIONS = MAX_ROUNDS + 1


class Ledger:
    """For each round and each entrant's column: the value and the weight, both in units, and the boards played.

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
        self._rounds = np.zeros((1, 3, len(entrants)), np.int64)  # row 0 is unused
        self._overall = np.zeros((3, len(entrants)), np.int64)  # their sum, which is what is mostly asked for
        self.played: Counter[int] = Counter()  # results by round, as of the last `settle`
        self._waiting: list[Result] = []

    def pool(self, session: int, section: str) -> Pool:
        return _pool(session, section if self.rules.sections == "apart" else "")

    def top(self, pool: Pool) -> float:
        """The weight of a full board in this pool."""
        expected = self.expected.get(pool, 0)
        return self.method.weight(expected, expected)

    def factor(self, pool: Pool) -> float:
        """What brings this pool's boards to the common top, so that every board of the event counts the same."""
        top = self.top(pool)
        return self.common_top / top if top else 1.0

    def reach(self, round_number: int) -> None:
        """Make sure that there is a row for this round."""
        if round_number >= len(self._rounds):
            self._rounds = np.pad(self._rounds, ((0, round_number + 1 - len(self._rounds)), (0, 0), (0, 0)))

    def schedule(self, plays: Mapping[Pool, int]) -> None:
        """Say how often the most played board of each pool is due to be played."""
        self._scheduled = plays

    def replace(self, old: Result | None, new: Result | None) -> None:
        """A new result waits for the next `settle`, since those of a burst go in much quicker together."""
        if old is not None and old.outcome.status == "played":
            self._enter_waiting()
            self._touch(old).remove(old, self._cells(old))
            self.played[old.round] -= 1
        if new is not None and new.outcome.status == "played":
            self._waiting.append(new)

    def enter(self, results: Iterable[Result]) -> None:
        self._waiting += results

    def _enter_waiting(self) -> None:
        waiting, self._waiting = self._waiting, []
        scores = _plain_scores(waiting)
        if len(scores) >= _MANY:
            plain, waiting = (waiting, []) if len(scores) == len(waiting) else _plain_and_others(waiting)
            self._enter_plain(plain, _integers(scores))
        for result in waiting:
            if result.outcome.status == "played":
                self.reach(result.round)
                self.played[result.round] += 1
                self._touch(result).add(result, self._cells(result))

    def _enter_plain(self, results: list[Result], scores: Integers) -> None:
        """Sorted by traveller and by score, so that each traveller gets a slice."""
        column, rounds = self.column, _integers([each.round for each in results])
        if len(results[0].ns) == 1:
            seated = [column[each.ns[0]] for each in results]
            seated += [column[each.ew[0]] for each in results]
        else:
            seated = [column[who] for side in (0, 1) for each in results for who in (each.ew if side else each.ns)]
        cells = _integers(seated).reshape(2, len(results), -1) + (rounds * 3 * len(column))[:, None]
        self.reach(int(rounds.max()))
        self.played.update(dict(enumerate(np.bincount(rounds).tolist())))
        travellers = self._pool_numbers(results) << _BITS | _integers([each.board for each in results])
        keys = travellers << _BITS | scores + (1 << _BITS - 1)
        order = keys.argsort()
        cells, rounds, firsts = cells[:, order], rounds[order], np.flatnonzero(np.diff(keys[order], prepend=-1))
        counts, start = np.diff(firsts, append=len(order)).tolist(), 0
        lines = zip(travellers[order[firsts]].tolist(), scores[order[firsts]].tolist(), counts, strict=True)
        for _, own in groupby(lines, itemgetter(0)):
            by_score = {score: count for _, score, count in own}
            end = start + sum(by_score.values())
            played_in = np.bincount(rounds[start:end]).nonzero()[0].tolist()
            self._touch(results[order[start]]).add_plain(by_score, played_in, cells[:, start:end])
            start = end

    def _pool_numbers(self, results: list[Result]) -> Integers:
        sessions = _integers([each.session for each in results])
        if self.rules.sections != "apart":
            return sessions
        numbers: dict[str, int] = {}
        return _integers([numbers.setdefault(each.section, len(numbers)) for each in results]) * _SESSIONS + sessions

    def _cells(self, result: Result) -> Cells:
        row = result.round * 3 * len(self.column)
        return [row + self.column[who] for who in result.ns], [row + self.column[who] for who in result.ew]

    def settle(self) -> None:
        """Bring the totals up to date."""
        self._enter_waiting()
        expected = dict(self._scheduled)
        for (pool, _), traveller in self.travellers.items():
            expected[pool] = max(expected.get(pool, 0), traveller.results)
        if expected != self.expected:
            before = {pool: (plays, self.factor(pool)) for pool, plays in self.expected.items()}
            self.expected = expected
            self.common_top = max(map(self.top, expected), default=0.0)
            moved = {pool for pool, plays in expected.items() if (plays, self.factor(pool)) != before.get(pool)}
            self._touched.update(key for key in self.travellers if key[0] in moved)
        rounds = {number for key in self._touched for number in self.travellers[key].rounds}
        for number in rounds:
            self._overall -= self._rounds[number]
        flat, width = self._rounds.reshape(-1), len(self.column)
        for key in self._touched:
            for row, cells, change in self.travellers[key].rescore(expected[key[0]], self.factor(key[0])):
                np.add.at(flat[row * width :], cells, change)
        for number in rounds:
            self._overall += self._rounds[number]
        self._touched.clear()

    def sums(self, rounds: Collection[int]) -> tuple[Integers, Integers, Integers]:
        """Values, weights and boards over these rounds."""
        whole = all(number in rounds for number, results in self.played.items() if results)
        values, weights, boards = self._overall.copy() if whole else self._rounds[list(rounds)].sum(axis=0)
        return values, weights, boards

    def _touch(self, result: Result) -> Traveller:
        key = self.pool(result.session, result.section), result.board
        self._touched.add(key)
        if key not in self.travellers:
            self.travellers[key] = Traveller(self.method, self.rules)
        return self.travellers[key]


def _plain_scores(results: list[Result]) -> list[int]:
    """Of those that were played, and have no ruling."""
    return [
        got.score or 0
        for result in results
        if (got := result.outcome).status == "played" and not (got.group or got.ns_award or got.ew_award)
    ]


def _plain_and_others(results: list[Result]) -> tuple[list[Result], list[Result]]:
    parts: tuple[list[Result], list[Result]] = [], []
    for result in results:
        parts[not _plain_scores([result])].append(result)
    return parts


def _integers(values: list[int]) -> Integers:
    """`struct` reads a list twice as fast as numpy does."""
    return np.frombuffer(struct.pack(f"{len(values)}q", *values), np.int64)
