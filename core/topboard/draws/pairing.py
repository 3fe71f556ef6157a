"""The pairing step of a Monrad draw: the first legal pairing in ranking order."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from topboard.draws.matching import Matching


@dataclass(frozen=True, slots=True)
class Pairing:
    tables: list[tuple[str, str]]  # from the top down, the better placed first
    bye: str | None
    rematches: list[tuple[str, str]]  # empty whenever a draw without any exists


def pair_off(ranking: Sequence[str], met: Mapping[str, Collection[str]], byes: Mapping[str, int]) -> Pairing:
    """The leader meets the best-placed entrant it has not met, provided that the rest can still be paired.

    If rematches cannot be avoided there are as few as possible, as low in the field as possible.
    """
    # Dirac's theorem: a field can be paired if each may meet half of it. So only the last few need a search.
    safe = 2 * (max(map(len, met.values()), default=0) + 1)
    waiting = list(reversed(ranking))
    bye = None
    if len(waiting) > safe and len(waiting) % 2:
        bye = min(waiting, key=lambda entrant: byes.get(entrant, 0))
        waiting.remove(bye)
    tables = []
    while len(waiting) >= safe + 2:
        leader, below = waiting.pop(), -1
        barred = met.get(leader, ())
        while waiting[below] in barred:
            below -= 1
        tables.append((leader, waiting.pop(below)))
    rest = _search(waiting[::-1], met, byes)
    return Pairing(tables + rest.tables, rest.bye if bye is None else bye, rest.rematches)


def _search(ranking: Sequence[str], met: Mapping[str, Collection[str]], byes: Mapping[str, int]) -> Pairing:
    """Each choice is taken only if a perfect matching of the rest survives it."""
    barred = barred_places(ranking, met)
    bye, matching = _choose_bye(barred, [byes.get(entrant, 0) for entrant in ranking])

    matching.leave_out_the_lowest()
    stranded = matching.unpaired()
    matching.among = [u for u in matching.among if u not in stranded]
    rematches = list(zip(stranded[::2], stranded[1::2], strict=True))
    tables = list(rematches)
    while matching.among:
        leader, rest = matching.among[0], islice(matching.among, 1, None)
        tables.append((leader, next(v for v in rest if v not in barred[leader] and matching.take(leader, v))))
    return Pairing(
        [(ranking[u], ranking[v]) for u, v in sorted(tables)],
        None if bye is None else ranking[bye],
        [(ranking[u], ranking[v]) for u, v in rematches],
    )


def barred_places(ranking: Sequence[str], met: Mapping[str, Collection[str]]) -> list[set[int]]:
    place = {entrant: index for index, entrant in enumerate(ranking)}
    return [{place[other] for other in met.get(entrant, ()) if other in place} for entrant in ranking]


def _choose_bye(barred: list[set[int]], byes: list[int]) -> tuple[int | None, Matching]:
    """The lowest-placed of those with the fewest byes whose absence leaves the fewest rematches."""
    everyone = range(len(barred))
    if len(barred) % 2 == 0:
        return None, Matching(barred, everyone)
    fewest = min(byes)
    tried = []
    for bye in reversed(everyone):
        if byes[bye] == fewest:
            matching = Matching(barred, [u for u in everyone if u != bye])
            if not matching.unpaired():
                return bye, matching
            tried.append((bye, matching))
    return min(tried, key=lambda choice: len(choice[1].unpaired()))
