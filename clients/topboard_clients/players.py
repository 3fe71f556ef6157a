"""Invented players of differing strength, and plausible results for them."""

import random
from collections.abc import Mapping, Sequence

from topboard.bridge.board import SEATS
from topboard.bridge.contract import GAME_LEVELS
from topboard.model.entrant import Entrant, Player
from topboard.model.result import Outcome

_GIVEN = "Ada Bo Cleo Dag Eir Finn Gro Hal Ida Jon Kai Liv Mo Nia Odd Pia Rolf Siv Tor Una Vera Åse".split()
_FAMILY = "Finesse Ruff Squeeze Trump Endplay Overtrick Singleton Dummy Slam Tenace Redouble Void Kløver Sparre".split()


def invented_entrants(count: int, players_each: int, seed: int) -> tuple[Entrant, ...]:
    rng = random.Random(seed)
    return tuple(
        Entrant(
            id=str(number),
            players=tuple(Player(name=f"{rng.choice(_GIVEN)} {rng.choice(_FAMILY)}") for _ in range(players_each)),
        )
        for number in range(1, count + 1)
    )


def invented_names(seed: int) -> list[str]:
    """All that there are, each once."""
    names = [f"{given} {family}" for given in _GIVEN for family in _FAMILY]
    random.Random(seed).shuffle(names)
    return names


def strength(side: Sequence[str], seed: int) -> float:
    """In tricks a board, around zero."""
    return sum(random.Random(f"{seed}/{who}").gauss(0, 0.25) for who in side) / len(side)


def play_board(
    board: int, ns: Sequence[str], ew: Sequence[str], seed: int, strengths: Mapping[str, float] | None = None
) -> Outcome:
    """Every table holds the same cards; the bidding and the play vary, and favour the stronger side.

    `strengths` are by entrant. Without them, each follows from the seed.
    """
    deal = random.Random(f"{seed}/board {board}")
    declarer = deal.choice(SEATS)
    strain = deal.choice(["NT", "NT", "S", "S", "S", "H", "H", "H", "D", "C"])
    par = deal.choice([7, 8, 8, 9, 9, 9, 10, 10, 10, 11, 12])

    table = random.Random(f"{seed}/{board}/{'+'.join(ns)}/{'+'.join(ew)}")
    if par == 7 and table.random() < 0.08:
        return Outcome(contract="PASS")
    if table.random() < 0.15:
        strain, par = ("S" if strain == "NT" else "NT"), par - 1
    north, east = (
        sum(strengths.get(who, 0) for who in side) / len(side) if strengths else strength(side, seed)
        for side in (ns, ew)
    )
    edge = (north - east) * (1 if declarer in "NS" else -1)
    tricks = min(13, max(3, round(table.gauss(par + edge, 0.75))))
    hoped, game = round(table.gauss(par, 0.7)) - 6, GAME_LEVELS[strain]
    level = 6 if hoped >= 6 else game if hoped >= game else max(1, hoped)
    doubled = table.random() < (0.25 if tricks < level + 5 else 0.02)
    lead = table.choice("CDHS") + table.choice("23456789TJQKA")
    return Outcome(contract=f"{level}{strain}{'X' * doubled}", declarer=declarer, tricks=tricks, lead=lead)
