"""What happened at a table, from a row of a score table or from a game's own tags."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from topboard.bridge.board import Vulnerability, vulnerability
from topboard.bridge.contract import PASSED_OUT, is_passed_out, parse_card, parse_contract
from topboard.errors import InputError
from topboard.formats.pbn.games import Game
from topboard.formats.pbn.spellings import (
    averages_of,
    award_of,
    is_not_played,
    seat_of,
    tricks_of,
    vulnerability_of,
)
from topboard.formats.pbn.tables import TableRow
from topboard.model.result import Artificial, Assigned, Average, Award, Outcome, completed

NOT_PLAYED = Outcome(status="not_played")
Awards = tuple[Award | None, Award | None]  # North-South's and East-West's

_OPPOSITE: dict[Average, Average] = {
    "average_plus": "average_minus",
    "average": "average",
    "average_minus": "average_plus",
}
_WITH_TRICKS = re.compile(r"([1-7][^=+-]{1,8})(=|[+-][0-9]{1,2})")
_CARET_PERCENT = re.compile(r"\^(100|[1-9][0-9])")
_MOST_LISTED = 5


def board_of(game: Game) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]{0,3}", game.get("Board")):
        raise InputError(f"line {game.line}: this game has results but no board number")
    return int(game.get("Board"))


@dataclass(slots=True)
class Outcomes:
    """Reads a file's results, and keeps what was doubtful in them for a few warnings."""

    _unread: list[int] = field(default_factory=list)  # lines
    _disagreeing: list[int] = field(default_factory=list)
    _one_sided: list[int] = field(default_factory=list)
    _marked: list[int] = field(default_factory=list)  # boards
    _unmarked: list[int] = field(default_factory=list)

    def of(self, row: TableRow, game: Game, awarded: Awards = (None, None)) -> Outcome:
        """`awarded` is what the columns of points mark as artificial."""
        board = board_of(game)
        try:
            return self._outcome(row, board, game.get("Vulnerable"), awarded)
        except InputError as error:
            raise row.error(str(error)) from None

    def notes(self, *, own: bool = False) -> list[str]:
        """In Topboard's `own` files a score that differs from its contract is the director's."""
        templates = (
            (self._unread, "The contract on line {} cannot be read, so only the score is used."),
            (
                [] if own else self._disagreeing,
                "The contract on line {} does not fit the score, which is used.",
            ),
            (self._one_sided, "The average on line {} is for one side, so the other side gets the opposite."),
            (self._marked, "Board {} is scored with the file's vulnerability, which is not that of its number."),
            (self._unmarked, "The vulnerability of board {} cannot be read, so it follows the number (Law 2)."),
        )
        return [template.format(_listed(numbers)) for numbers, template in templates if numbers]

    def _outcome(self, row: TableRow, board: int, marking: str, awarded: Awards) -> Outcome:
        """The score counts, not the contract: it is what the program matchpointed."""
        ns, ew = _awards(row, awarded)
        if isinstance(only := ns or ew, Artificial) and not (ns and ew):
            self._one_sided += [row.line] * (only != _opposite(only))
            ns, ew = ns or _opposite(only), ew or _opposite(only)
        if isinstance(only, Artificial) or (ns and ew and ns != ew):
            return Outcome(ns_award=ns, ew_award=ew)
        score = only.scores[0].score if only else None
        marked = vulnerability_of(marking)
        try:
            played = _played(*map(row.get, ("Contract", "Declarer", "Result", "Lead")), board, marked, score)
        except InputError:
            if score is None:
                raise
            self._unread.append(row.line)
            return Outcome(score=score)
        if score is None and played.tricks is not None:
            self._marked += [board] * bool(played.vulnerable)
            self._unmarked += [board] * bool(marking and not marked)
        elif score is not None and played.score != score:
            self._disagreeing += [row.line] * ("^" not in row.get("Score_NS") + row.get("Score_EW"))
            return replace(played, score=score)
        return played


def _awards(row: TableRow, awarded: Awards) -> tuple[Artificial | Assigned | None, Artificial | Assigned | None]:
    marks = [row.get("Score_NS"), row.get("Score_EW")]
    if all(map(_CARET_PERCENT.fullmatch, marks)):  # no trick score is a plus for both sides
        marks = [f"{mark}%" for mark in marks]
    if both := next((found for mark in marks if len(found := averages_of(mark)) == 2), None):
        return both[0], both[1]
    if "0" in marks and any(mark.strip("+-0") for mark in marks) and not any(map(averages_of, marks)):
        marks = ["" if mark == "0" else mark for mark in marks]  # it fills the loser's column; a ruling's is +0
    given = [award_of(marks[0], 1), award_of(marks[1], -1)]
    if not any(mark.strip("^+-0") for mark in marks):  # no score, or a nought that stands in for one
        averages = [each for column in ("Contract", "Declarer", "Result") for each in averages_of(row.get(column))]
        if averages:
            return averages[0], next((each for each in averages[1:] if each != averages[0]), _second(row))
        if is_not_played(row.get("Contract")):
            return None, None
        if any(awarded) and not row.get("Contract"):
            return awarded
    for side in (0, 1):
        if awarded[side] and not any(mark.startswith("^") for mark in marks):
            given[1 - side] = given[1 - side] or (given[side] if isinstance(given[side], Assigned) else None)
            given[side] = awarded[side]
    return given[0], given[1]


def _second(row: TableRow) -> Artificial | None:
    """`A+/A+` names both sides, but `A+ A+ A+` only fills three columns."""
    found = (averages_of(row.get(column)) for column in ("Contract", "Declarer", "Result"))
    return next((each[1] for each in found if len(each) == 2), None)


def _opposite(award: Artificial) -> Artificial:
    return Artificial(grade=_OPPOSITE[award.grade], percent=None if award.percent is None else 100 - award.percent)


@lru_cache(maxsize=4096)  # a big field reaches the same few contracts again and again
def _played(
    text: str, declarer: str, result: str, lead: str, board: int, marked: Vulnerability | None, score: int | None
) -> Outcome:
    """With the contract's own score, or `score` if the row says too little to work that out."""
    if is_passed_out(text) or (not text and any(map(is_passed_out, (declarer, result)))):
        return Outcome(contract=PASSED_OUT, score=0)
    if not text.strip("-") or is_not_played(text):
        return NOT_PLAYED if score is None else Outcome(score=score)
    if found := _WITH_TRICKS.fullmatch(text):
        text, result = found[1], result or found[2]
    contract, seat = parse_contract(text), seat_of(declarer)
    tricks = tricks_of(result, contract, seat) if contract else None
    if tricks is not None and not 0 <= tricks <= 13:
        raise InputError(f"declarer cannot take {tricks} tricks: a board has 13")
    played = Outcome(
        contract=text,
        declarer=seat,
        tricks=tricks,
        lead=_card(lead),
        score=score if seat is None or tricks is None else None,
        vulnerable=None if marked == vulnerability(board) else marked,
    )
    return completed(played, board)


def _card(text: str) -> str | None:
    try:
        return parse_card(text)
    except InputError:
        return None


def _listed(numbers: Sequence[int]) -> str:
    each = list(dict.fromkeys(numbers))
    return ", ".join([*map(str, each[:_MOST_LISTED]), *["…"] * (len(each) > _MOST_LISTED)])
