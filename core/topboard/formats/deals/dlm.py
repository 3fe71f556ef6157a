"""DLM, Duplimate's INI file. It always lists boards 1 to 99, and says which of them are real."""

import re
from collections.abc import Sequence
from functools import reduce
from operator import xor

from topboard.bridge.board import SEATS, Seat
from topboard.errors import InputError
from topboard.formats.deal_file import DealFile, WrittenDeal, deal_file
from topboard.formats.text import lines_of
from topboard.model.deal import PACK, Deal, hand_of

_BOARDS = range(1, 100)
_FILLER = "aaaaaabffffffkkkkkklpppppp"  # a suit for each player

Settings = dict[str, tuple[int, str]]  # by name in lower case, with the line


def read_dlm(text: str) -> DealFile:
    settings: Settings = {}
    for line, content in enumerate(lines_of(text.rstrip("\x1a")), start=1):
        name, _, value = content.partition("=")
        settings.setdefault(name.strip().lower(), (line, value.strip()))
    first, last, copies, stated = (_number(settings, n) for n in ("From board", "To board", "Duplicates", "Checksum"))
    if stated != _heading_checksum(first, last, copies, shown=_setting(settings, "Status")[1].lower() == "show"):
        raise InputError(f"line {settings['checksum'][0]}: the checksum is wrong, so the file is damaged")
    if "crypto key" in settings and _number(settings, "Crypto key"):
        raise InputError("its deals are encrypted: save them again without a key")
    return deal_file([_written(settings, board) for board in range(first, last + 1)], _hands)


def write_dlm(deals: Sequence[Deal]) -> bytes:
    first, last, letters = deals[0].board, deals[-1].board, {deal.board: _letters(deal) for deal in deals}
    settings = {
        "Headline": "Topboard",
        "Status": "Show",
        "Duplicates": 1,
        "From board": first,
        "To board": last,
        "Next board to duplimate": 0,
        "PrintOuts": 0,
        "Crypto key": 0,
        "Checksum": _heading_checksum(first, last, 1, shown=True),
    }
    for board in _BOARDS:
        cards = letters.get(board, _FILLER)
        settings |= {f"Duplicates {board:02}": 0, f"Board {board:02}": f"{cards}{_checksum(board, cards):03}"}
    return ("[Document]\n" + "".join(f"{name}={value}\n" for name, value in settings.items())).encode()


def _setting(settings: Settings, name: str) -> tuple[int, str]:
    if name.lower() not in settings:
        raise InputError(f"it has no line for {name}, so the file is damaged")
    return settings[name.lower()]


def _number(settings: Settings, name: str) -> int:
    line, text = _setting(settings, name)
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise InputError(f"line {line}: {name} should be a whole number, not {text[:20]!r}")
    return int(text)


def _written(settings: Settings, board: int) -> WrittenDeal:
    line, text = _setting(settings, f"Board {board:02}")
    if not re.fullmatch(r"[a-p]{26}[0-9]{3}", text):
        raise InputError(f"line {line}: a board is written as 26 letters from a to p, and three digits")
    if int(text[26:]) != _checksum(board, text[:26]):
        raise InputError(f"line {line}: the checksum is wrong, so the file is damaged")
    return WrittenDeal(text[:26], line, str(board))


def _hands(letters: str) -> dict[Seat, str]:
    """A letter gives the holders of two cards."""
    holders = [SEATS[place] for letter in letters for place in divmod(ord(letter) - ord("a"), 4)]
    return {seat: hand_of(card for card, holder in zip(PACK, holders, strict=True) if holder == seat) for seat in SEATS}


def _letters(deal: Deal) -> str:
    places = [SEATS.index(deal.holder(card)) for card in PACK]
    return "".join(chr(ord("a") + 4 * odd + even) for odd, even in zip(places[::2], places[1::2], strict=True))


def _checksum(board: int, letters: str) -> int:
    return reduce(xor, letters.encode(), board)


def _heading_checksum(first: int, last: int, copies: int, *, shown: bool) -> int:
    return copies ^ first ^ last ^ shown
