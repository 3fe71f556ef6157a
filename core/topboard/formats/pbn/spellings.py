"""Seats, vulnerability, tricks, averages and scores, as the standard and programs in several languages write them."""

import re
from functools import lru_cache

from topboard.bridge.board import Seat, Vulnerability, direction_of
from topboard.bridge.contract import Contract, is_passed_out
from topboard.errors import InputError
from topboard.formats.averages import artificial
from topboard.model.result import Artificial, Assigned, Award, Weighted

# O is left out: it is East in German and Dutch, and West in French and Spanish.
_SEAT_WORDS: dict[Seat, str] = {
    "N": "N NORTH NORD NOORD",
    "E": "E EAST EST Ø Ö ØST ÖST OST OOST",
    "S": "S SOUTH SUD SYD SØR SÜD Z ZUID",
    "W": "W WEST OUEST V VEST VÄST",
}
_VULNERABLE_WORDS: dict[Vulnerability, str] = {
    "None": "NONE LOVE NIL NEITHER INGEN PERSONNE NIEMAND KEINER",
    "NS": "NS NZ",
    "EW": "EW WE ØV ÖV EO OW",
    "All": "ALL BOTH ALLE ALLA TOUS ALLEN BEIDE",
}
_SEATS = {word: seat for seat, words in _SEAT_WORDS.items() for word in words.split()}
_VULNERABLE = {word: side for side, words in _VULNERABLE_WORDS.items() for word in words.split()}
_AVERAGE = re.compile(
    r"(?:A|AV|AVE|AVG|AVERAGE|M|MID|MIDDELS?|MEDEL|MITTEL|MOY|MOYENNE|MEDIA|GEM|ŚR)\.?(?:=|(\+|PLUSS?)|(-|MINUS|MOINS))?"
)
_PERCENT = r"(100|[0-9]{1,2}(?:[.,][0-9]{1,20})?)"
_TWO_PERCENTS = re.compile(rf"{_PERCENT}%?[-/]{_PERCENT}%?|A([0-9]{{2}})([0-9]{{2}})")
_NOT_PLAYED = ("NP", "N/P", "NOTPLAYED", "NOPLAY", "IKKESPILT", "EJSPELAD", "NONJOUÉ", "NONJOUÉE", "NIETGESPEELD")


def seat_of(text: str) -> Seat | None:
    """A caret marks a dummy who played the hand, which changes no score."""
    return _SEATS.get(text.upper().lstrip("^"))


def vulnerability_of(text: str) -> Vulnerability | None:
    return "None" if text == "-" else _VULNERABLE.get(re.sub(r"[-/ ]", "", text.upper()))


def tricks_of(text: str, contract: Contract, declarer: Seat | None) -> int | None:
    """Declarer's, from their number, from one side's (`EW 4`), or from `=`, `+1` and `-2`. None if it is no number."""
    plain = _plain(text)
    if re.fullmatch(r"[0-9]{1,2}", plain):
        return int(plain)
    if re.fullmatch(r"=|[+-][0-9]{1,2}", plain):
        return contract.level + 6 + int(plain.strip("=") or 0)
    if declarer and (found := re.fullmatch(r"(NS|EW)([0-9]{1,2})(?:(?:NS|EW)[0-9]{1,2})?", plain)):
        return int(found[2]) if found[1] == direction_of(declarer) else 13 - int(found[2])
    return None


def is_not_played(text: str) -> bool:
    return _plain(text) in _NOT_PLAYED


@lru_cache(maxsize=1024)
def averages_of(text: str) -> tuple[Artificial, ...]:
    """None, one (`A+`, `AVE`, `60%`), or North-South's and East-West's (`A+/A-`, `60/40`, `A6040`)."""
    plain = _plain(text)
    if both := _TWO_PERCENTS.fullmatch(plain):
        percents = (float(each.replace(",", ".")) for each in both.groups() if each)
        return tuple(map(artificial, percents))
    if re.fullmatch(f"{_PERCENT}%", plain):
        return (Artificial(percent=float(plain[:-1].replace(",", "."))),)
    found = [each for part in plain.split("/", 1) if (each := _AVERAGE.fullmatch(part))]
    if len(found) <= plain.count("/"):
        return ()
    return tuple(artificial(60 if each[1] else 40 if each[2] else 50) for each in found)


@lru_cache(maxsize=1024)
def award_of(mark: str, sign: int) -> Award | None:
    """One side's score as it is printed. `sign` is -1 for East-West's."""
    plain = _plain(mark)
    if not plain.strip("-") or is_not_played(plain):
        return None
    if len(averages := averages_of(plain)) == 1:
        return averages[0]
    found = re.fullmatch(r"([+-]?[0-9]{1,4})(?:[.,]0{1,6})?", "0" if is_passed_out(plain) else plain)
    if not found:
        raise InputError(f"{mark!r} is not a score")
    if int(found[1]) % 10:
        raise InputError(f"{mark} is not a bridge score: every score ends in 0")
    return Assigned(scores=(Weighted(score=sign * int(found[1])),))


def _plain(text: str) -> str:
    """A caret marks what the director has decided."""
    return "".join(text.upper().split()).lstrip("^").replace("−", "-").replace("–", "-")
