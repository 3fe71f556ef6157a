"""Sharing cash among tied entrants.

Those who are tied put their prizes together and share equally. Where the ties of several lists overlap, any who would
get more from the prizes that only they can claim keep those to themselves.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from topboard.scoring.prizes.flow import Flow


@dataclass(frozen=True, slots=True)
class Claim:
    """A cash prize, and those who are level for it."""

    prize: int
    amount: int
    entrants: frozenset[str]


def pools(claims: Sequence[Claim]) -> Iterator[list[Claim]]:
    """The entrants of each pool share its prizes equally, and nobody is in two."""
    waiting = _connected(claims)
    while waiting:
        pool = waiting.pop()
        if richer := _above_average(pool):
            own = [claim for claim in pool if claim.entrants <= richer]
            rest = [replace(claim, entrants=left) for claim in pool if (left := claim.entrants - richer)]
            waiting += _connected(own) + _connected(rest)
        else:
            yield pool


def _connected(claims: Sequence[Claim]) -> list[list[Claim]]:
    by_tie: dict[frozenset[str], list[Claim]] = defaultdict(list)
    for claim in claims:
        by_tie[claim.entrants].append(claim)
    groups: list[tuple[frozenset[str], list[Claim]]] = []
    for tied, own in by_tie.items():
        entrants, joined, apart = tied, own, []
        for others, theirs in groups:
            if others.isdisjoint(tied):
                apart.append((others, theirs))
            else:
                entrants, joined = entrants | others, theirs + joined
        groups = [*apart, (entrants, joined)]
    return [joined for _, joined in groups]


def _above_average(pool: Sequence[Claim]) -> set[str]:
    """Those who have more to themselves than an equal share of the whole would give them."""
    amounts: Counter[frozenset[str]] = Counter()
    for claim in pool:
        amounts[claim.entrants] += claim.amount
    if len(amounts) == 1:
        return set()
    # Entrants with the same claims count as one holder, since thousands may be level after the first board.
    alike: dict[tuple[bool, ...], list[str]] = defaultdict(list)
    everyone = frozenset[str]().union(*amounts)
    for who in everyone:
        alike[tuple(who in tied for tied in amounts)].append(who)
    holders, total = {group[0]: group for group in alike.values()}, amounts.total()
    flow = Flow(lambda holder: total * len(holders[holder]))
    full: set[str] = set()
    for tied, amount in amounts.items():
        full |= flow.add(amount * len(everyone), [holder for holder in holders if holder in tied])
    return {who for holder in full for who in holders[holder]}
