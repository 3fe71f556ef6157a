"""The prizes one by one, each with the ranking that it goes by."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from topboard.model.prize import MAIN_LIST, MAX_PRIZES, Prizes
from topboard.scoring.prizes.awards import Contender
from topboard.scoring.standings import Standings
from topboard.scoring.tiebreaks.scorer import without_tiebreaks
from topboard.views.indexes import Indexes
from topboard.views.indexes.feed import Feed
from topboard.views.ranking import StandingsRow, standings_rows

_MOST_FIELDS = 8  # that can each be given the same prizes
_LARGEST_TIE = 200  # that is worked out, since the cost grows fast. Only a first few boards give more.

Obstacle = Literal["no_list", "no_field", "many_fields", "too_few", "large_tie"]


@dataclass(slots=True)
class Ranking:
    """One list. Every field is there, but only with those who have played."""

    rows: dict[str, StandingsRow] = field(default_factory=dict)
    fields: dict[str | None, list[Contender]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class ListedPrize:
    source: Prizes
    list: str  # as the event spells it
    field: str | None
    value: float
    contest: int | None  # an entrant takes one prize in each; None for all those that are not in addition
    obstacle: Obstacle | None


class PrizeLists:
    def __init__(self, indexes: Indexes, feed: Feed) -> None:
        self._indexes, self._feed = indexes, feed
        self._names = [MAIN_LIST, *indexes.lists.names]
        self._rankings: dict[str, Ranking] = {}

    def ranking(self, name: str) -> Ranking:
        if name not in self._rankings:
            self._rankings[name] = self._ranking(name)
        return self._rankings[name]

    def prizes(self) -> Iterator[ListedPrize]:
        """In the director's order."""
        spelt = {name.casefold(): name for name in self._names}
        for number, source in enumerate(self._indexes.state.prizes):
            name = source.list if source.list in self._names else spelt.get(source.list.casefold(), source.list)
            fields, obstacle = self._fields(source, name)
            for each in fields:
                for value in source.values:
                    yield ListedPrize(source, name, each, value, number if source.in_addition else None, obstacle)

    def _fields(self, source: Prizes, name: str) -> tuple[list[str | None], Obstacle | None]:
        if name not in self._names:
            return [source.field], "no_list"
        ranking = self.ranking(name)
        if source.field is not None and source.field not in ranking.fields:
            return [source.field], "no_field"
        fields = [*ranking.fields] if source.field is None and ranking.fields else [source.field]
        if len(fields) > _MOST_FIELDS:
            return [None], "many_fields"
        ties = Counter((each, who.level) for each in fields for who in ranking.fields.get(each, ()))
        if any(size > _LARGEST_TIE and level <= MAX_PRIZES for (_, level), size in ties.items()):
            return fields, "large_tie"
        return fields, "too_few" if len(ranking.rows) < source.minimum_entry else None

    @cached_property
    def _overall(self) -> tuple[Standings, Standings]:
        """With the tie-breaks, and without."""
        feed = self._feed
        return feed.standings(), without_tiebreaks(feed.scorer).standings(feed.limited(None))

    def _ranking(self, name: str) -> Ranking:
        broken, plain = self._overall
        if name != MAIN_LIST:
            lists, scorer = self._indexes.lists, self._feed.scorer
            broken = lists.standings(name, scorer, broken)
            plain = lists.standings(name, without_tiebreaks(scorer), plain)
        levels, ranking = dict(zip(plain.ids(), plain.ranks.tolist(), strict=True)), Ranking()
        for row in standings_rows(self._indexes.state, broken, name):
            contenders = ranking.fields.setdefault(row["field"], [])
            if row["boards"]:
                ranking.rows[row["id"]] = row
                contenders.append(Contender(row["id"], levels[row["id"]], row["rank"]))
        return ranking


def places_of(prizes: list[ListedPrize]) -> list[int]:
    """Which of its list's prizes each is: 1 for the most valuable."""
    counts: dict[int | None, Counter[tuple[str, str | None]]] = defaultdict(Counter)
    places = [0] * len(prizes)
    for number, prize in sorted(enumerate(prizes), key=lambda each: (bool(each[1].obstacle), -each[1].value)):
        counts[prize.contest][prize.list, prize.field] += 1
        places[number] = counts[prize.contest][prize.list, prize.field]
    return places
