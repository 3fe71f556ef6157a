"""What programs write in place of a score."""

import re

from topboard.formats.averages import artificial
from topboard.model.result import Outcome

UNPLAYED = frozenset({"NP", "N/P", "NOPLAY", "NOTPLAYED", "UNPLAYED"})

_AVERAGE = "A(?:VERAGE|VE|VG|V)?"
_SIGNS = {"+": 60, "": 50, "=": 50, "-": 40}
_PERCENT = r"(100|\d\d?)"
_BOTH_SIDES = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        r"A(100|\d\d)(100|\d\d)",
        rf"A?{_PERCENT}%?/A?{_PERCENT}%?",
        rf"{_PERCENT}%?-{_PERCENT}%",
        rf"{_AVERAGE}([+=-]?)/?{_AVERAGE}([+=-]?)",
        rf"{_AVERAGE}([+=-])/?([+=-])",
    )
]
_ONE_SIDE = re.compile(rf"{_AVERAGE}([+=-]?)|{_PERCENT}%|A{_PERCENT}", re.ASCII)
_RULINGS = re.compile(r"(ADJ|ART|RUL|AWARD|WEIGHT)[A-Z]*\.?")


def mark_of(text: str) -> str:
    """In capitals, and with no spaces."""
    return "".join(text[:40].upper().replace("−", "-").split())


def averages(mark: str, other: str | None = None) -> Outcome | None:
    """Both sides' artificial scores, from one mark, or from North-South's and East-West's."""
    if found := next(filter(None, (each.fullmatch(mark) for each in _BOTH_SIDES)), None):
        ns, ew = map(_percent, found.groups())
        return Outcome(ns_award=artificial(ns), ew_award=artificial(ew))
    ours, theirs = _one_side(mark), _one_side(other or "")
    if not other and ours == 50:
        theirs = 50
    return None if ours is None or theirs is None else Outcome(ns_award=artificial(ours), ew_award=artificial(theirs))


def names_an_award(mark: str) -> bool:
    """Such as `ADJ`, or one side's `A+`: only the points can say what both sides got."""
    return bool(_RULINGS.fullmatch(mark) or _ONE_SIDE.fullmatch(mark))


def _one_side(mark: str) -> int | None:
    found = _ONE_SIDE.fullmatch(mark)
    return _percent(next(each for each in found.groups() if each is not None)) if found else None


def _percent(text: str) -> int:
    return _SIGNS[text] if text in _SIGNS else int(text)
