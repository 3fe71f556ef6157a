"""Master points, added up by season. Points of different kinds are never added together."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from typing_extensions import TypedDict

from topboard.club.history import Outing
from topboard.views.club.audience import ClubAudience, PersonName

ROWS = 100


class SeasonPoints(TypedDict):
    season: int  # the year that it starts in
    kind: str
    points: float


class PointsLine(TypedDict):
    person: PersonName
    rank: int
    points: float
    awards: int


class PointsTable(TypedDict):
    season_starts: int  # the month
    tables: list[SeasonPoints]  # all that there are, the latest first
    season: int | None
    kind: str | None
    lines: list[PointsLine]
    more: bool


def season_of(day: date, starts: int) -> int:
    return day.year - (day.month < starts)


def by_season(outings: Iterable[Outing], starts: int) -> list[SeasonPoints]:
    totals: dict[tuple[int, str], float] = defaultdict(float)
    for each in outings:
        if each.placing.master_points:
            totals[season_of(each.event.day, starts), each.event.master_point_kind] += each.placing.master_points
    ordered = sorted(totals.items(), key=lambda each: (-each[0][0], -each[1]))
    return [{"season": season, "kind": kind, "points": round(points, 2)} for (season, kind), points in ordered]


def chosen_table(tables: list[SeasonPoints], season: int | None, kind: str) -> SeasonPoints | None:
    return next((each for each in tables if season in (None, each["season"]) and kind in ("", each["kind"])), None)


def points_table(audience: ClubAudience, season: int | None = None, kind: str = "", page: int = 1) -> PointsTable:
    history, starts = audience.club.history, audience.club.records.settings.season_starts
    tables = by_season((each for outings in history.by_event.values() for each in outings), starts)
    chosen = chosen_table(tables, season, kind)
    awards: dict[str, list[float]] = defaultdict(list)
    for event in history.events if chosen else ():
        if chosen and (season_of(event.day, starts), event.master_point_kind) == (chosen["season"], chosen["kind"]):
            for outing in (each for each in history.by_event[event.id] if each.placing.master_points):
                for who in filter(None, outing.people):
                    awards[who].append(outing.placing.master_points)
    totals = {who: round(sum(own), 2) for who, own in awards.items()}
    order = sorted(totals, key=lambda who: (-totals[who], who))
    ranks = {totals[who]: at for at, who in reversed(list(enumerate(order, 1)))}
    start = (max(page, 1) - 1) * ROWS
    return {
        "season_starts": starts,
        "tables": tables,
        "season": chosen["season"] if chosen else None,
        "kind": chosen["kind"] if chosen else None,
        "lines": [
            {
                "person": audience.name(who),
                "rank": ranks[totals[who]],
                "points": totals[who],
                "awards": len(awards[who]),
            }
            for who in order[start : start + ROWS]
        ],
        "more": len(order) > start + ROWS,
    }
