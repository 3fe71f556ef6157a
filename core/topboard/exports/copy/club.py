"""All that a viewer can ask about a club, answered in advance."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from itertools import count
from typing import Any

from topboard.club.state import Club
from topboard.exports.copy.event import Document
from topboard.exports.copy.shapes import ANSWER, CopiedClub, CopiedEvent, CopiedPlayers
from topboard.views.club.audience import ClubAudience
from topboard.views.club.events import club_event
from topboard.views.club.front import ladder_leaders
from topboard.views.club.ladders import all_series, ladder_line, ladder_page, latest_first, series_events
from topboard.views.club.master_points import points_table
from topboard.views.club.players import RESULTS, all_players, player_page, player_result
from topboard.views.policy import VIEWER


def is_of_front(name: str) -> bool:
    return name == f"{ANSWER}club" or name.startswith(f"{ANSWER}events/")


def front_answers(club: Club) -> Iterator[Document]:
    """The list of events, which changes with every round."""
    viewer, months = _viewer(club), defaultdict(list)
    for event in filter(viewer.sees_event, club.newest_first):
        months[event.day.isoformat()[:7]].append(event)
    for month, events in months.items():
        rows = [
            CopiedEvent(row=club_event(viewer, e), day=e.day, days=list(e.days), made=e.made, last_result=e.last_result)
            for e in events
        ]
        yield _document(f"events/{month}", rows)
    front: CopiedClub = {
        "name": club.records.settings.name,
        "months": list(months),
        "final_events": len(club.history.events),
        "ladders": [
            {"first_day": s.rules.first_day, "ladder": ladder_leaders(viewer, s)} for s in latest_first(viewer)
        ],
        "has_players": bool(club.history.by_person),
        "has_master_points": club.history.has_master_points,
    }
    yield _document("club", front)


def history_answers(club: Club) -> Iterator[Document]:
    """Ladders, players and master points, which change only with the club's records or its final events."""
    viewer = _viewer(club)
    yield _document("series", all_series(viewer))
    for series in latest_first(viewer):
        yield _document(f"ladder/{series.id}", _all_lines(partial(ladder_page, viewer, series.id)))
        yield _document(f"series-events/{series.id}", series_events(viewer, series.id))
    yield from _players(viewer)
    yield _document("points", latest := points_table(viewer))
    for season, kind in ((each["season"], each["kind"]) for each in latest["tables"]):
        yield _document(f"points/{season}/{kind}", _all_lines(partial(points_table, viewer, season, kind)))
    for series in latest_first(viewer):
        for rung in club.ladder(series).rungs:
            yield _document(f"line/{series.id}/{rung.line}", ladder_line(viewer, series.id, rung.line))


def _players(viewer: ClubAudience) -> Iterator[Document]:
    players = list(all_players(viewer))
    shown = {each["id"] for each in players}
    marks = ((mark.partition("/"), person.id) for mark, person in viewer.club.register.by_mark.items())
    merged = {old: kept for (kind, _, old), kept in marks if kind == "person" and kept in shown and old != kept}
    yield _document("players", CopiedPlayers(players=players, merged=dict(sorted(merged.items()))))
    for who in (each["id"] for each in players):
        yield _document(f"player/{who}", player_page(viewer, who))
        outings = viewer.club.history.by_person[who]
        for part, start in enumerate(range(0, len(outings), RESULTS)):
            results = [player_result(viewer, who, each) for each in outings[start : start + RESULTS]]
            yield _document(f"results/{who}/{part}", results)


def _all_lines(page: Callable[[int], Any]) -> object:
    lines = []
    for number in count(1):
        part = page(number)
        lines += part["lines"]
        if not part["more"]:
            break
    return {**part, "lines": lines}


def _viewer(club: Club) -> ClubAudience:
    """Nothing here depends on the time."""
    return ClubAudience(club, VIEWER, 0.0, date.min)


def _document(name: str, answer: object) -> Document:
    return ANSWER + name, {"answer": answer}
