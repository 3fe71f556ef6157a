"""Finds the first rounds from which Howells and whist schedules are developed, and writes movements/starters.py.

The searches are seeded and bounded by steps, so every run writes the same file. It takes a few minutes.
"""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, count, product
from pathlib import Path

import numpy as np

from topboard.movements.balance import balanced, layout_quality
from topboard.movements.cyclic import GRIDS, HowellStarter, WhistStarter, howell_places, listed_places, shifted

TARGET = Path(__file__).parent.parent / "core/topboard/movements/starters.py"
TABLES = range(2, 14)
IRREGULAR = [(4, 6), (5, 8)]  # tables and rounds whose cyclic Howells would share boards
Couple = tuple[int, int]


class OutOfStepsError(Exception):
    pass


class Steps:
    def __init__(self, left: int) -> None:
        self.left = left

    def take(self) -> None:
        self.left -= 1
        if self.left < 0:
            raise OutOfStepsError


def gap(a: int, b: int, size: int) -> int:
    return min((a - b) % size, (b - a) % size)


def couples(free: list[int], gaps: list[int], size: int, ways: list[int] | None, steps: Steps) -> list[Couple] | None:
    """Disjoint couples, one at each gap; with `ways`, each is a North-South and an East-West."""
    steps.take()
    if not gaps:
        return []
    for a in free:
        for b in ((a + gaps[0]) % size, (a - gaps[0]) % size):
            if b in free and (ways[a] > ways[b] if ways else a < b):
                rest = couples([x for x in free if x not in (a, b)], gaps[1:], size, ways, steps)
                if rest is not None:
                    return [(a, b), *rest]
    return None


def adders(groups: list[tuple[int, ...]], size: int, shared: int, steps: Steps) -> list[int] | None:
    """A shift for each table's moving pairs that seats them all once. `shared` shifts may repeat."""

    def extend(taken: int, used: list[int]) -> list[int] | None:
        steps.take()
        if len(used) == len(groups):
            return used
        for shift, mask in enumerate(masks[len(used)]):
            fits = not taken & mask and len(used) + 1 - len({*used, shift}) <= shared
            if fits and (found := extend(taken | mask, [*used, shift])):
                return found
        return None

    masks = [[sum(1 << (x + shift) % size for x in group) for shift in range(size)] for group in groups]
    return extend(0, [])


def level_directions(size: int, chance: random.Random) -> list[int]:
    """Directions on one set whose correlation with each of their shifts is as near -1 as parity allows."""
    source = np.random.default_rng(chance.getrandbits(32))
    while True:
        ways = source.permuted(np.tile([1] * (size // 2) + [-1] * (size // 2 + 1), (4000, 1)).astype(np.int8), axis=1)
        for shift in range(1, size // 2 + 1):
            ways = ways[abs((ways * np.roll(ways, shift, axis=1)).sum(axis=1) + 1) <= 2]
        if len(ways):
            return [int(way) for way in ways[0]]


def howell_starters(tables: int, rounds: int, shared: int, chance: random.Random) -> Iterator[HowellStarter]:
    complete = rounds == 2 * tables - 1
    for _ in range(2000):
        ways = level_directions(rounds, chance) if complete else None
        gaps = chance.sample(range(1, (rounds + 1) // 2), rounds - tables)
        moving = chance.sample(range(rounds), rounds)
        with suppress(OutOfStepsError):
            if (found := couples(moving, gaps, rounds, ways, Steps(3000))) is None:
                continue
            alone = [x for x in moving if not any(x in couple for couple in found)]
            if shifts := adders([*found, *((x,) for x in alone)], rounds, shared, Steps(3000)):
                sides = [*found, *((2 * tables - 1 - n, x) for n, x in enumerate(alone))]
                first = [
                    (a if a >= rounds else (a + shift) % rounds, (b + shift) % rounds, shift)
                    for (a, b), shift in zip(sides, shifts, strict=True)
                ]
                first.sort(key=lambda table: (table[0] < rounds, -table[0]))
                yield tuple((a, b, (board_set - first[0][2]) % rounds) for a, b, board_set in first)


def best_howell(tables: int, rounds: int) -> HowellStarter:
    """The best balanced of a few starters with the least sharing of boards."""
    chance = random.Random(f"howell {tables} {rounds}")
    tries = 1 if rounds == 2 * tables - 1 else 8
    for shared in count():
        if found := [s for _, s in zip(range(tries), howell_starters(tables, rounds, shared, chance), strict=False)]:
            break
    return max(found, key=lambda starter: layout_quality(balanced(howell_places(starter, rounds))))


def irregular_howell(tables: int, rounds: int) -> HowellStarter:
    """Every round in turn, by exact cover: each pair has each round and each set once. The best of a few is kept."""
    pairs, chance = 2 * tables, random.Random(f"irregular {tables} {rounds}")
    meetings = [(a, b) for a, b in combinations(range(pairs - 1, -1, -1), 2) if b < rounds]
    options = [(r, a, b, s) for r in range(rounds) for a, b in meetings for s in range(rounds)]

    def uses(r: int, a: int, b: int, s: int) -> list[tuple[str, int, int]]:
        return [("round", a, r), ("round", b, r), ("set", a, s), ("set", b, s), ("meet", a, b), ("copy", r, s)]

    def extend(alive: int, waiting: list[tuple[str, int, int]], steps: Steps) -> list[tuple[int, int, int, int]] | None:
        steps.take()
        if not waiting:
            return []
        choices = min([alive & users[need] for need in waiting], key=int.bit_count)
        while choices:
            n = choices.bit_length() - 1
            choices ^= 1 << n
            used, rest = uses(*options[n]), alive
            for need in used:
                rest &= ~users[need]
            if (more := extend(rest, [need for need in waiting if need not in used], steps)) is not None:
                return [options[n], *more]
        return None

    found: list[HowellStarter] = []
    while len(found) < 4:
        chance.shuffle(options)
        users: Counter[tuple[str, int, int]] = Counter()
        for n, option in enumerate(options):
            for need in uses(*option):
                users[need] |= 1 << n
        with suppress(OutOfStepsError):
            if chosen := extend((1 << len(options)) - 1, [n for n in users if n[0] in ("round", "set")], Steps(20_000)):
                chosen.sort(key=lambda option: (option[0], -option[1]))
                names = {option[3]: n for n, option in enumerate(chosen[::tables])}  # table 1 plays the sets in order
                found.append(tuple((a, b, names[s]) for _, a, b, s in chosen))
    return max(found, key=lambda whole: layout_quality(balanced(listed_places(whole, tables))))


def opponents(partners: list[Couple], size: int, steps: Steps) -> WhistStarter | None:
    """Put partnerships at tables so that each gap between opponents occurs twice. Options are bits of one number."""
    options = []
    for i, j in combinations(range(len(partners)), 2):
        gaps = Counter(gap(a, b, size) for a in partners[i] for b in partners[j] if size not in (a, b))
        if max(gaps.values()) <= 2:
            options.append((i, j, gaps))
    seats = [sum(1 << n for n, option in enumerate(options) if i in option[:2]) for i in range(len(partners))]
    over = [  # by gap and the uses that it has left: the options that need more
        [sum(1 << n for n, option in enumerate(options) if option[2][g] > left) for left in (0, 1)]
        for g in range(size // 2 + 1)
    ]

    def extend(alive: int, waiting: list[int], left: list[int]) -> list[int] | None:
        steps.take()
        if not waiting:
            return []
        choices = min([alive & seats[i] for i in waiting], key=int.bit_count)
        if choices and not all(alive & over[g][0] for g in range(1, len(left)) if left[g]):
            return None
        while choices:
            n = choices.bit_length() - 1
            choices ^= 1 << n
            i, j, gaps = options[n]
            dead, after = seats[i] | seats[j], left.copy()
            for g, uses in gaps.items():
                after[g] -= uses
                dead |= over[g][after[g]]
            if (rest := extend(alive & ~dead, [w for w in waiting if w not in (i, j)], after)) is not None:
                return [n, *rest]
        return None

    chosen = extend((1 << len(options)) - 1, list(range(len(partners))), [2] * (size // 2 + 1))
    if chosen is None:
        return None
    return tuple((*partners[options[n][0]], *partners[options[n][1]]) for n in sorted(chosen))


def field_whist(size: int) -> WhistStarter | None:
    """Where `size` is a prime, 9 or 49, a square root i of -1 seats x and -x against ix and -ix."""
    if side := GRIDS.get(size):
        turn = [x % side * side + -(x // side) % side for x in range(size)]
    elif all(size % n for n in range(2, size)):
        root = next(x for x in range(size) if x * x % size == size - 1)
        turn = [x * root % size for x in range(size)]
    else:
        return None
    tables = [(x, turn[turn[x]], turn[x], turn[turn[turn[x]]]) for x in range(1, size)]
    assert all(shifted(north, south, size) == 0 for north, south, _, _ in tables)
    return tuple(table for table in tables if table[0] == min(table))


def whist_in_fours(size: int) -> WhistStarter:
    """Fours that hold each gap once between them, each seated three ways, a third of the circle apart."""
    third = size // 3
    fours = []  # each with a bit for its players' places within a third, and one for each gap
    for places in combinations(range(1, third), 4):
        for lifts in product((0,), *[range(3)] * 3):
            four = [place + lift * third for place, lift in zip(places, lifts, strict=True)]
            bits = {*places, *(third + gap(a, b, size) for a, b in combinations(four, 2))}
            if len(bits) == 10:
                fours.append((sum(1 << bit for bit in bits), four))

    def extend(options: list[tuple[int, list[int]]], taken: int) -> list[list[int]] | None:
        lowest = next((1 << place for place in range(1, third) if not taken >> place & 1), 0)
        for mask, four in options:
            if mask & lowest and (rest := extend([o for o in options if not o[0] & mask], taken | mask)) is not None:
                return [four, *rest]
        return None if lowest else []

    tables = [(size, 0, third, 2 * third)]
    for a, *others in extend(fours, 0) or ():
        for turn in range(3):
            north, south, east, west = ((x + turn * third) % size for x in (a, *others[turn:], *others[:turn]))
            tables.append((north, south, east, west))
    return tuple(tables)


def whist(players: int) -> WhistStarter:
    size = players - 1 + players % 2
    if players % 2 and (direct := field_whist(size)):
        return direct
    if players == 52:  # beyond the general search
        return whist_in_fours(size)
    chance = random.Random(f"whist {players}")
    while True:
        with suppress(OutOfStepsError):
            gaps = chance.sample(range(1, size // 2 + 1), size // 2)
            partners = couples(chance.sample(range(1, size), size - 1), gaps, size, None, Steps(2000))
            fixed = [] if players % 2 else [(size, 0)]
            if partners and (found := opponents(fixed + partners, size, Steps(2_000_000))):
                return found


def main() -> None:
    lines = ['"""First rounds, written by scripts/find_starters.py."""', ""]
    lines += ["from topboard.movements.cyclic import GRIDS, HowellStarter, WhistStarter", "", "# fmt: off"]
    lines += ["HOWELL: dict[tuple[int, int], HowellStarter] = {  # by tables and rounds"]
    for tables in TABLES:
        for rounds in range(tables + 1, 2 * tables):
            if (tables, rounds) not in IRREGULAR:
                lines += entry((tables, rounds), best_howell(tables, rounds))
    lines += ["}", "IRREGULAR_HOWELL: dict[tuple[int, int], HowellStarter] = {  # every round in turn"]
    for shape in IRREGULAR:
        lines += entry(shape, irregular_howell(*shape))
    lines += ["}", "WHIST: dict[int, WhistStarter] = {  # by players"]
    for players in (4 * tables + over for tables in TABLES for over in (0, 1)):
        lines += entry(players, whist(players))
    TARGET.write_text("\n".join([*lines, "}", "# fmt: on", ""]))


def entry(key: object, starter: tuple[tuple[int, ...], ...]) -> list[str]:
    print(key, starter, flush=True)
    width = 7 if len(starter[0]) == 3 else 5
    rows = [", ".join(map(str, starter[n : n + width])) for n in range(0, len(starter), width)]
    return (f"    {key}: (" + ",\n        ".join(rows) + "),").split("\n")


if __name__ == "__main__":
    main()
