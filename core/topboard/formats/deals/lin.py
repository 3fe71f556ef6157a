"""LIN, as Bridge Base Online writes it for vugraph and for a player's hands: `name|value|`, again and again."""

import re

from topboard.bridge.board import Seat, Vulnerability
from topboard.errors import InputError
from topboard.formats.deal_file import DealFile, WrittenDeal, deal_file
from topboard.formats.text import lines_of
from topboard.model.deal import SUITS

_SEATS: tuple[Seat, ...] = ("S", "W", "N", "E")
_DEALERS = dict(zip("1234", _SEATS, strict=True))
_VULNERABLE: dict[str, Vulnerability] = {"o": "None", "0": "None", "-": "None", "n": "NS", "e": "EW", "b": "All"}
# Each is found by its name, and not by counting bars, because commentary may hold one.
_PARTS = re.compile(
    r"""(?:^|(?<=\|))\s{0,9}(?:
        qx\|[oc]?\s?(?P<room_board>[0-9]{0,9})
      | ah\|\s?(?:(?:board|deal|hand|spill?|spel|bricka|donne|jako|rozdanie)\s?\#?)?(?P<heading>[0-9]{1,9})\b
      | md\|(?P<cards>[0-4]?\s?[,SHDC][^|]*)
      | sv\|(?P<vulnerable>[^|]?)(?=\|)
    )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_HAND = re.compile(r"(?:[SHDC][^SHDC]*+)*")


def read_lin(text: str) -> DealFile:
    """`qx` begins a board; where there is none, so does any part that the board has already."""
    text = "\n".join(lines_of(text))
    boards: list[tuple[int, dict[str, str]]] = []
    line, position = 1, 0
    for found in _PARTS.finditer(text):
        part = found.lastgroup or ""
        line, position = line + text.count("\n", position, found.start(part)), found.start(part)
        if not boards or part == "room_board" or part in boards[-1][1]:
            boards.append((line, {}))
        boards[-1][1][part] = found[part]
        if part == "cards":
            boards[-1] = (line, boards[-1][1])
    return deal_file([_written(line, parts) for line, parts in boards if _has_cards(parts)], _hands)


def _has_cards(parts: dict[str, str]) -> bool:
    return bool(parts.get("cards", "")[1:].upper().strip("SHDC, \n"))


def _written(line: int, parts: dict[str, str]) -> WrittenDeal:
    """The heading goes first: in a file of saved hands, `qx` only counts them."""
    board = parts.get("heading") or parts.get("room_board", "")
    dealer, vulnerable = _DEALERS.get(parts["cards"][0], ""), _VULNERABLE.get(parts.get("vulnerable", "").lower())
    return WrittenDeal(parts["cards"], line, board, dealer=dealer, vulnerable=vulnerable)


def _hands(text: str) -> dict[Seat, str]:
    """After the dealer's digit come the hands from South. The last may be left out, and so may a void's letter."""
    hands = "".join(text.upper().split()).lstrip("01234").rstrip(",").split(",")
    if len(hands) > 4:
        raise InputError(f"the deal has {len(hands)} hands, not 4")
    if not all(map(_HAND.fullmatch, hands)):
        raise InputError("a hand starts with the letter of a suit: S, H, D or C")
    return {
        seat: ".".join("".join(re.findall(f"{suit}([^SHDC]*)", hand)) for suit in SUITS)
        for seat, hand in zip(_SEATS, hands, strict=False)
        if hand.strip(SUITS)
    }
