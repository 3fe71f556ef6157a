"""A viewer's questions about a club that has copies. Each takes the parameters of the hall's own route."""

from collections.abc import Awaitable, Callable
from typing import Any, Literal

from topboard.errors import RefusalError
from topboard.views.club import ladders, master_points
from topboard.views.club.audience import ClubAudience
from topboard.views.club.events import ClubEvent, ClubEvents, club_events
from topboard.views.club.front import FrontPage, front_page, on_front
from topboard.views.club.players import RESULTS, beginning_with, first_found, search_words
from topboard_server.copies.club import MergedClub
from topboard_server.copies.folder import Folder


def _front(merged: MergedClub, audience: ClubAudience, today: str) -> FrontPage:
    front = front_page(audience, today)
    front["name"] = merged.name
    for part in ("tonight", "coming", "latest"):
        front[part] = _as_sent(merged, front[part])
    if merged.history:
        sent = merged.history[1]
        front["ladders"] = on_front(((s["first_day"], s["ladder"]) for s in sent["ladders"]), audience.today(today))
        front["series"] = len(sent["ladders"])
        front["has_players"], front["has_master_points"] = sent["has_players"], sent["has_master_points"]
    return front


def _events(
    merged: MergedClub,
    audience: ClubAudience,
    find: str,
    page: int,
    show: Literal["current", "archived", "deleted", "all"],
) -> ClubEvents:
    found = club_events(audience, find, page, show)
    return {**found, "events": _as_sent(merged, found["events"])}


def _as_sent(merged: MergedClub, rows: list[ClubEvent]) -> list[ClubEvent]:
    return [merged.rows.get(row["id"], row) for row in rows]


async def _series(folder: Folder) -> Any:
    return await folder.answer("series") or {"series": []}


async def _ladder(folder: Folder, series: str, page: int, find: str) -> Any:
    whole = await folder.answer(f"ladder/{series}", _none("series"))
    lines = ladders.lines_called(whole["lines"], find, lambda line: line["people"])
    return whole | _paged(lines, page, ladders.ROWS)


async def _series_events(folder: Folder, series: str) -> Any:
    return await folder.answer(f"series-events/{series}", _none("series"))


async def _line(folder: Folder, series: str, line: int) -> Any:
    await _series_events(folder, series)
    return await folder.answer(f"line/{series}/{line}", RefusalError("not_found", "The ladder has no such line."))


async def _players(folder: Folder, find: str) -> Any:
    players = (await folder.answer("players") or {"players": []})["players"]
    return first_found(beginning_with(((each, search_words(each["name"])) for each in players), find))


async def _player(folder: Folder, person: str) -> Any:
    if found := await folder.answer(f"player/{person}"):
        return found
    merged = (await folder.answer("players") or {"merged": {}})["merged"]
    return await folder.answer(f"player/{merged.get(person, person)}", _none("person"))


async def _results(folder: Folder, person: str, page: int) -> Any:
    """They are stored oldest first, and shown newest first."""
    player = await _player(folder, person)
    end = player["played"] - (max(page, 1) - 1) * RESULTS
    start = max(end - RESULTS, 0)
    parts = range(start // RESULTS, -(-end // RESULTS))
    results = [each for part in parts for each in await folder.answer(f"results/{player['id']}/{part}") or ()]
    return {"results": results[start % RESULTS :][: max(end - start, 0)][::-1], "more": start > 0}


async def _points(folder: Folder, season: int | None, kind: str, page: int) -> Any:
    latest = await folder.answer("points", _none("table"))
    chosen = master_points.chosen_table(latest["tables"], season, kind)
    if chosen is None:
        return {**latest, "season": None, "kind": None, "lines": [], "more": False}
    whole = await folder.answer(f"points/{chosen['season']}/{chosen['kind']}", _none("table"))
    return whole | _paged(whole["lines"], page, master_points.ROWS)


def _paged(lines: list[Any], page: int, rows: int) -> dict[str, object]:
    start = (max(page, 1) - 1) * rows
    return {"lines": lines[start : start + rows], "more": len(lines) > start + rows}


def _none(thing: str) -> RefusalError:
    return RefusalError("not_found", f"The club has no such {thing}.")


# By the path of the route.
EVENT_LISTS: dict[str, Callable[..., object]] = {"front": _front, "events": _events}
HISTORY_ANSWERS: dict[str, Callable[..., Awaitable[object]]] = {
    "series": _series,
    "series/{series}": _ladder,
    "series/{series}/lines/{line}": _line,
    "series/{series}/events": _series_events,
    "players": _players,
    "players/{person}": _player,
    "players/{person}/results": _results,
    "master-points": _points,
}
