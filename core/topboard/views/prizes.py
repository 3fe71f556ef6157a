"""The prize list, with its winners."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import floor
from typing import Literal

from typing_extensions import TypedDict

from topboard.model.prize import MAIN_LIST, Prizes, hundredths
from topboard.scoring.prizes.awards import Award, Prize, Rankings, award
from topboard.views.indexes import Indexes
from topboard.views.policy import Audience
from topboard.views.prize_lists import ListedPrize, Obstacle, PrizeLists, places_of
from topboard.views.ranking import StandingsRow

_MOST_LOOKED_AT = 20  # of the lists that have no prizes, since a large field has hundreds


class PrizeView(TypedDict):
    list: str
    field: str | None
    place: int  # 1 for the list's first prize, which may have passed down to a lower rank
    value: float
    description: str
    indivisible: bool
    in_addition: bool
    minimum_entry: int


class PrizeAward(TypedDict):
    prizes: list[PrizeView]  # several where tied winners share them
    winners: list[StandingsRow]
    each: float  # rounded down to a hundredth
    by_lot: bool
    not_awarded: Obstacle | Literal["nobody_left"] | None


class PrizeList(TypedDict):
    prizes: Sequence[Prizes]
    lists: list[str]
    fields: dict[str, list[str]]  # of each list that has prizes, and of the first few
    awards: list[PrizeAward] | None  # null while the ranking is kept from the director
    paid: float  # in cash
    left_over: float  # cash that is not awarded, or is lost in rounding


def prize_list(audience: Audience) -> PrizeList:
    indexes, feed = audience.indexes, audience.feed
    lists, names = PrizeLists(indexes, feed), [MAIN_LIST, *indexes.lists.names]
    awards = None if feed.hidden else list(awards_by_step(lists, indexes).values())
    cash = [each for each in awards or () if not each["prizes"][0]["indivisible"]]
    paid = sum(hundredths(each["each"]) * len(each["winners"]) for each in cash)
    offered = sum(hundredths(prize["value"]) for each in cash for prize in each["prizes"])
    used = {*names[:_MOST_LOOKED_AT], *(prize.list for prize in lists.prizes())}
    return {
        "prizes": indexes.state.prizes,
        "lists": names,
        "fields": {name: [each for each in lists.ranking(name).fields if each] for name in names if name in used},
        "awards": awards,
        "paid": paid / 100,
        "left_over": (offered - paid) / 100,
    }


def awards_by_step(lists: PrizeLists, indexes: Indexes) -> dict[int, PrizeAward]:
    """From the first prize to the last. A prize's step counts from the last, and does not depend on any result."""
    prizes = list(lists.prizes())
    places = places_of(prizes)
    steps = {number: len(prizes) - at for at, number in enumerate(_order(prizes, places))}
    found: dict[int, PrizeAward] = {}
    left = set(steps)
    for won in _awards(prizes, lists, indexes.state.prize_lot):
        numbers = sorted(won.prizes, key=steps.__getitem__, reverse=True)
        left -= set(numbers)
        found[steps[numbers[0]]] = {
            "prizes": [_view(prizes[number], places[number]) for number in numbers],
            "winners": _winners(won, [prizes[number].list for number in numbers], lists),
            "each": floor(won.each) / 100,
            "by_lot": won.by_lot,
            "not_awarded": None,
        }
    for number in left:
        view, why = _view(prizes[number], places[number]), prizes[number].obstacle
        found[steps[number]] = {
            "prizes": [view],
            "winners": [],
            "each": 0,
            "by_lot": False,
            "not_awarded": why or "nobody_left",
        }
    return dict(sorted(found.items(), reverse=True))


def _order(prizes: Sequence[ListedPrize], places: Sequence[int]) -> list[int]:
    """List by list, the main one first. A trophy stays beside its place, or it would tell the winner early."""
    lists: dict[str, dict[str | None, list[int]]] = {MAIN_LIST: {}}
    for number, prize in enumerate(prizes):
        lists.setdefault(prize.list, {}).setdefault(prize.field, []).append(number)
    groups = (numbers for fields in lists.values() for numbers in fields.values())
    return [number for numbers in groups for number in sorted(numbers, key=places.__getitem__)]


def _awards(prizes: Sequence[ListedPrize], lists: PrizeLists, lot: str) -> Iterator[Award]:
    contests: dict[int | None, dict[int, ListedPrize]] = defaultdict(dict)
    for number, prize in enumerate(prizes):
        if not prize.obstacle:
            contests[prize.contest][number] = prize
    for contest in contests.values():
        numbers, listed = list(contest), contest.values()
        rankings: Rankings = {(p.list, p.field): lists.ranking(p.list).fields.get(p.field, []) for p in listed}
        offered = [Prize((p.list, p.field), hundredths(p.value), p.source.indivisible) for p in listed]
        for won in award(offered, rankings, lot):
            yield replace(won, prizes=tuple(numbers[at] for at in won.prizes))


def _winners(won: Award, names: Sequence[str], lists: PrizeLists) -> list[StandingsRow]:
    """Each with its place in the first of these lists that it is in."""
    rows: dict[str, StandingsRow] = {}
    for name in dict.fromkeys(names):
        rows |= {who: row for who, row in lists.ranking(name).rows.items() if who in won.winners and who not in rows}
    return list(rows.values())


def _view(prize: ListedPrize, place: int) -> PrizeView:
    source = prize.source
    return {
        "list": prize.list,
        "field": prize.field,
        "place": place,
        "value": prize.value,
        "description": source.description,
        "indivisible": source.indivisible,
        "in_addition": source.in_addition,
        "minimum_entry": source.minimum_entry,
    }
