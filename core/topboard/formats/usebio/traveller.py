"""One TRAVELLER_LINE as an outcome. The score counts, not the contract: it is what the program scored."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from topboard.bridge.board import Seat
from topboard.bridge.contract import HIGHEST_SCORE, PASSED_OUT, is_passed_out, parse_card, parse_contract
from topboard.errors import InputError
from topboard.formats.usebio.spellings import UNPLAYED, averages, mark_of, names_an_award
from topboard.formats.usebio.tree import Element
from topboard.model.deal import SEAT_NAMES
from topboard.model.result import Assigned, Outcome, Weighted, completed

SEAT_WORDS: dict[str, Seat] = {word: seat for seat, name in SEAT_NAMES.items() for word in (seat, name.upper())}
NOT_PLAYED = Outcome(status="not_played")
UNSAID_AWARD = Outcome(status="pending")  # the line names an award, and leaves its size to the points

_SCORES = ("SCORE", "NS_SCORE", "EW_SCORE")
_PLAY = ("CONTRACT", "PLAYED_BY", "TRICKS", "LEAD")


def outcome_of(line: Element, board: int, doubts: list[str]) -> Outcome:
    """A fault in the contract, beside a sound score, is added to `doubts`."""
    if (worded := _in_scores(line)) is not None:
        return worded
    scored = _scored(line)
    if not (scored.score or scored.ns_award) and (worded := _in_play(line)) is not None:
        return worded
    if scored.ns_award:
        return scored
    outcome = replace(_played(line, None if scored.score is None else doubts), score=scored.score)
    if outcome == Outcome():
        return NOT_PLAYED
    try:
        return completed(outcome, board)
    except InputError as error:
        raise line.error(str(error), "SCORE") from None


def is_marked_unplayed(line: Element) -> bool:
    return any(_mark(line, tag) in UNPLAYED for tag in (*_SCORES, "CONTRACT"))


def _mark(line: Element, tag: str) -> str:
    mark = mark_of(line.get(tag))
    return mark if mark.strip("-?") else ""


def _in_scores(line: Element) -> Outcome | None:
    """From the mark for both sides, or else from each side's own."""
    both, ns, ew = (_mark(line, tag) for tag in _SCORES)
    marks = [both] if both else [mark for mark in (ns, ew) if mark.strip("0")]
    if not marks or marks[0].lstrip("+-").isdigit():
        return None
    if all(map(is_passed_out, marks)):
        return Outcome(contract=PASSED_OUT, score=0)
    if UNPLAYED.issuperset(marks):
        return NOT_PLAYED
    return averages(*marks) or ((_in_play(line) or UNSAID_AWARD) if all(map(names_an_award, marks)) else None)


def _in_play(line: Element) -> Outcome | None:
    """A word in place of the contract, or of the rest of the play where there is no contract."""
    contract = _mark(line, "CONTRACT")
    for mark in [contract] if contract else (_mark(line, tag) for tag in _PLAY):
        if is_passed_out(mark):
            return Outcome(contract=PASSED_OUT, score=0)
        if mark in UNPLAYED:
            return NOT_PLAYED
        if mark and not mark.isdigit() and (found := averages(mark)):
            return found
    return UNSAID_AWARD if names_an_award(contract) and not line.get("SCORE") else None


def _scored(line: Element) -> Outcome:
    """NS_SCORE and EW_SCORE are each side's own. An empty one, or a zero, leaves it to the other."""
    if _mark(line, "SCORE"):
        return Outcome(score=_score(line, "SCORE"))
    ns, ew = (_score(line, tag) if _mark(line, tag) else None for tag in _SCORES[1:])
    if ns and ew and ns != -ew:
        if ns % 10 or ew % 10:
            raise line.error(f"{ns} and {ew} are not bridge scores: every score ends in 0", "NS_SCORE")
        return Outcome(
            ns_award=Assigned(scores=(Weighted(score=ns),)), ew_award=Assigned(scores=(Weighted(score=-ew),))
        )
    return Outcome(score=None if ns is None and ew is None else ns or -(ew or 0))


def _score(line: Element, tag: str) -> int:
    text = line.get(tag).replace("−", "-")
    found = re.fullmatch(r"([+-]?[0-9]{1,4})([.,]0{0,2})?", text)  # with three zeros, it may be thousands
    if not found or abs(int(found[1])) > HIGHEST_SCORE:
        raise no_score(line, tag)
    return int(found[1])


def no_score(line: Element, tag: str = "") -> InputError:
    tag = tag or next((each for each in (*_SCORES, "CONTRACT") if line.get(each)), "")
    return line.error(f"{line.get(tag)[:20]!r} is neither a score, such as -620, nor an average, such as A6040", tag)


def _played(line: Element, doubts: list[str] | None) -> Outcome:
    """With no `doubts` to add to, the score hangs on the contract, and a fault in it is an error."""
    text, outcome = _mark(line, "CONTRACT") and line.get("CONTRACT")[:20], Outcome()
    if not text or (doubts is not None and names_an_award(mark_of(text))):
        return outcome
    with _doubting(doubts):
        try:
            contract = parse_contract(text if doubts is None else re.sub(r"(=|[+-][0-9]{1,2})$", "", text))
        except InputError as error:
            raise line.error(str(error), "CONTRACT") from None
        if contract is None:
            return Outcome(contract=PASSED_OUT)
        outcome = Outcome(contract=str(contract))
        with suppress(InputError):  # players type "Sx" for a small card, and no score hangs on it
            outcome = replace(outcome, lead=parse_card(line.get("LEAD")[:20]))
        outcome = replace(outcome, declarer=_declarer(line))
        return replace(outcome, tricks=_tricks(line, 6 + contract.level))
    return outcome  # as far as it could be read


@contextmanager
def _doubting(doubts: list[str] | None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if doubts is None:
            raise
        doubts.append(f"The score counts, although the play is in doubt: {str(error).rstrip('.')}.")


def _declarer(line: Element) -> Seat | None:
    declarer = line.get("PLAYED_BY").upper().strip("-?")
    if declarer and declarer not in SEAT_WORDS:
        raise line.error(f"PLAYED_BY should be N, E, S or W, not {declarer[:20]!r}", "PLAYED_BY")
    return SEAT_WORDS.get(declarer)


def _tricks(line: Element, needed: int) -> int | None:
    text = line.get("TRICKS")
    if text in ("-", "?"):
        return None
    if text == "=":
        return needed
    if re.fullmatch(r"[+-][0-9]{1,2}", text) and 0 <= needed + int(text) <= 13:
        return needed + int(text)
    return line.whole("TRICKS", 0, 13)
