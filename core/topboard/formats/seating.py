"""The sittings behind a file's results. Rounds and tables are made up where the file has none."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from topboard.errors import InputError
from topboard.formats.event_file import EventFile, Row
from topboard.model.record import MAX_ROUNDS
from topboard.model.sitting import Side, Sitting

Seated = list[tuple[Sitting, list[Row]]]


def seated_rows(event: EventFile) -> Seated:
    if event.sittings is not None:
        return _as_given(event.sittings, event.rows)
    rows = _with_matches(event.rows) if event.form == "teams" else event.rows
    return _sittings(_with_tables(rows if event.has_rounds else _with_rounds(rows)))


def _as_given(sittings: Sequence[Sitting], rows: Sequence[Row]) -> Seated:
    """A board that was played out of turn goes with its table's first sitting."""
    seated: Seated = [(sitting, []) for sitting in sittings]
    places: dict[tuple[object, ...], list[Row]] = {}
    for s, played in seated:
        for board in (None, *(slot.board for slot in s.slots)):
            places.setdefault((s.round, s.section, s.table, board), played)
    for row in rows:
        table = row.round, row.section, row.table
        places.get((*table, row.board), places[*table, None]).append(row)
    return seated


def _with_matches(rows: Sequence[Row]) -> list[Row]:
    """Where the file names no match, two teams' boards in one session are one."""
    labels: dict[tuple[int, frozenset[str]], str] = {}
    return [
        replace(row, match=labels.setdefault((row.session, frozenset(row.ns + row.ew)), f"m{len(labels) + 1}"))
        if row.ns and row.ew and not row.match
        else row
        for row in rows
    ]


def _meeting(row: Row) -> tuple[object, ...]:
    """Both tables of a teams match are one meeting."""
    return (row.session, row.match) if row.match else (row.session, row.ns, row.ew)


def _with_rounds(rows: Sequence[Row]) -> list[Row]:
    """Make up rounds: each meeting goes in the first round of its session in which both sides are free.

    Byes go first, since one that came after the last round of play would not count.
    """
    rounds: dict[tuple[object, ...], int] = {}
    busy: set[tuple[int, str]] = set()
    session = first = 0
    for row in sorted(rows, key=lambda row: (row.session, bool(row.ew or not row.match), row.board)):
        if row.session != session:
            session, first = row.session, max(rounds.values(), default=0) + 1
        if _meeting(row) not in rounds:
            numbers = range(first, MAX_ROUNDS + 1)
            free = next((r for r in numbers if not any((r, who) in busy for who in row.ns + row.ew)), None)
            if free is None:
                raise InputError(f"line {row.line}: these meetings need more than {MAX_ROUNDS} rounds")
            rounds[_meeting(row)] = free
            busy.update((free, who) for who in row.ns + row.ew)
    return [replace(row, round=rounds[_meeting(row)], table=None, segment=None) for row in rows]


def _with_tables(rows: Sequence[Row]) -> list[Row]:
    """Make up a table for a meeting that has none, or whose table already has that board in that round."""
    highest: Counter[int | None] = Counter()
    for row in rows:
        highest[row.round] = max(highest[row.round], row.table or 0)
    made_up: dict[tuple[int | None, Side, Side], int] = {}
    taken = set()
    seated = []
    for row in rows:
        table, meeting = row.table, (row.round, row.ns, row.ew)
        if table is None or (row.round, row.section, table, row.board) in taken:
            if meeting not in made_up:
                highest[row.round] += 1
                made_up[meeting] = highest[row.round]
            table = made_up[meeting]
        taken.add((row.round, row.section, table, row.board))
        seated.append(replace(row, table=table))
    return seated


def _sittings(rows: Sequence[Row]) -> Seated:
    meetings: dict[tuple[int, str, int, Side, Side, object], list[Row]] = {}
    for row in sorted(rows, key=lambda row: (row.round, row.section, row.table, row.board)):
        seats = row.match, row.ns_players, row.ew_players
        meetings.setdefault((row.round or 1, row.section, row.table or 1, row.ns, row.ew, seats), []).append(row)
    segments: Counter[tuple[int, str, int]] = Counter()
    seated = []
    for (number, section, table, ns, ew, _), played in meetings.items():
        segments[number, section, table] += 1
        sitting = Sitting(
            round=number,
            table=table,
            ns=ns,
            ew=ew,
            boards=tuple(row.board for row in played),
            section=section,
            session=played[0].session,
            segment=played[0].segment or segments[number, section, table],
            match=played[0].match,
            half_match=played[0].half_match,
        )
        seated.append((sitting, played))
    return seated
