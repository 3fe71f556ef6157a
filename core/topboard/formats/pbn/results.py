"""Pairs and individuals, from the score tables of PBN."""

import re
from collections import Counter
from dataclasses import replace

from topboard.errors import InputError
from topboard.formats.event_file import SECTIONS_ASSUMED, EventFile, Row
from topboard.formats.limits import checked
from topboard.formats.pbn.artificial import Awarded
from topboard.formats.pbn.conventions import by_topboard, program_of, rules_of
from topboard.formats.pbn.entrants import Numbering
from topboard.formats.pbn.games import Pbn
from topboard.formats.pbn.match_tables import read_pairs_matches
from topboard.formats.pbn.outcomes import Outcomes, board_of
from topboard.formats.pbn.tables import TableRow
from topboard.formats.pbn.totals import is_ranked, unread_columns
from topboard.formats.pbn.travellers import Line, Travellers
from topboard.model.adjustment import Adjustment
from topboard.model.result import Artificial, Outcome

_SIDES = ("NS", "EW")


def read_pbn_results(pbn: Pbn) -> EventFile:
    travellers = Travellers.of(pbn)
    if not travellers.lines:
        raise _no_results(pbn)
    numbering, notes = Numbering.of(travellers), list[str]()
    event = EventFile(
        name=pbn.games[0].get("Event"),
        date=pbn.games[0].get("Date").replace(".", "-"),
        club=pbn.games[0].get("Site"),
        form="individual" if numbering.individual else "pairs",
        rules=rules_of(pbn, [line.row for line in travellers.lines], notes),
        notes=notes,
    )
    for game in pbn.games:
        table = game.tags.get("scoretable")
        if table and table.section and (lacking := numbering.lacking(game.columns("ScoreTable"))):
            raise InputError(f"line {table.line}: ScoreTable has no column {lacking}")
    reader = _Reader(event, numbering, travellers)
    for line in travellers.lines:
        reader.read(line)
    event.notes += reader.outcomes.notes()
    _read_entrants(event, numbering, travellers, own=by_topboard(pbn))
    if by_topboard(pbn):
        if any(row.outcome is None for row in event.rows):
            event.rules = replace(event.rules, sit_out="own_average")
        read_pairs_matches(pbn, event)
    known = not numbering.by_section and re.search("ruter|magic", program_of(pbn))  # they score across the field
    if len({row.section for row in event.rows}) > 1 and not known:
        event.notes.append(SECTIONS_ASSUMED)
    awards = (each for row in event.rows if row.outcome for each in (row.outcome.ns_award, row.outcome.ew_award))
    if event.rules.method == "butler" and any(isinstance(a, Artificial) and a.grade != "average" for a in awards):
        event.notes.append("The file does not say what average plus is worth at Butler: 3 IMPs are assumed.")
    return event


def _no_results(pbn: Pbn) -> InputError:
    if pbn.first("Score"):
        return InputError(
            "it has a game for each table, with no pair numbers and no teams. "
            "For a pairs event on RealBridge, use its USEBIO (XML) file"
        )
    return InputError("there are no results in it: no PBN game has a ScoreTable")


def _read_entrants(event: EventFile, numbering: Numbering, travellers: Travellers, *, own: bool) -> None:
    """A later session is scored alone, since its totals hold sessions that the file does not."""
    totals, named = travellers.totals, numbering.named(travellers.lines)
    later = any(column.startswith("session") for row in totals for column in row.cells)
    seated = Counter(who for row in event.rows for who in row.ns + row.ew)
    fined = {adjustment.entrant for adjustment in event.adjustments}
    listed, short = set(), []
    for row in totals:
        entrant = replace(numbering.entrant(row), ranked=is_ranked(row, own=own))
        if entrant.id in listed:
            raise row.error(f"{entrant.id} has two rows of totals")
        listed.add(entrant.id)
        boards = row.get("NrBoardsSession" if later else "NrBoards")
        if re.fullmatch(r"[0-9]{1,4}", boards) and int(boards) > seated[entrant.id]:
            short.append(f"line {row.line} gives {entrant.id} {boards} boards, but it has {seated[entrant.id]} results")
        if not later:
            entrant = replace(entrant, carry_over=row.amount("ScoreCarryOver"))
            if entrant.id not in fined and (amount := row.amount("ScorePenalty")):
                event.adjustments.append(Adjustment(id=f"line-{row.line}", entrant=entrant.id, amount=amount))
        if not later or entrant.id in seated:
            entrant = replace(entrant, players=entrant.players or named.get(entrant.id, ()))
            event.entrants.append(checked(entrant, row.line))
    event.notes += unread_columns(totals)
    if event.rules.method == "matchpoints" and any(entrant.carry_over for entrant in event.entrants):
        event.notes.append("The file does not say what the carry-over is out of, so percentages take it as a bonus.")
    event.notes += [f"Results may be missing from the file: {first}." for first in short[:1]]
    event.entrants += [
        replace(numbering.unlisted(who), players=named.get(who, ())) for who in seated if who not in listed
    ]


class _Reader:
    def __init__(self, event: EventFile, numbering: Numbering, travellers: Travellers) -> None:
        self._event, self._numbering, self._offsets = event, numbering, travellers.round_offsets()
        self._awarded = Awarded(event.rules, numbering, travellers.lines)
        self.outcomes = Outcomes()

    def read(self, line: Line) -> None:
        row, numbering = line.row, self._numbering
        ns, ew = (tuple(filter(None, numbering.seated(row, direction))) for direction in _SIDES)
        marks = {row.get(column).upper() for column in ("Score_NS", "Score_EW", "Contract")}
        number = line.round(self._offsets)
        place = number, row.whole("Table") or None, row.get("Section"), line.session
        seated = Row(board_of(line.game), ns, ew, None, *place, line=row.line)
        if not (ns or ew):
            raise row.error("a result names nobody")
        if "PEN" in marks:
            self._fine(row, number or 1)
        elif "BYE" in marks:
            self._event.rows += [replace(seated, ns=n, ew=e) for n, e in ((ns, ()), ((), ew)) if n or e]
        else:
            ns, ew = (numbering.filled(row, direction) for direction in _SIDES)
            self._event.rows.append(replace(seated, ns=ns, ew=ew, outcome=self._outcome(line)))

    def _fine(self, row: TableRow, number: int) -> None:
        unit = "MP" if self._event.rules.method == "matchpoints" else "IMP"
        for direction in _SIDES:
            for who, seat in zip(self._numbering.seated(row, direction), self._numbering.seats(direction), strict=True):
                if who and (amount := row.amount(f"{unit}_{seat}")):
                    fine = Adjustment(id=f"line-{row.line}-{seat}", entrant=who, amount=amount, round=number)
                    self._event.adjustments.append(checked(fine, row.line))

    def _outcome(self, line: Line) -> Outcome:
        row = line.row
        outcome = self.outcomes.of(row, line.game, self._awarded.on(row))
        points = (column for column in row.cells if column.startswith(("mp_", "imp_", "percentage_")))
        if outcome.status == "not_played" and any(row.get(column).strip("+-0.,") for column in points):
            self._event.notes.append(f"Line {row.line} has points but no score, and is taken as not played.")
        return outcome
