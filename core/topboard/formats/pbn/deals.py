"""Deals from PBN, and a PBN file of deals alone.

A file's own double-dummy tables are left unread: some programs write 1 for every contract that fails.
"""

import re
from collections.abc import Sequence

from topboard.bridge.board import SEATS, Seat, dealer, vulnerability
from topboard.errors import InputError
from topboard.formats.deal_file import DealFile, WrittenDeal, deal_file
from topboard.formats.pbn.games import Pbn
from topboard.formats.pbn.spellings import seat_of, vulnerability_of
from topboard.model.deal import Deal

# In the order of section 3.4 of the standard.
MANDATORY_TAGS = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South"),
    *("Dealer", "Vulnerable", "Deal", "Scoring", "Declarer", "Contract", "Result"),
)


def deals_of(pbn: Pbn, session: int = 1) -> DealFile:
    """A file of several sessions numbers them itself."""
    written = [
        WrittenDeal(
            game.get("Deal"),
            game.tags["deal"].line,
            game.get("Board"),
            number,
            seat_of(game.get("Dealer")) or "",
            vulnerability_of(game.get("Vulnerable")),
        )
        for game, number in zip(pbn.games, pbn.sessions(session), strict=True)
        if re.search(r"\w", game.get("Deal").partition(":")[2] or game.get("Deal"))
    ]
    found = deal_file(written, hands_of)
    found.notes += pbn.repeats("Deal")
    return found


def hands_of(text: str) -> dict[Seat, str]:
    """The tag names a seat, and gives the hands clockwise from it."""
    first, colon, rest = text.upper().partition(":")
    hands = rest.split()
    if not colon or first.strip() not in SEATS:
        raise InputError("a deal starts with the seat of its first hand, such as N:")
    if len(hands) != 4:
        raise InputError(f"the deal has {len(hands)} hands, not 4")
    start = "NESW".index(first.strip())
    return {SEATS[(start + step) % 4]: hand for step, hand in enumerate(hands) if hand != "-"}


def board_tags(board: int, deal: Deal | None) -> dict[str, str]:
    """The mandatory tags, empty but for those of the board itself. The dealer's hand comes first."""
    first = SEATS.index(dealer(board))
    return dict.fromkeys(MANDATORY_TAGS, "") | {
        "Board": str(board),
        "Dealer": dealer(board),
        "Vulnerable": vulnerability(board),
        "Deal": f"{dealer(board)}:{' '.join(deal.hands[s] for s in SEATS[first:] + SEATS[:first])}" if deal else "",
    }


def write_pbn_deals(deals: Sequence[Deal]) -> bytes:
    """In the standard's export format."""
    several = len({deal.session for deal in deals}) > 1
    games = (board_tags(d.board, d) | ({"Session": str(d.session)} if several else {}) for d in deals)
    written = ("".join(f'[{name} "{value}"]\r\n' for name, value in tags.items()) for tags in games)
    return ("% PBN 2.1\r\n% EXPORT\r\n" + "\r\n".join(written)).encode()
