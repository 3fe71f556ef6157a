"""Three teams that play each other, so that an odd field needs no bye.

Each team's North-South pair stays while East-West move. A team's two pairs are never in the same match at once, so
each of the three matches needs boards of its own.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from topboard.draws.matching import Matching
from topboard.draws.pairing import barred_places
from topboard.draws.tables import match_label
from topboard.model.sitting import Sitting


def choose_triangle(ranking: Sequence[str], met: Mapping[str, Collection[str]], had_one: Collection[str]) -> list[str]:
    """The lowest three that have been in none, have not met, and leave a draw without a rematch. Empty if none do."""
    barred = barred_places(ranking, met)
    due = [place for place in reversed(range(len(ranking))) if ranking[place] not in had_one]
    if len(Matching(barred, range(len(ranking))).unpaired()) > 1:
        return []  # a triangle and a draw for the rest would pair all but one
    for highest, third in enumerate(due):
        for first, second in combinations(due[:highest], 2):
            three = {first, second, third}
            if not any(barred[place] & three for place in three):
                rest = [place for place in range(len(ranking)) if place not in three]
                if not Matching(barred, rest).unpaired():
                    return [ranking[place] for place in sorted(three)]
    return []


def first_halves(teams: Sequence[str], like: Sitting, boards: Sequence[tuple[int, ...]]) -> list[Sitting]:
    """Each team is at home to the next, from `like`'s table on."""
    return [
        replace(
            like,
            table=like.table + n,
            ns=(home,),
            ew=(away,),
            boards=boards[n],
            match=match_label(like.round, home, away),
        )
        for n, (home, away) in enumerate(zip(teams, [*teams[1:], teams[0]], strict=True))
    ]


def second_halves(begun: Sequence[Sitting], round_number: int, segment: int, first_table: int) -> list[Sitting]:
    """The same matches and boards the other way round, with each North-South pair in the same order of tables."""
    hosts = list(dict.fromkeys([s.ns for s in begun] + [s.ew for s in begun]))
    return [
        replace(s, round=round_number, segment=segment, table=first_table + hosts.index(s.ew), ns=s.ew, ew=s.ns)
        for s in begun
    ]


def half_played(sittings: Iterable[Sitting], round_number: int) -> list[Sitting]:
    """The sittings of a round whose match has had no other table yet."""
    playing = [sitting for sitting in sittings if sitting.match and not sitting.sit_out]
    tables = Counter(sitting.match for sitting in playing)
    return [sitting for sitting in playing if sitting.round == round_number and tables[sitting.match] == 1]
