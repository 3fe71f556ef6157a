"""Howells and barometers: one winner, and every pair may meet every other. The last pair stays at table 1."""

import random
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np

from topboard.movements.cyclic import howell_places, listed_places
from topboard.movements.layout import Layout, Place, check_size, rounds_among
from topboard.movements.mitchell import mitchell
from topboard.movements.starters import HOWELL, IRREGULAR_HOWELL


def howell(tables: int, rounds: int | None) -> Layout:
    """A reduced Howell has a moving pair for each round; the rest are stationary, and never meet each other."""
    check_size("A Howell", tables, range(2, 14))
    rounds = rounds_among(f"A Howell of {tables} tables", rounds, range(max(tables, 3), 2 * tables))
    if rounds == tables:
        return replace(mitchell(tables, rounds), anchor=0)  # reduced so far, it is a Mitchell
    if (tables, rounds) in IRREGULAR_HOWELL:
        places = listed_places(IRREGULAR_HOWELL[tables, rounds], tables)
    else:
        places = _three_tables() if (tables, rounds) == (3, 5) else howell_places(HOWELL[tables, rounds], rounds)
    return Layout(places, 2 * tables, anchor=2 * tables - 1)


def barometer(tables: int, rounds: int | None) -> Layout:
    check_size("A barometer", tables, range(2, 101))
    size = 2 * tables - 1
    rounds = rounds_among(f"A barometer of {tables} tables", rounds, range(1, size + 1))
    if (tables, size) in HOWELL:  # the tables that play a Howell's first set, all at once, balance as it does
        first = [(ns if ns == size else (ns - s) % size, (ew - s) % size, 0) for ns, ew, s in HOWELL[tables, size]]
    else:
        ways = _level_directions(tables)
        first = [(size, 0, 0), *((x, size - x, 0) if ways[x - 1] > 0 else (size - x, x, 0) for x in range(1, tables))]
    return Layout(howell_places(tuple(first), size)[: rounds * tables], 2 * tables, copies=tables, anchor=size)


def _three_tables() -> list[Place]:
    """Six pairs cannot all meet without sharing. Those who miss each other in four rounds share the fifth's boards."""
    places = howell_places(HOWELL[3, 4], 4)
    met = {frozenset(place.ns + place.ew) for place in places}
    left = [couple for couple in combinations(range(5, -1, -1), 2) if frozenset(couple) not in met]
    return places + [Place(4, table, (ns,), (ew,), 4) for table, (ns, ew) in enumerate(left)]


@cache
def _level_directions(tables: int) -> tuple[int, ...]:
    """Which of pairs x and -x sits North-South, so that the round resembles its own shifts as little as may be."""
    chance = random.Random(0)
    ways = np.array([1 if chance.random() < 0.5 else -1 for _ in range(tables - 1)])
    flips = 1 - 2 * np.eye(tables - 1, dtype=np.int64)
    free_at = np.zeros(tables - 1, np.int64)
    best, least = ways, np.inf
    for step in range(100):
        near = ways * flips
        whole = np.hstack([-np.ones((len(near), 1)), near, -near[:, ::-1]])
        likeness = np.rint(np.fft.irfft(abs(np.fft.rfft(whole)) ** 2, 2 * tables - 1))
        costs = np.where(free_at <= step, (likeness**2).sum(axis=1), np.inf)
        pick = int(costs.argmin())
        ways, free_at[pick] = near[pick], step + 3 + int(chance.random() * 6)
        if costs[pick] < least:
            best, least = ways, costs[pick]
    return tuple(int(way) for way in best)
