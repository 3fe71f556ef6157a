"""One TRAVELLER_LINE as an outcome. The score counts, not the contract: it is what the program scored."""

import re
from contextlib import suppress
from dataclasses import replace

from topboard.bridge.board import Seat
from topboard.bridge.contract import HIGHEST_SCORE, parse_card, parse_contract
from topboard.errors import InputError
from topboard.formats.usebio.tree import Element
from topboard.model.deal import SEAT_NAMES
from topboard.model.result import Artificial, Assigned, Average, Outcome, Weighted, completed

GRADES: dict[int, Average] = {60: "average_plus", 50: "average", 40: "average_minus"}
SEAT_WORDS: dict[str, Seat] = {word: seat for seat, name in SEAT_NAMES.items() for word in (seat, name.upper())}

_SIGNS = {"+": 60, "": 50, "=": 50, "-": 40}
_PERCENTAGES = re.compile(r"A(100|\d\d)(100|\d\d)|(100|\d\d?)%?/(100|\d\d?)%", re.ASCII)
_AVERAGES = re.compile(r"A(?:VE?|VG)?([+=-]?)/A(?:VE?|VG)?([+=-]?)")


def outcome_of(line: Element, board: int) -> Outcome:
    mark = line.get("SCORE").upper().replace(" ", "").replace("−", "-")
    if averages := _averages(mark):
        return averages
    if mark in ("NP", "NOTPLAYED"):
        return Outcome(status="not_played")
    outcome = _played(line)
    if mark in ("PASS", "P"):
        outcome = Outcome(contract="PASS")
    elif mark:
        outcome = replace(outcome, score=_score(line, "SCORE"))
    else:
        outcome = _with_each_side(line, outcome)
    if outcome == Outcome():
        return Outcome(status="not_played")
    try:
        return completed(outcome, board)
    except InputError as error:
        raise line.error(str(error), "SCORE") from None


def _averages(mark: str) -> Outcome | None:
    if found := _PERCENTAGES.fullmatch(mark):
        percents = [int(each) for each in found.groups() if each]
    elif found := _AVERAGES.fullmatch(mark):
        percents = [_SIGNS[sign] for sign in found.groups()]
    else:
        return None
    ns, ew = (Artificial(grade=GRADES[p]) if p in GRADES else Artificial(percent=float(p)) for p in percents)
    return Outcome(ns_award=ns, ew_award=ew)


def _with_each_side(line: Element, played: Outcome) -> Outcome:
    """NS_SCORE and EW_SCORE are each side's own. An empty one, or a zero, leaves it to the other."""
    ns, ew = (_score(line, tag) if line.get(tag) else None for tag in ("NS_SCORE", "EW_SCORE"))
    if ns and ew and ns != -ew:
        if ns % 10 or ew % 10:
            raise line.error(f"{ns} and {ew} are not bridge scores: every score ends in 0", "NS_SCORE")
        return Outcome(
            ns_award=Assigned(scores=(Weighted(score=ns),)), ew_award=Assigned(scores=(Weighted(score=-ew),))
        )
    return played if ns is None and ew is None else replace(played, score=ns or -(ew or 0))


def _score(line: Element, tag: str) -> int:
    text = line.get(tag).replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,4}", text) or abs(int(text)) > HIGHEST_SCORE:
        raise line.error(f"{text[:20]!r} is neither a score, such as -620, nor an average, such as A6040", tag)
    return int(text)


def _played(line: Element) -> Outcome:
    text = line.get("CONTRACT")
    try:
        contract = parse_contract(re.sub(r"(=|[+-][0-9]{1,2})$", "", text[:20]) if line.get("SCORE") else text[:20])
    except InputError as error:
        if not text or (not text[0].isdigit() and line.get("SCORE")):
            return Outcome()  # a word such as "Adjusted", beside the score that counts
        raise line.error(str(error), "CONTRACT") from None
    if contract is None:
        return Outcome(contract="PASS")
    declarer = line.get("PLAYED_BY").upper().strip("-?")
    if declarer and declarer not in SEAT_WORDS:
        raise line.error(f"PLAYED_BY should be N, E, S or W, not {declarer[:20]!r}", "PLAYED_BY")
    lead = None
    with suppress(InputError):  # players type "Sx" for a small card, and no score hangs on it
        lead = parse_card(line.get("LEAD")[:20])
    tricks = _tricks(line, 6 + contract.level)
    return Outcome(contract=str(contract), declarer=SEAT_WORDS.get(declarer), tricks=tricks, lead=lead)


def _tricks(line: Element, needed: int) -> int | None:
    text = line.get("TRICKS")
    if text in ("-", "?"):
        return None
    if text == "=":
        return needed
    if re.fullmatch(r"[+-][0-9]{1,2}", text) and 0 <= needed + int(text) <= 13:
        return needed + int(text)
    return line.whole("TRICKS", 0, 13)
