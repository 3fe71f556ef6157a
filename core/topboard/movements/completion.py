"""A search for the rounds that remain, where no regular movement fits what has been played.

It is simulated annealing, from a fixed seed and with a fixed number of steps, so every machine finds the same rounds.
Nobody replays a board. As far as it can, it avoids rematches, then further sets of boards, and then sharing.
"""

import math
import random
from dataclasses import dataclass
from functools import lru_cache

Table = tuple[int, int, int]  # two pairs and a set of boards, all counted from 0

_STEPS = 120_000  # for each number of sets that is tried
_REPLAY, _REMATCH, _SHARE, _FURTHER_SET = 4, 3, 2, 5  # what each costs
_HOT, _COLD = 0.8, 0.3


@dataclass(frozen=True, slots=True)
class Problem:
    pairs: int  # an even number
    rounds: int
    sets: int
    copies: int
    met: tuple[tuple[int, int], ...]  # may not meet again; a couple that is listed several times weighs more
    had: tuple[tuple[int, int], ...]  # a pair, and a set that it has played
    phantom: int | None  # the pair that is not there
    two_lines: bool  # whether the first half of the pairs meet only the second half


@lru_cache(maxsize=8)  # a preview comes first
def completion(problem: Problem) -> list[list[Table]]:
    best: tuple[int, list[list[Table]]] | None = None
    further = 0
    while best is None or (further <= 2 and best[0] > further * _FURTHER_SET):
        if found := _Search(problem, problem.sets + further).run():
            cost = found[0] + further * _FURTHER_SET
            best = (cost, found[1]) if best is None or cost < best[0] else best
        further = max(1, 2 * further)
    return best[1]


class _Search:
    def __init__(self, problem: Problem, sets: int) -> None:
        self.problem, self.sets, self.chance = problem, sets, random.Random(0)
        self.met = [[0] * problem.pairs for _ in range(problem.pairs)]
        self.had = [[0] * sets for _ in range(problem.pairs)]
        self.in_use = [[0] * sets for _ in range(problem.rounds)]
        self.cost = self.replays = 0
        for one, other in problem.met:
            self.met[one][other] = self.met[other][one] = self.met[one][other] + 1
        for pair, board_set in problem.had:
            self.had[pair][board_set] = 1
        half = problem.pairs // 2
        self.rounds = [[(t, half + (t + r) % half, (t + r) % sets) for t in range(half)] for r in range(problem.rounds)]
        for number, tables in enumerate(self.rounds):
            for table in tables:
                self._seat(number, table)

    def run(self) -> tuple[int, list[list[Table]]] | None:
        """The best rounds without a replay, with their cost."""
        best = None
        for step in range(_STEPS):
            if not self.replays and (best is None or self.cost < best[0]):
                best = self.cost, [list(tables) for tables in self.rounds]
                if not self.cost:
                    break
            self._try_a_change(_HOT + (_COLD - _HOT) * step / _STEPS)
        return best

    def _try_a_change(self, temperature: float) -> None:
        chance, before = self.chance.random, self.cost
        number = int(chance() * len(self.rounds))
        tables = self.rounds[number]
        i, j, kind = int(chance() * len(tables)), int(chance() * len(tables)), chance()
        (a, b, s), (c, d, t) = tables[i], tables[j]
        if i == j or kind < 0.25:
            new = {i: (a, b, int(chance() * self.sets))}
        elif kind < 0.45:
            new = {i: (a, b, t), j: (c, d, s)}
        else:
            if chance() < 0.5:
                s, t = t, s
            if not self.problem.two_lines and chance() < 0.5:
                c, d = d, c
            new = {i: (a, d, s), j: (c, b, t)}
        old = {at: tables[at] for at in new}
        self._put(number, new)
        if self.cost > before and chance() > math.exp((before - self.cost) / temperature):
            self._put(number, old)

    def _put(self, number: int, tables: dict[int, Table]) -> None:
        for at, table in tables.items():
            self._unseat(number, self.rounds[number][at])
            self.rounds[number][at] = table
            self._seat(number, table)

    def _seat(self, number: int, table: Table) -> None:
        self._charge(number, table, 1)
        self._count(number, table, 1)

    def _unseat(self, number: int, table: Table) -> None:
        self._count(number, table, -1)
        self._charge(number, table, -1)

    def _charge(self, number: int, table: Table, sign: int) -> None:
        one, other, board_set = table
        cost = _REMATCH * self.met[one][other]
        if self.problem.phantom not in (one, other):
            replays, waiting = self.had[one][board_set] + self.had[other][board_set], self.in_use[number][board_set]
            cost += _REPLAY * replays + _SHARE * (waiting // self.problem.copies) ** 2
            self.replays += sign * replays
        self.cost += sign * cost

    def _count(self, number: int, table: Table, sign: int) -> None:
        one, other, board_set = table
        self.met[one][other] += sign
        self.met[other][one] += sign
        if self.problem.phantom not in (one, other):
            self.had[one][board_set] += sign
            self.had[other][board_set] += sign
            self.in_use[number][board_set] += sign
