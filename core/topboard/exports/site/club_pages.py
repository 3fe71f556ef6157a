"""Every file of a club's site but the events' own pages. Each shows the whole of what a view gives a page at a time."""

from collections.abc import Callable, Iterator, Mapping
from datetime import date
from functools import partial
from itertools import count, groupby
from typing import Any

from topboard.exports.html import render
from topboard.exports.site.frame import Frame
from topboard.exports.site.paths import STYLE, ladder_path, player_path, points_path, season_path
from topboard.model.names import searchable
from topboard.views.club.audience import ClubAudience
from topboard.views.club.events import club_events
from topboard.views.club.front import front_page
from topboard.views.club.ladders import all_series, ladder_line, ladder_page
from topboard.views.club.master_points import points_table, season_of
from topboard.views.club.players import all_players, player_page, player_results

_MOST_EVENTS_ON_ONE_PAGE = 60  # beyond this, each season has its own

Pages = Iterator[tuple[str, bytes]]  # each with its path


def club_pages(audience: ClubAudience, frame: Frame) -> Pages:
    yield STYLE, render("site/site.css", frame.language)
    sections = {"home": _front, "events": _events, "series": _ladders, "players": _players, "points": _points}
    for tab, path in frame.tabs:
        yield from sections[tab](audience, frame, path)


def _front(audience: ClubAudience, frame: Frame, path: str) -> Pages:
    yield frame.page(path, "site/front.html", "home", front=front_page(audience))


def _events(audience: ClubAudience, frame: Frame, path: str) -> Pages:
    events, starts = _all("events", partial(club_events, audience)), audience.club.records.settings.season_starts
    by_season = groupby(events, lambda event: season_of(date.fromisoformat(event["day"]), starts))
    seasons = {year: list(own) for year, own in by_season} if len(events) > _MOST_EVENTS_ON_ONE_PAGE else {}

    def page(path: str, season: int | None) -> tuple[str, bytes]:
        months = groupby(events if season is None else seasons[season], lambda event: event["day"][:7])
        return frame.page(
            path, "site/events.html", "events", months=months, seasons=seasons, season=season, starts=starts
        )

    # An event that is set up for next season does not push this one's results aside.
    latest = max(seasons, key=lambda year: (year <= season_of(audience.server_day, starts), year), default=None)
    yield page(path, latest)
    for year in seasons:
        yield page(season_path(year), year)


def _ladders(audience: ClubAudience, frame: Frame, path: str) -> Pages:
    every = all_series(audience)["series"]
    yield frame.page(path, "site/ladders.html", "series", series=every)
    for series in (each["id"] for each in every):
        ladder, lines = ladder_page(audience, series), _all("lines", partial(ladder_page, audience, series))
        whole = [{**line, **ladder_line(audience, series, line["line"])} for line in lines]
        yield frame.page(ladder_path(series), "site/ladder.html", "series", ladder=ladder, lines=whole)


def _players(audience: ClubAudience, frame: Frame, path: str) -> Pages:
    players = list(all_players(audience))
    letters = [(letter, list(own)) for letter, own in groupby(players, lambda each: searchable(each["name"])[:1])]
    yield frame.page(path, "site/players.html", "players", letters=letters)
    for who in (each["id"] for each in players):
        player, results = player_page(audience, who), _all("results", partial(player_results, audience, who))
        yield frame.page(player_path(who), "site/player.html", "players", player=player, results=results)


def _points(audience: ClubAudience, frame: Frame, path: str) -> Pages:
    for at, each in enumerate(points_table(audience)["tables"]):
        view = partial(points_table, audience, each["season"], each["kind"])
        table, lines = view(), _all("lines", view)
        for own in (points_path(each["season"], each["kind"]), *[path] * (at == 0)):
            yield frame.page(own, "site/points.html", "points", table=table, lines=lines)


def _all(key: str, view: Callable[..., Mapping[str, Any]]) -> list[Any]:
    """The rows under `key`, from every page of a view."""
    rows: list[Any] = []
    for page in count(1):
        answer = view(page=page)
        rows += answer[key]
        if not answer["more"]:
            break
    return rows
