"""Each entrant takes only its best prize, and the rest pass down. Ties share cash, and are broken for anything else."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple

from topboard.scoring.prizes.flow import Flow
from topboard.scoring.prizes.pools import Claim, pools


class Contender(NamedTuple):
    id: str
    level: int  # the place on score alone
    rank: int  # and after the tie-breaks


class Prize(NamedTuple):
    ranking: Hashable
    value: int
    indivisible: bool = False


@dataclass(frozen=True, slots=True)
class Award:
    """The winners share these prizes equally. A prize is known by its position among those listed."""

    prizes: tuple[int, ...]
    winners: frozenset[str]
    each: Fraction
    by_lot: bool = False


Rankings = Mapping[Hashable, Sequence[Contender]]
_Worth = tuple[Fraction | int, int]  # the value, and at equal value the one listed first
_NOTHING: _Worth = (-1, 0)


def award(prizes: Sequence[Prize], rankings: Rankings, lot: str) -> list[Award]:
    """A prize that is in no award found nobody left to take it. `lot` is any text, and fixes the drawing of lots."""
    used = {prize.ranking for prize in prizes}
    drawn = {name: sorted(rankings[name], key=lambda each: (each.rank, _ticket(lot, each.id))) for name in used}
    best_first = dict(sorted(enumerate(prizes), key=lambda each: -each[1].value))
    outright = _without_ties(best_first, drawn)
    taken: dict[str, Award] = {}
    cash = _cash(best_first, drawn, taken)
    for number, prize in best_first.items():
        if not prize.indivisible:
            continue
        worth, ranking = (prize.value, -number), drawn[prize.ranking]
        shares = {who: (each.each, -each.prizes[0]) for each in cash for who in each.winners}
        willing = (each for each in ranking if each.id not in taken and shares.get(each.id, _NOTHING) < worth)
        if not (tied := next(_levels(willing), None)):
            continue
        # Winning the tie-break must not cost an entrant a better prize.
        winner = min(tied, key=lambda each: outright.get(each.id, _NOTHING) > worth)
        drawn_against = {each.id for each in tied} | {who for who, won in taken.items() if won.by_lot}
        by_lot = any(each.rank == winner.rank and each != winner and each.id in drawn_against for each in ranking)
        taken[winner.id] = Award((number,), frozenset([winner.id]), Fraction(prize.value), by_lot)
        if winner.id in shares:
            cash = _cash(best_first, drawn, taken)
    return sorted([*taken.values(), *cash], key=lambda each: each.prizes)


def _ticket(lot: str, entrant: str) -> bytes:
    return sha256(ascii((lot, entrant)).encode()).digest()


def _levels(ranking: Iterator[Contender]) -> Iterator[list[Contender]]:
    return (list(tied) for _, tied in groupby(ranking, lambda each: each.level))


def _without_ties(prizes: Mapping[int, Prize], rankings: Rankings) -> dict[str, _Worth]:
    """What each would take if every tie were broken."""
    won: dict[str, _Worth] = {}
    for number, prize in prizes.items():
        if winner := next((each for each in rankings[prize.ranking] if each.id not in won), None):
            won[winner.id] = prize.value, -number
    return won


def _cash(prizes: Mapping[int, Prize], rankings: Rankings, left_out: Collection[str]) -> list[Award]:
    settled: list[Award] = []
    left, out = {number: prize for number, prize in prizes.items() if not prize.indivisible}, set(left_out)
    while True:
        found = list(pools(_claims(left, rankings, out)))
        one_each = Flow(lambda _: 1)
        if not any(one_each.add(1, claim.entrants) for pool in found for claim in pool):
            return [*settled, *map(_shared, found)]
        # Some have left a tie for a better share, so it has a prize too many, which passes down.
        best = max(map(_shared, found), key=lambda each: (each.each, -each.prizes[0]))
        settled.append(best)
        out |= best.winners
        left = {number: prize for number, prize in left.items() if number not in best.prizes}


def _claims(prizes: Mapping[int, Prize], rankings: Rankings, left_out: Collection[str]) -> list[Claim]:
    """A prize goes to the best tied group that can take it, while no group has more prizes than members."""

    def groups(ranking: Sequence[Contender]) -> Iterator[frozenset[str]]:
        for tied in _levels(each for each in ranking if each.id not in left_out):
            yield frozenset(each.id for each in tied)

    levels = {name: groups(rankings[name]) for name in {prize.ranking for prize in prizes.values()}}
    in_line = {name: next(waiting, None) for name, waiting in levels.items()}
    one_each, claims = Flow(lambda _: 1), []
    for number, (name, value, _) in prizes.items():
        while tied := in_line[name]:
            if not one_each.add(1, tied):
                claims.append(Claim(number, value, tied))
                break
            in_line[name] = next(levels[name], None)
    return claims


def _shared(pool: Sequence[Claim]) -> Award:
    winners = frozenset[str]().union(*{claim.entrants for claim in pool})
    each = Fraction(sum(claim.amount for claim in pool), len(winners))
    return Award(tuple(sorted(claim.prize for claim in pool)), winners, each)
