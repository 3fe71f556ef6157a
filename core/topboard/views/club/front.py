"""A club's front page, and its settings."""

from collections.abc import Iterable
from datetime import date
from itertools import islice
from typing import TypeVar

from typing_extensions import TypedDict

from topboard.club.records import Series, Settings
from topboard.views.club.audience import ClubAudience
from topboard.views.club.events import ClubEvent, club_event
from topboard.views.club.ladders import LadderPlace, SeriesName, ladder_place, latest_first, series_name

T = TypeVar("T")

_MOST_TONIGHT, _COMING, _LATEST, _LADDERS, _LEADERS = 30, 3, 5, 4, 5


class LadderLeaders(SeriesName):
    events: int
    leaders: list[LadderPlace]


class FrontPage(TypedDict):
    id: str
    name: str
    tonight: list[ClubEvent]
    coming: list[ClubEvent]  # the next first
    latest: list[ClubEvent]
    ladders: list[LadderLeaders]
    series: int
    has_players: bool
    has_master_points: bool


def front_page(audience: ClubAudience, today: str = "") -> FrontPage:
    club, day = audience.club, audience.today(today)
    tonight = [each for each in audience.tonight(day) if audience.sees_event(each)]
    # An event is often set up some days ahead under that day's date. It is still to come until a later one begins.
    played = (each.day for each in club.newest_first if each.progress != "waiting" and audience.sees_event(each))
    last_played = next(played, date.min)
    waiting = (each for each in reversed(club.unfinished) if each.progress == "waiting" and each not in tonight)
    coming = (each for each in waiting if each.day > min(day, last_played))
    begun = (each for each in club.newest_first if each.progress != "waiting" and each not in tonight)
    latest = (each for each in begun if audience.sees_event(each) and not club.records.filing(each.id).archived)
    series = on_front(((each.rules.first_day, each) for each in latest_first(audience)), day)
    return {
        "id": club.id,
        "name": club.records.settings.name,
        "tonight": [club_event(audience, each) for each in tonight[:_MOST_TONIGHT]],
        "coming": [club_event(audience, each) for each in islice(filter(audience.sees_event, coming), _COMING)],
        "latest": [club_event(audience, each) for each in islice(latest, _LATEST)],
        "ladders": [ladder_leaders(audience, each) for each in series],
        "series": len(club.records.series),
        "has_players": bool(club.history.by_person),
        "has_master_points": club.history.has_master_points,
    }


def on_front(series: Iterable[tuple[date | None, T]], today: date) -> list[T]:
    """Each comes with its first day. The first few that have begun are shown."""
    return list(islice((each for first_day, each in series if (first_day or date.min) <= today), _LADDERS))


def ladder_leaders(audience: ClubAudience, series: Series) -> LadderLeaders:
    ladder = audience.club.ladder(series)
    leaders = [ladder_place(audience, rung) for rung in ladder.rungs[:_LEADERS]]
    return {**series_name(series), "events": len(ladder.events), "leaders": leaders}


def club_settings(audience: ClubAudience) -> Settings:
    return audience.club.records.settings
