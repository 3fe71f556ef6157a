"""A results file as the commands that would have played it, so that files and live play share one path."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import get_args

from topboard.files.event_file import EventFile, Row
from topboard.model.shapes import to_plain
from topboard.model.sitting import Side, Sitting, draw_id
from topboard.movements.checker import FaultKind
from topboard.tournament.commands.adjustments import Adjust
from topboard.tournament.commands.entrants import SetEntrants
from topboard.tournament.commands.event import CreateTournament
from topboard.tournament.commands.results import SubmitResult
from topboard.tournament.commands.seating import PublishSeating
from topboard.tournament.engine import play
from topboard.tournament.protocol import Command
from topboard.tournament.state import Tournament


@dataclass(slots=True)
class Script:
    create: CreateTournament
    opening: list[Command]
    rounds: dict[int, list[SubmitResult]]
    closing: list[Command] = field(default_factory=list)

    def commands(self) -> Iterator[Command]:
        yield self.create
        yield from self.opening
        for results in self.rounds.values():
            yield from results
        yield from self.closing


def script_of(event: EventFile) -> Script:
    create = CreateTournament(
        name=event.name, form=event.form, date=event.date, club=event.club, rules=to_plain(event.rules)
    )
    seated = _sittings(_with_tables(event.rows if event.has_rounds else _with_rounds(event.rows)))
    script = Script(create, [SetEntrants(entrants=tuple(event.entrants))], {})
    # What was played is recorded as it was, rematches and all.
    script.opening.append(PublishSeating(sittings=tuple(s for s, _ in seated), allow=get_args(FaultKind)))
    for number in sorted({sitting.round for sitting, _ in seated}):
        in_round = [(sitting, rows) for sitting, rows in seated if sitting.round == number]
        draw = draw_id(sitting for sitting, _ in in_round)
        script.rounds[number] = [
            SubmitResult(round=number, table=s.table_id, board=row.board, draw=draw, outcome=row.outcome)
            for s, rows in in_round
            for row in rows
            if row.outcome is not None
        ]
    script.closing += [
        Adjust(entrant=a.entrant, amount=a.amount, round=a.round, reason=a.reason) for a in event.adjustments
    ]
    return script


def tournament_of(event: EventFile) -> Tournament:
    return play(script_of(event).commands())


def _with_rounds(rows: Sequence[Row]) -> list[Row]:
    """Make up rounds: each meeting goes in the first round of its session in which both sides are free."""
    rounds: dict[tuple[int, Side, Side], int] = {}
    busy: set[tuple[int, str]] = set()
    session = first = 0
    for row in sorted(rows, key=lambda row: (row.session, row.board)):
        if row.session != session:
            session, first = row.session, max(rounds.values(), default=0) + 1
        if (session, row.ns, row.ew) not in rounds:
            free = next(r for r in count(first) if not any((r, who) in busy for who in row.ns + row.ew))
            rounds[session, row.ns, row.ew] = free
            busy.update((free, who) for who in row.ns + row.ew)
    return [replace(row, round=rounds[row.session, row.ns, row.ew], table=None) for row in rows]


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


def _sittings(rows: Sequence[Row]) -> list[tuple[Sitting, list[Row]]]:
    meetings: dict[tuple[int, str, int, Side, Side], list[Row]] = {}
    for row in sorted(rows, key=lambda row: (row.round, row.section, row.table, row.board)):
        meetings.setdefault((row.round or 1, row.section, row.table or 1, row.ns, row.ew), []).append(row)
    segments: Counter[tuple[int, str, int]] = Counter()
    seated = []
    for (number, section, table, ns, ew), played in meetings.items():
        segments[number, section, table] += 1
        sitting = Sitting(
            round=number,
            table=table,
            ns=ns,
            ew=ew,
            boards=tuple(row.board for row in played),
            section=section,
            session=played[0].session,
            segment=segments[number, section, table],
            match=played[0].match,
        )
        seated.append((sitting, played))
    return seated
