"""A later session's seats, given out so that as many opponents as possible are new.

The usual crossover comes first: those who sat the same way in different sections now meet. Where that leaves
rematches, two entrants at a time change places for as long as it helps. Whole numbers and fixed seeds make every
machine give the same seating.
"""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from topboard.model.record import number_order
from topboard.model.sitting import Sitting, with_seats_taken

_SIT_OUT = ""  # as an opponent, so that a second sit-out counts as a rematch
_SIT_OUT_WEIGHT = 3
_MOST_SEARCHED = 600  # entrants: a step costs their square, and a larger field has sections enough to cross
_MOST_SHUFFLED = 120
_SHUFFLES = 8

Seats = dict[str, str]  # for each entrant of the plain seating, who takes its seats
Meetings = Counter[tuple[str, str]]


def crossed_over(sittings: Sequence[Sitting], earlier: Sequence[Sitting], stationary: Collection[str]) -> list[Sitting]:
    """The same movement, with the entrants in other seats. The `stationary` keep theirs."""
    met, meeting, order = _meetings(earlier), _meetings(sittings), _in_order(earlier)
    tried = list(_starts(sittings, earlier, stationary))
    if tried and len(tried[0]) <= _MOST_SEARCHED:
        tried = [_improved(seats, met, meeting) for seats in tried]

    def cost(seats: Seats) -> tuple[int, int]:
        again = sum(count * met[_both(seats.get(a, a), seats.get(b, b))] for (a, b), count in meeting.items())
        return again, len(order & _in_order(with_seats_taken(sittings, seats))) if again else 0

    return with_seats_taken(sittings, min(tried, key=cost, default={}))


def repeats_a_session(sittings: Sequence[Sitting], earlier: Sequence[Sitting]) -> bool:
    """Whether most meetings have been before, in the same round of their session."""
    order = _in_order(sittings)
    return 2 * len(order & _in_order(earlier)) > len(order)


def _both(a: str, b: str) -> tuple[str, str]:
    return (a, b) if a < b else (b, a)


def _meetings(sittings: Iterable[Sitting]) -> Meetings:
    found: Meetings = Counter()
    for s in sittings:
        if s.sit_out:
            found.update({(_SIT_OUT, who): _SIT_OUT_WEIGHT for who in s.entrants})
        else:
            found.update(combinations(sorted(s.entrants), 2))
    return found


def _in_order(sittings: Sequence[Sitting]) -> set[tuple[int, frozenset[str]]]:
    """Each meeting with its round, counted from its session's first."""
    first = {s.session: s.round for s in sorted(sittings, key=lambda s: -s.round)}
    return {(s.round - first[s.session], frozenset(s.entrants)) for s in sittings if not s.sit_out}


def _first_seats(sittings: Iterable[Sitting]) -> dict[str, tuple[bool, tuple[str | int, ...], int]]:
    """Whether each entrant starts its latest session East-West, and its section and table there."""
    return {
        who: (who in s.ew, number_order(s.section), s.table)
        for s in sorted(sittings, key=lambda s: (s.session, -s.round))
        for who in s.entrants
    }


def _starts(sittings: Sequence[Sitting], earlier: Sequence[Sitting], stationary: Collection[str]) -> Iterator[Seats]:
    now, then = _first_seats(sittings), _first_seats(earlier)
    seats = sorted(now.keys() - stationary, key=lambda who: (now[who][1], now[who], number_order(who)))
    if not seats:
        return
    # Every North-South line and then every East-West line, filling one section after another.
    lines = sorted(seats, key=lambda who: then.get(who, now[who]))
    line = len(seats) // (2 * len({section for _, section, _ in now.values()}))
    for turn in dict.fromkeys((0, line, 3 * line % len(seats))):  # a third session needs other lines to meet
        yield dict(zip(seats, lines[turn:] + lines[:turn], strict=True))
    for seed in range(_SHUFFLES if len(seats) <= _MOST_SHUFFLED else 0):
        chance = random.Random(seed)
        lots = {who: chance.random() for who in seats}
        yield dict(zip(seats, sorted(seats, key=lots.__getitem__), strict=True))


def _improved(seats: Seats, met: Meetings, meeting: Meetings) -> Seats:
    """Makes the exchange that saves the most rematches, until none saves any."""
    free = len(seats)
    names = list(dict.fromkeys([*seats, *(who for both in meeting for who in both)]))  # those who stay come last
    index = {who: at for at, who in enumerate(names)}
    before, opposed = _matrix(met, index), _matrix(meeting, index)
    sitter = np.array([index[seats.get(who, who)] for who in names])
    rematches = opposed @ before[sitter]  # by seat, and by who might sit there
    while True:
        moved = rematches[:free][:, sitter[:free]]
        staying = moved.diagonal()
        mutual = opposed[:free, :free] * before[np.ix_(sitter[:free], sitter[:free])]
        change = moved + moved.T - staying - staying[:, None] + 2 * mutual
        a, b = divmod(int(change.argmin()), free)
        if change[a, b] >= 0:
            return {seat: names[who] for seat, who in zip(seats, sitter.tolist(), strict=False)}
        rematches += np.outer(opposed[a] - opposed[b], before[sitter[b]] - before[sitter[a]])
        sitter[[a, b]] = sitter[[b, a]]


def _matrix(meetings: Meetings, index: dict[str, int]) -> NDArray[np.int32]:
    matrix = np.zeros((len(index), len(index)), np.int32)
    for (a, b), count in meetings.items():
        if a in index and b in index:
            matrix[index[a], index[b]] = matrix[index[b], index[a]] = count
    return matrix
