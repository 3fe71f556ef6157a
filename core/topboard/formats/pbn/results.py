"""Results from the score tables of PBN, as Ruter and Magic Contest write them."""

import math
import re
from collections import Counter
from dataclasses import replace

from topboard.bridge.board import SEATS
from topboard.errors import InputError
from topboard.formats.event_file import EventFile, Row
from topboard.formats.limits import checked
from topboard.formats.pbn.conventions import rules_of
from topboard.formats.pbn.entrants import Numbering
from topboard.formats.pbn.syntax import Game, Pbn, TableRow
from topboard.model.adjustment import Adjustment
from topboard.model.result import Artificial, Assigned, Average, Award, Outcome, Weighted, completed

_SIDES = ("NS", "EW")
_AVERAGES: dict[str, Average] = {"A+": "average_plus", "A=": "average", "A": "average", "A-": "average_minus"}


def read_pbn_results(pbn: Pbn) -> EventFile:
    results = [(board_of(game), row) for game in pbn.games for row in game.table("ScoreTable")]
    if not results and any(game.get("Score") for game in pbn.games):
        raise InputError(
            "it has a game for each table, with no pair numbers and no teams. "
            "For a pairs event on RealBridge, use its USEBIO (XML) file"
        )
    if not results:
        raise InputError("there are no results in it: no PBN game has a ScoreTable")
    first = pbn.games[0]
    totals = next(filter(None, (game.table("TotalScoreTable") for game in pbn.games)), [])
    numbering = Numbering.of(totals, [row for _, row in results])
    event = EventFile(
        name=first.get("Event"),
        date=first.get("Date").replace(".", "-"),
        club=first.get("Site"),
        form="individual" if numbering.individual else "pairs",
        rules=rules_of(pbn),
    )
    for game in pbn.games:
        if "scoretable" in game.tags and (lacking := numbering.lacking(game.columns("ScoreTable"))):
            raise InputError(f"line {game.tags['scoretable'].line}: ScoreTable has no column {lacking}")
    for board, row in results:
        _read_row(event, numbering, board, row)
    _read_entrants(event, numbering, totals)
    if event.rules.method == "butler" and any(
        row.get(f"Score_{d}") in ("A+", "A-") for _, row in results for d in _SIDES
    ):
        event.notes.append("The file does not say what average plus is worth at Butler: 3 IMPs are assumed.")
    return event


def _read_entrants(event: EventFile, numbering: Numbering, totals: list[TableRow]) -> None:
    """A later session is scored alone, since its totals hold sessions that the file does not."""
    later = any(column.startswith("session") for row in totals for column in row.cells)
    seated = Counter(who for row in event.rows for who in row.ns + row.ew)
    fined = {adjustment.entrant for adjustment in event.adjustments}
    listed, short = set(), []
    for row in totals:
        entrant = numbering.entrant(row)
        if entrant.id in listed:
            raise row.error(f"{entrant.id} has two rows of totals")
        listed.add(entrant.id)
        boards = row.get("NrBoardsSession" if later else "NrBoards")
        if re.fullmatch(r"[0-9]{1,4}", boards) and int(boards) > seated[entrant.id]:
            short.append(f"line {row.line} gives {entrant.id} {boards} boards, but it has {seated[entrant.id]} results")
        if not later:
            entrant = replace(entrant, carry_over=_amount(row, "ScoreCarryOver"))
            if entrant.id not in fined and (amount := _amount(row, "ScorePenalty")):
                event.adjustments.append(Adjustment(id=f"line-{row.line}", entrant=entrant.id, amount=amount))
        if not later or entrant.id in seated:
            event.entrants.append(checked(entrant, row.line))
    event.notes += unread_columns(totals)
    if event.rules.method == "matchpoints" and any(entrant.carry_over for entrant in event.entrants):
        event.notes.append("The file does not say what the carry-over is out of, so percentages take it as a bonus.")
    event.notes += [f"Results may be missing from the file: {first}." for first in short[:1]]
    event.entrants += [numbering.unlisted(who) for who in seated if who not in listed]


def unread_columns(totals: list[TableRow]) -> list[str]:
    """Notes on columns that look like a part of the published totals, and that nothing here adds."""
    filled = {column for row in totals for column, cell in row.cells.items() if cell.strip("+-0.,")}
    unread = sorted(c for c in filled - {"scorecarryover", "scorepenalty"} if re.match(r"score|hcp|handicap", c))
    return [f"The totals have a column {column!r}, which is left out of the scores." for column in unread]


def board_of(game: Game) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]{0,3}", game.get("Board")):
        raise InputError(f"line {game.line}: this game has results but no board number")
    return int(game.get("Board"))


def _read_row(event: EventFile, numbering: Numbering, board: int, row: TableRow) -> None:
    ns, ew = (tuple(filter(None, numbering.seated(row, direction))) for direction in _SIDES)
    marks = row.get("Score_NS").upper(), row.get("Score_EW").upper()
    number, table, section = _whole(row, "Round") or None, _whole(row, "Table") or None, row.get("Section")
    if not (ns or ew):
        raise row.error("a result names nobody")
    if "PEN" in marks:
        unit = "MP" if event.rules.method == "matchpoints" else "IMP"
        for direction in _SIDES:
            for who, seat in zip(numbering.seated(row, direction), numbering.seats(direction), strict=True):
                if who and (amount := _amount(row, f"{unit}_{seat}")):
                    fine = Adjustment(id=f"line-{row.line}-{seat}", entrant=who, amount=amount, round=number or 1)
                    event.adjustments.append(checked(fine, row.line))
    elif "BYE" in marks:
        byes = [(n, e) for n, e in ((ns, ()), ((), ew)) if n or e]
        event.rows += [Row(board, n, e, None, number, table, section, line=row.line) for n, e in byes]
    else:
        ns, ew = (numbering.filled(row, direction) for direction in _SIDES)
        outcome = outcome_of(row, board)
        points = (column for column in row.cells if column.startswith(("mp_", "imp_")))
        if outcome.status == "not_played" and any(row.get(column).strip("+-0.,") for column in points):
            event.notes.append(f"Line {row.line} has points but no score, and is taken as not played.")
        event.rows.append(Row(board, ns, ew, outcome, number, table, section, line=row.line))


def outcome_of(row: TableRow, board: int) -> Outcome:
    try:
        return completed(_outcome(row, (row.get("Score_NS").upper(), row.get("Score_EW").upper())), board)
    except InputError as error:
        raise (error if str(error).startswith("line ") else row.error(str(error))) from None


def _outcome(row: TableRow, marks: tuple[str, str]) -> Outcome:
    """The score counts, not the contract: it is what the program matchpointed."""
    declarer = row.get("Declarer").upper()
    played = Outcome(
        contract=row.get("Contract") or None,
        declarer=declarer if declarer in SEATS else None,
        tricks=_whole(row, "Result"),
        lead=row.get("Lead") if re.fullmatch(r"[CDHS]([2-9TJQKA]|10)", row.get("Lead")) else None,
    )
    ns, ew = award_of(marks[0], 1), award_of(marks[1], -1)
    if ns is None or ew is None or (ns == ew and isinstance(ns, Assigned)):
        only = ns or ew
        if isinstance(only, Artificial):
            raise row.error("one side has an average and the other has no score")
        if only is None:
            return played if played.contract else Outcome(status="not_played")
        return replace(played, score=only.scores[0].score)
    return Outcome(ns_award=ns, ew_award=ew)


def award_of(mark: str, sign: int) -> Award | None:
    """One side's score as it is printed. `sign` is -1 for East-West's."""
    if not mark:
        return None
    if mark in _AVERAGES:
        return Artificial(grade=_AVERAGES[mark])
    if re.fullmatch(r"(100|[0-9]{1,2})%", mark):
        return Artificial(percent=float(mark[:-1]))
    if not re.fullmatch(r"[+-]?[0-9]{1,4}", mark):
        raise InputError(f"{mark!r} is not a score")
    if int(mark) % 10:
        raise InputError(f"{mark} is not a bridge score: every score ends in 0")
    return Assigned(scores=(Weighted(score=sign * int(mark)),))


def _whole(row: TableRow, column: str) -> int | None:
    text = row.get(column)
    if text and not re.fullmatch(r"[0-9]{1,5}", text):
        raise row.error(f"{column} should be a whole number, not {text!r}")
    return int(text) if text else None


def _amount(row: TableRow, column: str) -> float:
    try:
        amount = float(row.get(column).replace(",", ".") or 0)
    except ValueError:
        amount = math.nan
    if not abs(amount) <= 1e6:
        raise row.error(f"{column} should be a number, not {row.get(column)!r}")
    return amount
