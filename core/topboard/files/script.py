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
from topboard.tournament.commands.matches import RuleOnMatch, SetLineUp, SubmitMatchTotal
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
    totals: dict[int, list[SubmitMatchTotal]] = field(default_factory=dict)  # entered after each round's results

    def commands(self) -> Iterator[Command]:
        yield self.create
        yield from self.opening
        for number, results in self.rounds.items():
            yield from results
            yield from self.totals.get(number, ())
        yield from self.closing


def script_of(event: EventFile) -> Script:
    create = CreateTournament(
        name=event.name, form=event.form, date=event.date, club=event.club, rules=to_plain(event.rules)
    )
    rows = _with_matches(event.rows) if event.form == "teams" else event.rows
    seated = _sittings(_with_tables(rows if event.has_rounds else _with_rounds(rows)))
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
    script.opening += _line_ups(seated)
    script.opening += [RuleOnMatch(match=match, ruling=ruling) for match, ruling in event.match_rulings.items()]
    last_rounds = {sitting.match: sitting.round for sitting, _ in seated}
    for total in event.totals:
        script.totals.setdefault(last_rounds[total.match], []).append(
            SubmitMatchTotal(
                match=total.match,
                segment=total.segment,
                home=total.home,
                away=total.away,
                home_imps=total.home_imps,
                away_imps=total.away_imps,
            )
        )
    script.closing += [
        Adjust(entrant=a.entrant, amount=a.amount, round=a.round, reason=a.reason) for a in event.adjustments
    ]
    return script


def tournament_of(event: EventFile) -> Tournament:
    return play(script_of(event).commands())


def _line_ups(seated: Sequence[tuple[Sitting, list[Row]]]) -> Iterator[SetLineUp]:
    """A pair that would seat a player at two tables at once is left unnamed."""
    busy: set[tuple[int, int, str, int]] = set()
    for s, rows in seated:
        for side, players in ((s.ns, rows[0].ns_players), (s.ew, rows[0].ew_players)):
            seats = {(s.round, s.segment, team, player) for team in side for player in players or ()}
            if seats and not s.sit_out and busy.isdisjoint(seats):
                busy |= seats
                yield SetLineUp(round=s.round, table=s.table_id, segment=s.segment, team=side[0], players=players)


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
    """Make up rounds: each meeting goes in the first round of its session in which both sides are free."""
    rounds: dict[tuple[object, ...], int] = {}
    busy: set[tuple[int, str]] = set()
    session = first = 0
    for row in sorted(rows, key=lambda row: (row.session, row.board)):
        if row.session != session:
            session, first = row.session, max(rounds.values(), default=0) + 1
        if _meeting(row) not in rounds:
            free = next(r for r in count(first) if not any((r, who) in busy for who in row.ns + row.ew))
            rounds[_meeting(row)] = free
            busy.update((free, who) for who in row.ns + row.ew)
    return [replace(row, round=rounds[_meeting(row)], table=None) for row in rows]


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
            segment=segments[number, section, table],
            match=played[0].match,
        )
        seated.append((sitting, played))
    return seated
