"""A player's own page, and finding it. Member numbers are never in these."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from typing_extensions import TypedDict

from topboard.club.history import Outing
from topboard.club.link import percentages
from topboard.club.ratings import SETTLED_BOARDS
from topboard.club.records import Person
from topboard.club.state import Club
from topboard.model.handicap import HandicapFormula, PlayerHandicap, player_handicap
from topboard.model.names import searchable
from topboard.model.rules import Form
from topboard.views.club.audience import ClubAudience, PersonName
from topboard.views.club.events import EventName, event_name
from topboard.views.club.ladders import ROWS, LadderPlace, SeriesName, ladder_place, latest_first, series_name
from topboard.views.club.master_points import SeasonPoints, by_season

T = TypeVar("T")

RESULTS = 20  # to a page
_FOUND, _FORM, _PARTNERS, _SERIES = 20, 30, 10, 12


class FoundPlayer(PersonName):
    played: int


class FoundPlayers(TypedDict):
    players: list[FoundPlayer]
    more: bool


class PlayerResult(TypedDict):
    event: EventName
    form: Form
    method: str
    entrant: str
    team: str
    partners: list[PersonName]
    field: str | None
    rank: int
    shared: bool
    of: int
    score: float
    percent: float | None
    master_points: float


class PlayerResults(TypedDict):
    results: list[PlayerResult]  # newest first
    more: bool


class FormPoint(TypedDict):
    day: str
    percent: float
    rating: float  # afterwards


class Partnership(PersonName):
    played: int
    average: float | None


class PlayerRating(TypedDict):
    value: float
    boards: int
    provisional: bool


class PlayerLadder(LadderPlace):
    series: SeriesName
    of: int
    page: int  # of the ladder


class PlayerPage(PersonName, PlayerResults):
    played: int
    wins: int
    average: float | None
    best: float | None
    rating: PlayerRating | None
    handicap: PlayerHandicap | None  # if they were seated now
    formula: HandicapFormula
    form: list[FormPoint]  # oldest first
    partners: list[Partnership]
    ladders: list[PlayerLadder]
    season_starts: int
    master_points: list[SeasonPoints]


def called(club: Club, find: str) -> Iterator[Person]:
    """Those who have a word in their name that begins with each word of `find`."""
    return beginning_with(club.directory, find)


def beginning_with(directory: Iterable[tuple[T, list[str]]], find: str) -> Iterator[T]:
    wanted = search_words(find[:100])
    return (each for each, words in directory if all(any(w.startswith(start) for w in words) for start in wanted))


def search_words(name: str) -> list[str]:
    return searchable(name).replace("-", " ").split()


def find_players(audience: ClubAudience, find: str = "") -> FoundPlayers:
    return first_found(all_players(audience, find))


def all_players(audience: ClubAudience, find: str = "") -> Iterator[FoundPlayer]:
    """A member who has never played is nobody's business."""
    played = audience.club.history.by_person
    people = (each for each in called(audience.club, find) if each.id in played and audience.sees_person(each))
    return ({"id": each.id, "name": each.name, "played": len(played[each.id])} for each in people)


def first_found(players: Iterable[FoundPlayer]) -> FoundPlayers:
    found = list(islice(players, _FOUND + 1))
    return {"players": found[:_FOUND], "more": len(found) > _FOUND}


def player_results(audience: ClubAudience, person: str, page: int = 1) -> PlayerResults:
    who = audience.player(person).id
    outings, start = audience.club.history.by_person.get(who, [])[::-1], (max(page, 1) - 1) * RESULTS
    return {
        "results": [player_result(audience, who, each) for each in outings[start : start + RESULTS]],
        "more": len(outings) > start + RESULTS,
    }


def player_page(audience: ClubAudience, person: str) -> PlayerPage:
    club, who = audience.club, audience.player(person)
    outings, settings = club.history.by_person.get(who.id, []), club.records.settings
    scores, rating = percentages(club, who.id), club.history.ratings.get(who.id)
    rated = [each for each in outings if each.ratings][-_FORM:]
    return {
        "id": who.id,
        "name": who.name,
        **player_results(audience, who.id),
        "played": len(outings),
        "wins": sum(each.placing.rank == 1 for each in outings),
        "average": _mean(scores),
        "best": max(scores, default=None),
        "rating": None
        if rating is None
        else {"value": round(rating.value, 2), "boards": rating.boards, "provisional": rating.boards < SETTLED_BOARDS},
        "handicap": player_handicap(settings.handicaps, who.name, scores) if scores else None,
        "formula": settings.handicaps,
        "form": [
            {
                "day": each.event.day.isoformat(),
                "percent": each.placing.percent or 0.0,
                "rating": round(each.ratings[each.people.index(who.id)], 2),
            }
            for each in rated
        ],
        "partners": _partners(audience, who.id, outings),
        "ladders": list(_ladders(audience, who.id)),
        "season_starts": settings.season_starts,
        "master_points": by_season(outings, settings.season_starts),
    }


def partnerships(who: str, outings: Sequence[Outing]) -> dict[str, list[Outing]]:
    """The commonest first, and of those the latest."""
    together: dict[str, list[Outing]] = defaultdict(list)
    for each in reversed(outings):
        if partner := each.partner_of(who):
            together[partner].append(each)
    return dict(sorted(together.items(), key=lambda each: -len(each[1])))


def _partners(audience: ClubAudience, who: str, outings: Sequence[Outing]) -> list[Partnership]:
    return [
        {
            **audience.name(partner),
            "played": len(own),
            "average": _mean([each.placing.percent for each in own if each.placing.percent is not None]),
        }
        for partner, own in islice(partnerships(who, outings).items(), _PARTNERS)
    ]


def _ladders(audience: ClubAudience, who: str) -> Iterator[PlayerLadder]:
    for series in latest_first(audience)[:_SERIES]:
        ladder = audience.club.ladder(series)
        for rung in ladder.by_person.get(who, [])[:3]:
            page = (rung.line - 1) // ROWS + 1
            yield {**ladder_place(audience, rung), "series": series_name(series), "of": ladder.ranked, "page": page}


def player_result(audience: ClubAudience, who: str, outing: Outing) -> PlayerResult:
    event, placing = outing.event, outing.placing
    return {
        "event": event_name(event),
        "form": event.form,
        "method": event.method,
        "entrant": placing.entrant,
        "team": placing.team,
        "partners": audience.names(outing, without=who),
        "field": placing.field,
        "rank": placing.rank,
        "shared": placing.shared,
        "of": sum(each.field == placing.field for each in event.placings),
        "score": placing.score,
        "percent": placing.percent,
        "master_points": placing.master_points,
    }


def _mean(values: Sequence[float]) -> float | None:
    return round(sum(values) / len(values), 2) if values else None
