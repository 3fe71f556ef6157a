"""Who sat where, by the numbers that the units show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from topboard.errors import InputError
from topboard.formats.bws.outcomes import is_not_played
from topboard.formats.bws.tables import Record, Tables
from topboard.formats.limits import MAX_RESULTS

_MOST_BOARDS = 200  # at one table in one round


class Place(NamedTuple):
    section: int
    round: int
    table: int


@dataclass(frozen=True, slots=True)
class Meeting:
    """A side is a pair's or a team's number, or those of two individuals. One that is not there has none."""

    place: Place
    ns: tuple[int, ...]
    ew: tuple[int, ...]
    boards: tuple[int, ...]


Results = dict[tuple[Place, int], Record]  # by place and board


def place_of(record: Record) -> Place:
    return Place(record.number("Section"), record.number("Round"), record.number("Table"))


def latest_results(tables: Tables) -> Results:
    """A correction is a new row, and so is an erasure, unless it marks the row that it erases."""
    in_order = sorted(tables["ReceivedData"], key=lambda each: each.number("ID"))
    latest = {(place_of(each), each.number("Board")): each for each in in_order}
    return {slot: each for slot, each in latest.items() if not each.number("Erased")}


def sides_of(record: Record, north: str, east: str, *, individual: bool) -> tuple[tuple[int, ...], ...]:
    seats = ((north, "South"), (east, "West")) if individual else ((north,), (east,))
    sides = (tuple(map(record.number, side)) for side in seats)
    return tuple(side if min(side) > 0 else () for side in sides)


def meetings_of(tables: Tables, results: Results, *, individual: bool) -> list[Meeting]:
    """The movement. A table that has results and is not in it is added."""
    meetings: dict[Place, Meeting] = {}
    seated = 0
    for each in tables["RoundData"]:
        ns, ew = sides_of(each, "NSPair", "EWPair", individual=individual)
        if ns or ew:
            meeting = meetings[place_of(each)] = Meeting(place_of(each), ns, ew, _boards(each))
            if (seated := seated + len(meeting.boards)) > MAX_RESULTS:
                raise InputError(f"it has more than {MAX_RESULTS:,} results")
    for (place, _), each in results.items():
        ns, ew = sides_of(each, "PairNS", "PairEW", individual=individual)
        meetings.setdefault(place, Meeting(place, ns, ew, ()))
    return [meetings[place] for place in sorted(meetings)]


def _boards(seating: Record) -> tuple[int, ...]:
    listed = [each for each in seating.text("CustomBoards").replace(" ", "").split(",") if each]
    low, high = seating.number("LowBoard"), seating.number("HighBoard")
    if (
        not all(each.isdecimal() and len(each) < 5 for each in listed)
        or max(high - low + 1, len(listed)) > _MOST_BOARDS
    ):
        _, number, table = place_of(seating)
        raise InputError(f"the movement's boards for table {table} in round {number} cannot be read")
    return tuple(dict.fromkeys(map(int, listed)) or range(low, high + 1) if listed or low > 0 else ())


def shares_numbers(meetings: Iterable[Meeting]) -> set[int]:
    """The sections in which North-South and East-West are numbered apart, so that a round has two pairs of a number."""
    north_south, east_west = set[tuple[int, int, int]](), set[tuple[int, int, int]]()
    for each in meetings:
        north_south.update((each.place.section, each.place.round, number) for number in each.ns)
        east_west.update((each.place.section, each.place.round, number) for number in each.ew)
    return {section for section, _, _ in north_south & east_west}


def without_missing_pairs(meetings: Sequence[Meeting], tables: Tables, results: Results) -> list[Meeting]:
    """Where the directions share numbers, MissingPair is negative for East-West. A late pair may take its place."""
    shared, missing = shares_numbers(meetings), set[tuple[int, str, int]]()
    played = {place for (place, _), each in results.items() if not is_not_played(each)}
    for section in tables["Section"]:
        key, number = section.number("ID"), section.number("MissingPair")
        sides = ("ew" if number < 0 else "ns",) if key in shared else ("ns", "ew")
        seats = [
            (each.place, side)
            for each in (meetings if number else ())
            for side in sides
            if each.place.section == key and abs(number) in getattr(each, side)
        ]
        if played.isdisjoint(place for place, _ in seats):
            missing.update((key, side, abs(number)) for side in sides)

    def present(meeting: Meeting, side: str, numbers: tuple[int, ...]) -> tuple[int, ...]:
        return () if any((meeting.place.section, side, number) in missing for number in numbers) else numbers

    return [replace(each, ns=present(each, "ns", each.ns), ew=present(each, "ew", each.ew)) for each in meetings]


def is_teams_movement(meetings: Iterable[Meeting]) -> bool:
    """Whether the same two numbers play every board both ways."""
    played = {(board, each.ns, each.ew) for each in meetings if each.ns and each.ew for board in each.boards}
    return bool(played) and all(ns != ew and (board, ew, ns) in played for board, ns, ew in played)
