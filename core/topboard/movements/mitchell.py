"""Mitchells: North-South stay, East-West move up and boards move down. North-South have the low numbers."""

from collections.abc import Callable, Collection, Sequence

from topboard.movements.balance import balanced, layout_quality
from topboard.movements.layout import Layout, Place, check_size, rounds_among

TABLES = range(3, 31)
_WORTH_IT = 1.0  # points of Qf that odd tables must gain over switching whole rounds, which is easier to call


def mitchell(tables: int, rounds: int | None) -> Layout:
    """With even tables, the complete movement shares and relays; a shorter one skips instead."""
    check_size("A Mitchell", tables, TABLES)
    rounds = rounds_among(f"A Mitchell of {tables} tables", rounds, range(1, tables + 1))
    even, half = tables % 2 == 0, tables // 2
    if even and rounds == tables:
        places = _places(tables, rounds, None, lambda t, r: (t + r + (t >= half)) % tables)
        return Layout(places, 2 * tables, phantom=tables - 1)  # with nobody at the last table, nothing is shared
    return Layout(_places(tables, rounds, half if even else None, lambda t, r: (t + r) % tables), 2 * tables)


def web(tables: int, rounds: int | None) -> Layout:
    """Everyone plays every board: each half of the room has a copy, and they circulate in opposite orders.

    With odd tables a third copy serves the first tables, one for each round, and the web is of the rest.
    """
    check_size("A web Mitchell", tables, range(4, 31))
    odd = tables % 2
    possible = range(-(-tables // 3) | 1, tables, 2) if odd else range(tables // 2, tables)
    usual = next((n for n in (9, 13) if n in possible), min(possible[-1], 15))
    sets = rounds_among(f"A web Mitchell of {tables} tables", rounds, possible, usual)
    turn = (tables + odd * sets) // 2

    def board_set(t: int, r: int) -> int:
        return (t + r if t < turn else tables - 2 - t - r) % sets

    return Layout(_places(tables, sets, None if sets % 2 else sets // 2, board_set), 2 * tables, copies=2 + odd)


def hesitation(tables: int, rounds: int | None) -> Layout:
    """One round more than tables: moving pairs play East-West at the last table, and then North-South there."""
    check_size("A hesitation Mitchell", tables, TABLES)
    sets = tables + 1
    rounds = rounds_among(f"A hesitation Mitchell of {tables} tables", rounds, range(1, sets + 1))

    def mover(position: int, r: int) -> int:
        return tables - 1 + (position + 1 - r) % sets

    places = []
    for r in range(rounds):
        for t in range(tables):
            ns = t if t < tables - 1 else mover(tables, r)
            relayed = 0 if t < tables // 2 else 2 - tables % 2
            places.append(Place(r, t, (ns,), (mover(t, r),), (t + r + relayed) % sets))
    return Layout(places, 2 * tables, phantom=0)


def arrow_switched(places: Sequence[Place], locked: Collection[int]) -> list[Place]:
    """Switch the last rounds for one winner, or single tables where that balances clearly better."""
    rounds = places[-1].round + 1

    def last(count: int) -> list[Place]:
        free = (p.round >= rounds - count and p.ns[0] not in locked and p.ew[0] not in locked for p in places)
        return [p.switched() if switch else p for p, switch in zip(places, free, strict=True)]

    whole = max((last(count) for count in range(min(rounds, rounds // 4 + 2))), key=layout_quality)
    searched = balanced(whole, locked, keep_first_round=True)
    return searched if layout_quality(searched) >= layout_quality(whole) + _WORTH_IT else whole


def _places(tables: int, rounds: int, skip_after: int | None, board_set: Callable[[int, int], int]) -> list[Place]:
    moved = [r + (skip_after is not None and r >= skip_after) for r in range(rounds)]
    return [
        Place(r, t, (t,), (tables + (t - moved[r]) % tables,), board_set(t, r))
        for r in range(rounds)
        for t in range(tables)
    ]
