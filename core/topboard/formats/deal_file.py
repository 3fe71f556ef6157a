"""The deals that a file holds, whatever its format: checked card by card, and each board once."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from topboard.bridge.board import Seat, Vulnerability, dealer, vulnerability
from topboard.errors import InputError
from topboard.model.deal import Deal, checked_hands
from topboard.model.record import MAX_BOARD
from topboard.tournament.deals.commands import MAX_DEALS


@dataclass(slots=True)
class DealFile:
    deals: list[Deal] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what the director should know before using them


@dataclass(frozen=True, slots=True)
class WrittenDeal:
    """As a file gives it. What the file does not say is empty."""

    cards: str  # in the format's own notation
    line: int = 0
    board: str = ""
    session: int = 1
    dealer: str = ""
    vulnerable: Vulnerability | None = None


def deal_file(written: Sequence[WrittenDeal], hands_of: Callable[[str], Mapping[Seat, str]]) -> DealFile:
    """`hands_of` reads the format's notation. Deals with no numbers at all are counted from 1."""
    found = DealFile()
    numbered = any(each.board for each in written)
    if written and not numbered:
        found.notes.append("The deals have no board numbers, so they are numbered from 1.")
    seen: dict[tuple[int, int], tuple[int, Deal]] = {}
    mismarked: dict[int, None] = {}
    for place, each in enumerate(written, start=1):
        board = _board(each.board, each.line) if numbered else place
        if (len(seen) == MAX_DEALS and (each.session, board) not in seen) or board > MAX_BOARD:
            raise InputError(f"a file holds at most {MAX_DEALS:,} deals, on boards numbered up to {MAX_BOARD:,}")
        try:
            deal = Deal(board=board, hands=checked_hands(hands_of(each.cards)), session=each.session)
        except InputError as error:
            cause = f"line {each.line}: board {board}: {error}" if each.line else f"board {board}: {error}"
            raise InputError(cause) from None
        first_line, first = seen.setdefault((deal.session, board), (each.line, deal))
        if first != deal:
            raise InputError(f"line {each.line}: board {board} has other cards here than on line {first_line}")
        if each.dealer not in (dealer(board), "") or each.vulnerable not in (vulnerability(board), None):
            mismarked[board] = None
    if mismarked:
        found.notes.append(
            f"The file gives an unusual dealer or vulnerability for board {', '.join(map(str, mismarked))}. "
            "Topboard goes by the board's number (Law 2)."
        )
    found.deals = [seen[key][1] for key in sorted(seen)]
    return found


def _board(text: str, line: int) -> int:
    if not re.fullmatch(r"0{0,9}[1-9][0-9]{0,3}", text):
        raise InputError(f"line {line}: this deal needs a board number from 1 to 9999, not {text[:20]!r}")
    return int(text)
