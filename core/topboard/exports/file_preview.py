"""A results file, scored and checked before it becomes an event."""

from dataclasses import dataclass, replace
from typing import Any

from typing_extensions import TypedDict

from topboard.errors import InputError
from topboard.exports.check import Difference, check
from topboard.exports.report import Report
from topboard.exports.totals import totals_note
from topboard.formats.event_file import EventFile
from topboard.formats.results import read_with_figures
from topboard.formats.script import script_of, tournament_of
from topboard.model.rules import Form, Rules
from topboard.model.shapes import to_plain
from topboard.views.ranking import StandingsRow, standings_rows
from topboard.wire.codec import decode


@dataclass(frozen=True, slots=True)
class SentFile:
    data: bytes
    name: str
    preset: str | None
    rules: str  # JSON
    match_boards: int | None
    encoding: str


class ImportPreview(TypedDict):
    name: str
    date: str
    club: str
    form: Form
    method: str
    rules: Rules  # that it was scored by
    entrants: int
    results: int
    deals: int
    notes: list[str]
    standings: list[StandingsRow]
    differences: list[Difference]


def import_preview(file: SentFile) -> ImportPreview:
    return _examine(file)[1]


def import_commands(file: SentFile, stem: str) -> tuple[ImportPreview, list[dict[str, Any]]]:
    """With the commands that make the event. Their ids follow from `stem`."""
    event, preview = _examine(file)
    return preview, [to_plain(replace(c, id=f"{stem}-{n}")) for n, c in enumerate(script_of(event).commands())]


def _examine(file: SentFile) -> tuple[EventFile, ImportPreview]:
    """Score the file in memory first, so that one which would be refused halfway leaves nothing on the server."""
    read = read_with_figures(file.data, file.name, file.match_boards, file.encoding)
    event, own_rules = read.event, read.event.rules
    overrides = decode(file.rules.encode(errors="replace"), "json")
    if not isinstance(overrides, dict):
        raise InputError("`rules` must be a JSON object of settings.")
    event.change_rules(file.preset, overrides)
    state = tournament_of(event)
    differing = totals_note(read.totals, state) if event.rules == own_rules else None  # `differences` has them anyway
    return event, {
        "name": event.name,
        "date": event.date,
        "club": event.club,
        "form": event.form,
        "method": event.rules.method,
        "rules": event.rules,
        "entrants": len(event.entrants),
        "results": len(state.results),
        "deals": len(event.deals),
        "notes": [*event.notes, differing] if differing else event.notes,
        "standings": standings_rows(state, state.standings()),
        "differences": check(read.figures(), Report.for_director(state)).differences,
    }
