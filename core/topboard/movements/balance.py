"""How evenly pairs are compared with each other, and the search for directions that even it out.

Two pairs score +1 on each board that they play the same way, -1 when they play it opposite ways at different
tables, and n - 1 when they meet on a board that n tables play. Qf is 100 when these sums are as level as whole
numbers can be.
"""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from topboard.model.sitting import Sitting
from topboard.movements.layout import Place

Ints = NDArray[np.int64]
MOST_PAIRS = 400  # the work grows by the square of the field
_WORK = 30_000_000  # bounds a search by its steps, so that every machine finds the same movement


def quality(sittings: Iterable[Sitting]) -> float | None:
    """Qf for pairs, or None where nothing is played or the field is too large."""
    played = [s for s in sittings if not s.sit_out]
    seats = {who: n for n, who in enumerate(dict.fromkeys(who for s in played for who in s.entrants))}
    if not 2 <= len(seats) <= MOST_PAIRS:
        return None
    users: dict[tuple[int, int], list[int]] = {}
    for number, sitting in enumerate(played):
        for board in sitting.boards:
            users.setdefault((sitting.session, board), []).append(number)
    # Boards that travel together are one set. Where sets differ in size, each counts by its boards.
    sets = Counter(map(tuple, users.values()))
    unit = int(np.gcd.reduce(list(sets.values()))) if sets else 1
    columns = [group for group, boards in sets.items() for _ in range(boards // unit)]
    rows = [(seats[played[n].ns[0]], seats[played[n].ew[0]], c) for c, group in enumerate(columns) for n in group]
    return _qf(_comparisons(np.array(rows, np.int64))[1]) if rows else None


def layout_quality(places: Sequence[Place]) -> float:
    return _qf(_comparisons(_rows(places))[1])


def balanced(places: Sequence[Place], locked: Collection[int] = (), keep_first_round: bool = False) -> list[Place]:
    """The places with directions chosen by tabu search. The seats in `locked` keep theirs."""
    rows = _rows(places)
    north, east, column = rows.T
    ways, sums = _comparisons(rows)
    pull = sums @ ways
    constant = 4 * np.bincount(column)[column] - 4
    held = [p.ns[0] in locked or p.ew[0] in locked or (keep_first_round and p.round == 0) for p in places]
    steps = min(max(400, len(places)), _WORK // ways.size)
    free_at = np.where(held, steps, 0)
    sign = np.ones(len(places), np.int64)
    best, cost, least = sign.copy(), 0, 0
    floor = (_least_squares(sums) - int((sums**2).sum()) // 2) // 4
    chance = random.Random(0)
    for step in range(steps):
        if least <= floor:
            break
        # A quarter of what switching each table would add to the sum of squares.
        change = constant - sign * (pull[north, column] - pull[east, column]) - 2 * sums[north, east]
        pick = int(np.where(free_at <= step, change, 1 << 60).argmin())
        if free_at[pick] > step:
            continue
        _switch(ways, sums, pull, *rows[pick])
        sign[pick] *= -1
        cost += int(change[pick])
        free_at[pick] = step + 3 + int(chance.random() * 8)
        if cost < least:
            best, least = sign.copy(), cost
    return [place if way > 0 else place.switched() for place, way in zip(places, best.tolist(), strict=True)]


def _switch(ways: Ints, sums: Ints, pull: Ints, a: int, b: int, column: int) -> None:
    """Switch one table, keeping `sums` true and `pull` equal to `sums @ ways`."""
    shift = -2 * ways[a, column] * ways[:, column]
    shift[a] = shift[b] = 0
    pull += shift[:, None] * (ways[a] - ways[b])
    for seat, change in ((a, shift), (b, -shift)):
        sums[seat] += change
        sums[:, seat] += change
        ways[seat, column] *= -1
    pull[a], pull[b] = sums[a] @ ways, sums[b] @ ways
    pull[:, column] = sums @ ways[:, column]


def _rows(places: Sequence[Place]) -> Ints:
    return np.array([(place.ns[0], place.ew[0], place.board_set) for place in places], np.int64)


def _comparisons(rows: Ints) -> tuple[Ints, Ints]:
    """Each pair's direction on each set, and the sum for each two pairs."""
    north, east, column = rows.T
    ways = np.zeros((int(rows[:, :2].max()) + 1, int(column.max()) + 1), np.int64)
    ways[north, column], ways[east, column] = 1, -1
    sums = ways @ ways.T
    tables = np.bincount(column)[column]
    np.add.at(sums, (north, east), tables)
    np.add.at(sums, (east, north), tables)
    np.fill_diagonal(sums, 0)
    return ways, sums


def _least_squares(sums: Ints) -> int:
    couples = len(sums) * (len(sums) - 1) // 2
    level, over = divmod(int(sums.sum()) // 2, couples)
    return (couples - over) * level**2 + over * (level + 1) ** 2


def _qf(sums: Ints) -> float:
    squares = int((sums**2).sum()) // 2
    return 100 * _least_squares(sums) / squares if squares else 100.0
