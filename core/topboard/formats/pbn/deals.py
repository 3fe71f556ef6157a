"""Deals from PBN, checked card by card.

A file's own double-dummy tables are left unread: some programs write 1 for every contract that fails.
"""

import re
from dataclasses import dataclass, field

from topboard.bridge.board import SEATS, Seat, dealer, vulnerability
from topboard.errors import InputError
from topboard.formats.pbn.syntax import Game, Pbn, parse_pbn
from topboard.formats.text import decode_text
from topboard.model.deal import Deal, checked_hands
from topboard.model.record import MAX_ROUNDS

_VULNERABLE = {"none": "None", "love": "None", "-": "None", "ns": "NS", "ew": "EW", "all": "All", "both": "All"}


@dataclass(slots=True)
class DealFile:
    deals: list[Deal] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what the director should know before using them


def read_deals(data: bytes, name: str, session: int = 1) -> DealFile:
    """`name` is only for messages."""
    try:
        found = deals_of(parse_pbn(decode_text(data)), session)
        if not found.deals:
            raise InputError("there are no deals in it: no PBN game has a Deal tag with cards")
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return found


def deals_of(pbn: Pbn, session: int = 1) -> DealFile:
    """A file of several sessions numbers them itself."""
    games = [game for game in pbn.games if re.search(r"\w", game.get("Deal").partition(":")[2] or game.get("Deal"))]
    found = DealFile()
    numbered = any(game.get("Board") for game in games)
    if games and not numbered:
        found.notes.append("The deals have no board numbers, so they are numbered from 1.")
    sessions = {game.get("Session") for game in pbn.games}
    several = len(sessions) > 1 and sessions <= {str(number) for number in range(1, MAX_ROUNDS + 1)}
    seen: dict[tuple[int, int], tuple[int, Deal]] = {}
    mismarked: dict[int, None] = {}
    for place, game in enumerate(games, start=1):
        line = game.tags["deal"].line
        board = _board(game.get("Board") if numbered else str(place), line)
        try:
            hands = checked_hands(_hands(game.get("Deal")))
        except InputError as error:
            raise InputError(f"line {line}: board {board}: {error}") from None
        deal = Deal(board=board, hands=hands, session=int(game.get("Session")) if several else session)
        first_line, first = seen.setdefault((deal.session, board), (line, deal))
        if first != deal:
            raise InputError(f"line {line}: board {board} has other cards here than on line {first_line}")
        if not _marked_by_law(game, board):
            mismarked[board] = None
    if mismarked:
        found.notes.append(
            f"The file gives an unusual dealer or vulnerability for board {', '.join(map(str, mismarked))}. "
            "Topboard goes by the board's number (Law 2)."
        )
    found.deals = [seen[key][1] for key in sorted(seen)]
    return found


def _board(text: str, line: int) -> int:
    if not re.fullmatch(r"0{0,9}[1-9][0-9]{0,3}", text.strip()):
        raise InputError(f"line {line}: this deal needs a board number from 1 to 9999, not {text[:20]!r}")
    return int(text)


def _hands(text: str) -> dict[Seat, str]:
    """The tag names a seat, and gives the hands clockwise from it."""
    first, colon, rest = text.upper().partition(":")
    hands = rest.split()
    if not colon or first.strip() not in SEATS:
        raise InputError("a deal starts with the seat of its first hand, such as N:")
    if len(hands) != 4:
        raise InputError(f"the deal has {len(hands)} hands, not 4")
    start = "NESW".index(first.strip())
    return {SEATS[(start + step) % 4]: hand for step, hand in enumerate(hands) if hand != "-"}


def _marked_by_law(game: Game, board: int) -> bool:
    vulnerable = _VULNERABLE.get(game.get("Vulnerable").lower(), vulnerability(board))
    return vulnerable == vulnerability(board) and game.get("Dealer").upper() in (dealer(board), "")
