"""Holding what a file says to the limits that the wire sets, since commands run offline meet no other check."""

from typing import TypeVar

from topboard.errors import InputError
from topboard.formats.event_file import EventFile, Row
from topboard.model.record import MAX_BOARD, MAX_ROUNDS
from topboard.model.result import Outcome
from topboard.model.shapes import from_plain, to_plain

T = TypeVar("T")

MAX_RESULTS = 500_000


def checked(value: T, line: int = 0) -> T:
    try:
        return from_plain(type(value), to_plain(value))
    except InputError as error:
        raise InputError(f"line {line}: {error}" if line else str(error)) from None


def check_rows(event: EventFile) -> None:
    if len(event.rows) > MAX_RESULTS:
        raise InputError(f"it has more than {MAX_RESULTS:,} results")
    sound: set[Outcome | None] = {None}
    lines: dict[tuple[object, ...], int] = {}
    for row in event.rows:
        if fault := _fault(row, foreign=event.sittings is None):
            raise InputError(f"line {row.line}: {fault}")
        if row.outcome not in sound:
            sound.add(checked(row.outcome, row.line))
        place = row.session, row.board, row.ns, row.ew, row.round, row.section, row.table, row.match
        if row.outcome and lines.setdefault(place, row.line) != row.line:
            raise InputError(
                f"line {row.line}: this table has a result on board {row.board} on line {lines[place]} too"
            )


def note_replays(event: EventFile) -> None:
    """It can happen by mistake, but more often two sessions with the same board numbers have been joined."""
    lines: dict[tuple[int, int, str], int] = {}
    for row in event.rows if event.form != "teams" and event.sittings is None else ():
        for who in row.ns + row.ew if row.outcome and row.outcome.status == "played" else ():
            if (first := lines.setdefault((row.session, row.board, who), row.line)) != row.line:
                event.notes.append(f"{who} plays board {row.board} twice, on lines {first} and {row.line}. Both count.")
                return


def _fault(row: Row, *, foreign: bool) -> str | None:
    ranges = (("round", row.round, MAX_ROUNDS), ("table", row.table, 90_000), ("board", row.board, MAX_BOARD))
    for name, number, highest in ranges if foreign else ():
        if number is not None and not 1 <= number <= highest:
            return f"a {name}'s number is from 1 to {highest}, not {number}"
    if row.outcome and not 0 <= (row.outcome.tricks or 0) <= 13 and foreign:
        return f"declarer cannot take {row.outcome.tricks} tricks: a board has 13"
    if len(row.section) > 16 or any(len(who) > 64 for who in row.ns + row.ew):
        return "a section's name has at most 16 characters, and an entrant's number at most 64"
    if len(set(row.ns + row.ew)) < len(row.ns + row.ew):
        return f"{'+'.join(row.ns)} against {'+'.join(row.ew)} seats someone twice"
    return None
