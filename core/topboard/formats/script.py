"""A results file as the commands that would have played it, so that files and live play share one path."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import get_args

from topboard.errors import InputError
from topboard.formats.event_file import EventFile
from topboard.formats.limits import checked
from topboard.formats.seating import Seated, seated_rows
from topboard.log.protocol import Command, Stamp, Step
from topboard.model.publication import Publication
from topboard.model.record import is_blank
from topboard.model.shapes import to_plain
from topboard.model.sitting import draw_id
from topboard.movements.checker import FaultKind
from topboard.scoring.teams.fixtures import match_label
from topboard.tournament.deals.commands import SetDeals
from topboard.tournament.event.publication import SetPublication
from topboard.tournament.event.settings import CreateTournament, MakeFinal
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.matches.commands import RuleOnMatch, SetLineUp, SubmitMatchTotal
from topboard.tournament.offline import DIRECTOR, carry_out
from topboard.tournament.results.adjustments import Adjust
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.seating.publishing import PublishSeating
from topboard.tournament.state import Tournament


@dataclass(slots=True)
class Script:
    create: CreateTournament
    opening: list[Command] = field(default_factory=list)
    rounds: dict[int, list[SubmitResult]] = field(default_factory=dict)
    closing: list[Command] = field(default_factory=list)
    totals: dict[int, list[SubmitMatchTotal]] = field(default_factory=dict)  # entered after each round's results
    lines: dict[str, int] = field(default_factory=dict)  # in the file, by command

    def commands(self) -> Iterator[Command]:
        yield self.create
        yield from self.opening
        for number, results in self.rounds.items():
            yield from results
            yield from self.totals.get(number, ())
        yield from self.closing


def script_of(event: EventFile) -> Script:
    rules, name = to_plain(event.rules), "" if is_blank(event.name) else event.name
    script = Script(CreateTournament(name=name, form=event.form, date=event.date, club=event.club, rules=rules))
    with _naming(event):
        seated = seated_rows(event)
        script.opening += [*_set_up(event, seated), *_line_ups(seated)]
        _add_results(script, seated)
        _add_totals(script, event, seated)
        script.closing += [
            Adjust(entrant=a.entrant, amount=a.amount, round=a.round, reason=a.reason) for a in event.adjustments
        ]
        for command in (script.create, *script.opening, *script.closing):
            checked(command)
    script.closing += [command for _, command in event.commands]
    script.lines.update((command.id, line) for line, command in event.commands)
    return script


def tournament_of(event: EventFile) -> Tournament:
    return _played(event, DIRECTOR)[0]


def played_to_the_end(event: EventFile, stamp: Stamp = DIRECTOR) -> tuple[Tournament, list[Step]]:
    """The event made final with the results that it has, and the steps that led there."""
    state, steps = _played(event, stamp)
    if not state.final:
        steps += carry_out(state, MakeFinal(force=True), stamp)
    return state, steps


def _played(event: EventFile, stamp: Stamp) -> tuple[Tournament, list[Step]]:
    script, state, steps = script_of(event), Tournament(), list[Step]()
    for command in script.commands():
        with _naming(event, script.lines.get(command.id, 0)):
            steps += carry_out(state, command, stamp)
    return state, steps


@contextmanager
def _naming(event: EventFile, line: int = 0) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        place = [event.source, f"line {line}" if line else ""]
        raise InputError(": ".join([*filter(None, place), str(error)])) from None


def _set_up(event: EventFile, seated: Seated) -> Iterator[Command]:
    if event.entrants:
        yield SetEntrants(entrants=tuple(event.entrants))
    if seated:  # what was played is recorded as it was, rematches and all
        yield PublishSeating(sittings=tuple(sitting for sitting, _ in seated), allow=get_args(FaultKind))
    if event.deals:
        yield SetDeals(deals=tuple(event.deals))
    if event.publication != Publication():
        yield SetPublication(settings=to_plain(event.publication))
    if event.form == "teams" or event.rules.matches.pairs_by_vp:
        labels = {s.match: match_label(s, pairs=event.form != "teams") for s, _ in seated}
        for match, ruling in event.match_rulings.items():
            yield RuleOnMatch(match=labels.get(match, match), ruling=ruling)


def _add_results(script: Script, seated: Seated) -> None:
    rounds: dict[int, Seated] = {}
    for sitting, rows in seated:
        rounds.setdefault(sitting.round, []).append((sitting, rows))
    for number in sorted(rounds):
        draw, script.rounds[number] = draw_id(sitting for sitting, _ in rounds[number]), []
        for s, row in ((sitting, row) for sitting, rows in rounds[number] for row in rows):
            if row.outcome is not None:
                result = SubmitResult(round=number, table=s.table_id, board=row.board, draw=draw, outcome=row.outcome)
                if (row.ns, row.ew) != (s.ns, s.ew) or row.board not in s.boards:
                    result = replace(result, ns=row.ns, ew=row.ew)
                script.rounds[number].append(result)
                script.lines[result.id] = row.line


def _add_totals(script: Script, event: EventFile, seated: Seated) -> None:
    last_rounds = {sitting.match: sitting.round for sitting, _ in seated}
    for total in event.totals:
        script.totals.setdefault(last_rounds[total.match], []).append(checked(SubmitMatchTotal.of(total)))


def _line_ups(seated: Seated) -> Iterator[SetLineUp]:
    """A pair that would seat a player at two tables at once is left unnamed."""
    busy: set[tuple[int, int, str, int]] = set()
    for s, rows in seated:
        for side, players in ((s.ns, rows[0].ns_players), (s.ew, rows[0].ew_players)) if rows else ():
            seats = {(s.round, s.segment, team, player) for team in side for player in players or ()}
            if seats and not s.sit_out and busy.isdisjoint(seats):
                busy |= seats
                yield SetLineUp(round=s.round, table=s.table_id, segment=s.segment, team=side[0], players=players)
