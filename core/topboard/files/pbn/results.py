"""Results from the score tables of PBN, as Ruter and Magic Contest write them."""

import math
import re
from dataclasses import replace

from topboard.bridge.board import SEATS
from topboard.errors import InputError
from topboard.files.event_file import EventFile, Row
from topboard.files.pbn.syntax import Game, Pbn, TableRow, parse_pbn
from topboard.model.adjustment import Adjustment
from topboard.model.entrant import Entrant, Player
from topboard.model.result import Artificial, Assigned, Average, Award, Outcome, Weighted, completed
from topboard.model.rules import PRESETS, Rules
from topboard.model.sitting import Side

_AVERAGES: dict[str, Average] = {"A+": "average_plus", "A=": "average", "A": "average", "A-": "average_minus"}


def read_pbn_results(text: str) -> EventFile:
    pbn = parse_pbn(text)
    if not any(game.table("ScoreTable") for game in pbn.games):
        raise InputError("there are no results in it: no PBN game has a ScoreTable")
    first = pbn.games[0]
    event = EventFile(
        name=first.get("Event"),
        date=first.get("Date").replace(".", "-"),
        club=first.get("Site"),
        form="pairs",
        rules=_rules(pbn),
        entrants=[_entrant(row) for game in pbn.games for row in game.table("TotalScoreTable")],
    )
    for game in pbn.games:
        for row in game.table("ScoreTable"):
            _read_row(event, _board(game), row)
    known = {entrant.id for entrant in event.entrants}
    for who in dict.fromkeys(who for row in event.rows for who in row.ns + row.ew if who not in known):
        event.entrants.append(Entrant(id=who, ranked=not who.startswith("?")))
    return event


def _rules(pbn: Pbn) -> Rules:
    first = pbn.games[0]
    scoring = first.get("Scoring")
    if not scoring.lower().startswith(("matchpoints", "mp")) or first.get("Competition") not in ("Pairs", ""):
        raise InputError(f"line {first.line}: {first.get('Competition')} scored by {scoring!r} cannot be read")
    norwegian = "norge" in (pbn.meta.get("Generator") or first.get("Application")).lower()
    return PRESETS["nordic"] if norwegian else replace(PRESETS["nordic"], matchpoint_scale="2/1/0")


def _entrant(row: TableRow) -> Entrant:
    if not row.get("PairId"):
        raise row.error("a row of totals has no PairId")
    names = row.get("Names").split(" - ") if row.get("Names") else []
    players = tuple(Player(name=name.strip(), member=row.get(f"MemberID{n}")) for n, name in enumerate(names, start=1))
    return Entrant(id=row.get("PairId"), players=players, club=row.get("Club"))


def _board(game: Game) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]{0,3}", game.get("Board")):
        raise InputError(f"line {game.line}: this game has results but no board number")
    return int(game.get("Board"))


def _read_row(event: EventFile, board: int, row: TableRow) -> None:
    ns, ew = _side(row, "NS"), _side(row, "EW")
    marks = row.get("Score_NS").upper(), row.get("Score_EW").upper()
    number, table = _whole(row, "Round"), _whole(row, "Table")
    if not (ns or ew):
        raise row.error("a result names neither pair")
    if "PEN" in marks:
        for side, column in ((ns, "MP_NS"), (ew, "MP_EW")):
            if amount := _amount(row, column):
                event.adjustments += [
                    Adjustment(id=f"line-{row.line}", entrant=who, amount=amount, round=number or 1) for who in side
                ]
        return
    outcome = None
    if "BYE" not in marks:
        try:
            outcome = completed(_outcome(row, marks), board)
        except InputError as error:
            raise (error if str(error).startswith("line ") else row.error(str(error))) from None
        ns, ew = ns or (f"?{table or ''}NS",), ew or (f"?{table or ''}EW",)  # a pair that only filled the table
    event.rows.append(Row(board, ns, ew, outcome, number, table, row.get("Section")))


def _side(row: TableRow, direction: str) -> Side:
    pair = row.get(f"PairId_{direction}")
    return (pair,) if pair else ()


def _outcome(row: TableRow, marks: tuple[str, str]) -> Outcome:
    """The score counts, not the contract: it is what the program matchpointed."""
    declarer = row.get("Declarer").upper()
    played = Outcome(
        contract=row.get("Contract") or None,
        declarer=declarer if declarer in SEATS else None,
        tricks=_whole(row, "Result"),
        lead=row.get("Lead") if re.fullmatch(r"[CDHS]([2-9TJQKA]|10)", row.get("Lead")) else None,
    )
    ns, ew = _award(row, marks[0], 1), _award(row, marks[1], -1)
    if ns is None or ew is None or (ns == ew and isinstance(ns, Assigned)):
        only = ns or ew
        if isinstance(only, Artificial):
            raise row.error("one side has an average and the other has no score")
        if only is None:
            return played if played.contract else Outcome(status="not_played")
        return replace(played, score=only.scores[0].score)
    return Outcome(ns_award=ns, ew_award=ew)


def _award(row: TableRow, mark: str, sign: int) -> Award | None:
    if not mark:
        return None
    if mark in _AVERAGES:
        return Artificial(grade=_AVERAGES[mark])
    if not re.fullmatch(r"[+-]?[0-9]{1,4}", mark):
        raise row.error(f"{mark!r} is not a score")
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
    if not math.isfinite(amount):
        raise row.error(f"{column} should be a number, not {row.get(column)!r}")
    return amount
