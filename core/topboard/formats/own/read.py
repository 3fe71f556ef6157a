"""Putting a file's notes back into the event that its format's reader found."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from topboard.errors import InputError
from topboard.formats.event_file import EventFile, Row
from topboard.formats.own.shared import FORMAT, PROVISIONAL, Meeting, meetings, shown_score
from topboard.model.deal import Deal
from topboard.model.entrant import Entrant
from topboard.model.presets import overridden
from topboard.model.publication import Publication
from topboard.model.record import Label, record
from topboard.model.result import completed
from topboard.model.rules import Form, Rules
from topboard.model.shapes import from_plain, to_plain
from topboard.model.sitting import Sitting, Slot
from topboard.tournament.registry import command_from
from topboard.tournament.results.entry import SubmitResult

_KINDS = ("event", "rule", "publication", "entrant", "sitting", "result", "command", "analysis")
# All that a file may ask for.
_COMMANDS = ("adjust", "submit_match_total", "rule_on_match", "set_line_up", "set_session_date")


@record
class Heading:
    format: int
    form: Form
    final: bool
    real_rounds: bool = True
    date: Label | None = None


class Notes:
    def __init__(self, lines: Sequence[tuple[int, str]]) -> None:
        self._notes: dict[str, list[tuple[int, dict[str, Any]]]] = {kind: [] for kind in _KINDS}
        for line, text in lines:
            kind, _, content = text.strip().partition(" ")
            with _at(line):
                found = _json_object(content)
                if kind == "event" and found.get("format") != FORMAT:
                    raise InputError("a later release of Topboard wrote this file; upgrade to read it")
                if kind not in _KINDS:
                    raise InputError(f"there is no kind of note called {kind[:20]!r}")
            self._notes[kind].append((line, found))
        if not self._notes["event"]:
            raise InputError(f"line {lines[0][0]}: Topboard's first note, `event`, is missing")
        line, heading = self._notes["event"][0]
        with _at(line):
            self.heading = from_plain(Heading, heading)
        settings: dict[str, Any] = {}
        for line, setting in self._notes["rule"]:
            with _at(line):
                from_plain(Rules, setting)
            settings |= setting
        with _at(line):
            self.rules = overridden(Rules(), settings, self.heading.form)

    def restore(self, event: EventFile) -> None:
        event.final, event.made_up_rounds = self.heading.final, not self.heading.real_rounds
        event.name = event.name if event.final else event.name.removesuffix(PROVISIONAL.strip()).strip()
        event.date = event.date if self.heading.date is None else self.heading.date
        for line, content in self._notes["publication"]:
            with _at(line):
                event.publication = from_plain(Publication, to_plain(event.publication) | content)
        self._restore_entrants(event)
        self._restore_seating(event)
        for line, content in self._notes["command"]:
            with _at(line):
                if content.get("type") not in _COMMANDS:
                    raise InputError(f"a file cannot give the command {str(content.get('type'))[:40]!r}")
                event.commands.append((line, command_from({**content, "id": f"line-{line}"})))
        deals = {(deal.session, deal.board): deal for deal in event.deals}
        for line, content in self._notes["analysis"]:
            with _at(line):
                analysed = from_plain(Deal, {**content, "hands": {}})
            if deal := deals.get((analysed.session, analysed.board)):
                deals[deal.session, deal.board] = replace(deal, analysis=analysed.analysis)
        event.deals = list(deals.values())

    def _restore_entrants(self, event: EventFile) -> None:
        entrants = {entrant.id: entrant for entrant in event.entrants}
        for line, content in self._notes["entrant"]:
            number = str(content.pop("number", ""))
            with _at(line):
                entrants[number] = from_plain(Entrant, to_plain(entrants.get(number, Entrant(id=number))) | content)
        event.entrants = list(entrants.values())
        ids = {number: entrant.id for number, entrant in entrants.items()}
        event.rows = [
            replace(row, ns=tuple(ids.get(who, who) for who in row.ns), ew=tuple(ids.get(who, who) for who in row.ew))
            for row in event.rows
        ]

    def _restore_seating(self, event: EventFile) -> None:
        event.sittings = []
        known = {entrant.id for entrant in event.entrants}
        for line, content in self._notes["sitting"]:
            with _at(line):
                event.sittings.append(from_plain(Sitting, content))
                if stranger := next((who for who in event.sittings[-1].entrants if who not in known), None):
                    raise InputError(f"{stranger} is seated but is not among the entrants")
        tables = {(sitting.round, sitting.table_id): sitting for sitting in event.sittings}
        slots = meetings(event.sittings)
        noted: dict[Meeting, list[Row]] = {}
        rows = []
        for line, content in self._notes["result"]:
            with _at(line):
                got = from_plain(SubmitResult, content)
                if (got.round, got.table) not in tables or not (got.ns and got.ew):
                    raise InputError(f"nobody is seated at table {got.table} in round {got.round}")
                row = Row(got.board, got.ns, got.ew, completed(got.outcome, got.board), line=line)
            row = _placed(row, tables[got.round, got.table])
            if got.outcome.status == "played":
                noted.setdefault((row.session, row.board, row.ns, row.ew), []).append(row)
            else:
                rows.append(row)
        for row in event.rows:
            if row.outcome is None:
                continue
            meeting = (row.session, row.board, row.ns, row.ew)
            if noted.get(meeting):
                rows.append(_agreeing(row, noted[meeting]))
            else:
                slot = _only_slot(row, slots.pop(meeting, []))
                rows.append(_placed(row, tables[slot.round, slot.table]))
        event.rows = [replace(row, ns_players=None, ew_players=None) for row in rows]  # line-ups are commands


def _placed(row: Row, sitting: Sitting) -> Row:
    return replace(row, round=sitting.round, table=sitting.table, section=sitting.section, session=sitting.session)


def _agreeing(shown: Row, noted: list[Row]) -> Row:
    """Take the note that stands behind a traveller's line out of the list."""
    for place, row in enumerate(noted):
        if shown.outcome and row.outcome and shown_score(shown.outcome) == shown_score(row.outcome):
            return noted.pop(place)
    raise InputError(
        f"line {shown.line}: this score differs from the ruling in Topboard's note on line {noted[0].line}; "
        "delete that note if the ruling no longer stands"
    )


def _only_slot(row: Row, slots: Sequence[Slot]) -> Slot:
    if len(slots) != 1:
        sides = f"{'+'.join(row.ns)} against {'+'.join(row.ew)} on board {row.board}"
        raise InputError(f"line {row.line}: the seating in Topboard's notes has no free place for {sides}")
    return slots[0]


def _json_object(text: str) -> dict[str, Any]:
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise InputError("it is damaged: a kind and a JSON object were expected")
    return found


@contextmanager
def _at(line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"line {line}: Topboard's note: {error}") from None
