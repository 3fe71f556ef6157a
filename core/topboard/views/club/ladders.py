"""Series, and their ladders."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from typing import Literal, TypeVar

from typing_extensions import TypedDict

from topboard.club.ladder import Evening, Ladder, Rung, Verdict
from topboard.club.records import Series
from topboard.club.series import SeriesRules
from topboard.errors import RefusalError
from topboard.model.names import searchable
from topboard.views.club.audience import ClubAudience, PersonName
from topboard.views.club.events import EventName, event_name

T = TypeVar("T")

ROWS = 50
_RECENT = 12  # events that each line shows without being opened


class SeriesName(TypedDict):
    id: str
    name: str
    by: Literal["player", "pair"]
    scoring: Literal["percent", "places"]


class SeriesDefinition(TypedDict):
    id: str
    version: str
    rules: SeriesRules


class SeriesList(TypedDict):
    series: list[SeriesDefinition]  # the latest first


class LadderPlace(TypedDict):
    line: int  # counted from the top
    people: list[PersonName]
    rank: int | None  # null with too few evenings
    shared: bool
    score: float
    played: int


class LadderScore(TypedDict):
    score: float
    absent: bool
    verdict: Verdict


class LadderLine(LadderPlace):
    recent: list[LadderScore | None]  # for each of the ladder's `recent` events


class LadderPage(SeriesDefinition):
    events: int
    recent: list[EventName]  # oldest first
    unscored: int  # events that were chosen, but have no percentages, or no pairs
    lines: list[LadderLine]
    more: bool


class LadderEvening(LadderScore):
    event: EventName
    people: list[PersonName]  # who played, apart from the line's own player
    entrant: str | None
    rank: int | None


class LadderDetail(LadderPlace):
    evenings: list[LadderEvening]  # newest first


class SeriesEvents(TypedDict):
    events: list[EventName]  # newest first
    unscored: list[EventName]
    taken_out: list[EventName]


def series_name(series: Series) -> SeriesName:
    return {"id": series.id, "name": series.rules.name, "by": series.rules.by, "scoring": series.rules.scoring}


def latest_first(audience: ClubAudience) -> list[Series]:
    by_name = sorted(audience.club.records.series.values(), key=lambda each: searchable(each.rules.name))
    return sorted(by_name, key=lambda each: each.rules.last_day or date.max, reverse=True)


def all_series(audience: ClubAudience) -> SeriesList:
    return {"series": [_definition(audience, each) for each in latest_first(audience)]}


def ladder_place(audience: ClubAudience, rung: Rung) -> LadderPlace:
    return {
        "line": rung.line,
        "people": [audience.name(who) for who in rung.people],
        "rank": rung.rank,
        "shared": rung.shared,
        "score": rung.score,
        "played": rung.played,
    }


def ladder_page(audience: ClubAudience, series: str, page: int = 1, find: str = "") -> LadderPage:
    which = audience.club.series(series)
    ladder, start = audience.club.ladder(which), (max(page, 1) - 1) * ROWS
    rungs, recent = _found(audience, ladder, find), range(len(ladder.events))[-_RECENT:]
    lines: list[LadderLine] = []
    for rung in rungs[start : start + ROWS]:
        scores = {each.at: _score(each) for each in rung.evenings[-_RECENT:]}
        lines.append({**ladder_place(audience, rung), "recent": [scores.get(at) for at in recent]})
    return {
        **_definition(audience, which),
        "events": len(ladder.events),
        "recent": [event_name(ladder.events[at]) for at in recent],
        "unscored": len(ladder.unscored),
        "lines": lines,
        "more": len(rungs) > start + ROWS,
    }


def ladder_line(audience: ClubAudience, series: str, line: int) -> LadderDetail:
    ladder = audience.club.ladder(audience.club.series(series))
    if not 1 <= line <= len(ladder.rungs):
        raise RefusalError("not_found", "The ladder has no such line.")
    rung = ladder.rungs[line - 1]
    alone = rung.people[0] if len(rung.people) == 1 else ""
    evenings: list[LadderEvening] = [
        {
            **_score(each),
            "event": event_name(ladder.events[each.at]),
            "people": audience.names(each.outing, without=alone) if each.outing else [],
            "entrant": each.outing.placing.entrant if each.outing else None,
            "rank": each.outing.placing.rank if each.outing else None,
        }
        for each in reversed(rung.evenings)
    ]
    return {**ladder_place(audience, rung), "evenings": evenings}


def series_events(audience: ClubAudience, series: str) -> SeriesEvents:
    club, which = audience.club, audience.club.series(series)
    ladder, out = club.ladder(which), (club.events[each] for each in which.rules.taken_out if each in club.events)
    return {
        "events": [event_name(each) for each in reversed(ladder.events)],
        "unscored": [event_name(each) for each in reversed(ladder.unscored)],
        "taken_out": [event_name(each) for each in out if audience.sees_event(each)],
    }


def _definition(audience: ClubAudience, series: Series) -> SeriesDefinition:
    """An unlisted event's id is its link."""
    rules = series.rules if audience.is_staff else replace(series.rules, added=(), taken_out=())
    return {"id": series.id, "version": series.version if audience.is_staff else "", "rules": rules}


def _score(evening: Evening) -> LadderScore:
    return {"score": round(evening.score, 6), "absent": evening.outing is None, "verdict": evening.verdict}


def _found(audience: ClubAudience, ladder: Ladder, find: str) -> list[Rung]:
    return lines_called(ladder.rungs, find, lambda rung: map(audience.name, rung.people))


def lines_called(lines: list[T], find: str, people: Callable[[T], Iterable[PersonName]]) -> list[T]:
    words = searchable(find[:100]).split()
    names = ((line, searchable(" ".join(each["name"] for each in people(line)))) for line in lines)
    return [line for line, called in names if all(word in called for word in words)] if words else lines
