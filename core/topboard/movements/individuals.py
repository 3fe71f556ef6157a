"""Individuals. Players beyond what a schedule holds are rovers, who displace someone else each round."""

from topboard.movements.cyclic import shifted
from topboard.movements.layout import Layout, Place, check_size, rounds_among
from topboard.movements.starters import WHIST

_RAINBOWS = [4 * tables + over for tables in (5, 7, 11, 13) for over in range(4)]


def whist(players: int, rounds: int | None) -> Layout:
    """All partner all once and oppose all twice. Every table plays the same boards, so it can stop at any round."""
    check_size("An individual", players, range(8, 56), "players")
    tables = players // 4
    scheduled = min(players, 4 * tables + 1)
    size = scheduled - 1 + scheduled % 2
    rounds = rounds_among(f"An individual of {players} players", rounds, range(1, size + 1))
    places = []
    for r in range(rounds):
        seats = [[shifted(player, r, size) for player in table] for table in WHIST[scheduled]]
        resting = [r] if scheduled % 2 else []
        for table, rover in enumerate(range(scheduled, players)):
            resting.append(seats[table][0])
            seats[table][0] = rover
        places += [Place(r, table, (n, s), (e, w), r) for table, (n, s, e, w) in enumerate(seats)]
        places += _sit_outs(resting, r, tables, [r] * len(resting))
    return Layout(places, players, copies=tables)


def rainbow(players: int, rounds: int | None, rotate: bool) -> Layout:
    """North stays, South moves up one, East up two and West down two. With `rotate`, each partners North in turn."""
    check_size("A Rainbow", players, _RAINBOWS, "players")
    tables = players // 4
    rounds = rounds_among(f"A Rainbow of {tables} tables", rounds, range(1, tables + 1))
    places = []
    for r in range(rounds):
        rovers = {(3 * r + n) % tables: 4 * tables + n for n in range(players % 4)}
        for t in range(tables):
            north = rovers.get(t, t)
            others = [line * tables + (t - move * r) % tables for line, move in ((1, 1), (2, 2), (3, -2))]
            # At five tables a rover meets some players twice, so it keeps one partner for the round.
            turning = rotate and not (tables == 5 and t in rovers)
            for third in range(3 if turning else 1):
                south, east, west = others[third:] + others[:third]
                places.append(Place(r, t, (north, south), (east, west), (t + r) % tables, "", third, turning))
        places += _sit_outs(list(rovers), r, tables, [(t + r) % tables for t in rovers])
    return Layout(places, players)


def _sit_outs(players: list[int], r: int, tables: int, missed: list[int]) -> list[Place]:
    return [Place(r, tables + n, (player,), (), missed[n]) for n, player in enumerate(players)]
