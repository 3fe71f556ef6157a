"""Deals: a BOARD under HANDSET."""

from collections.abc import Sequence

from topboard.bridge.board import Seat
from topboard.errors import InputError
from topboard.formats.usebio.layout import Scope, board_number
from topboard.formats.usebio.traveller import SEAT_WORDS
from topboard.formats.usebio.tree import Element
from topboard.model.deal import Deal, checked_hands

SUIT_TAGS = ("SPADES", "HEARTS", "DIAMONDS", "CLUBS")


def deals_in(root: Element, found: Sequence[Scope]) -> list[Deal]:
    """A HANDSET outside every SESSION belongs to the first."""
    first = min((scope.session for scope in found if scope.element.tag == "SESSION"), default=1)
    seen: dict[tuple[int, int], tuple[int, Deal]] = {}
    for scope in [Scope(root), *found]:
        session = first if scope.element.tag in ("USEBIO", "EVENT") else scope.session
        for board in (each for handset in scope.element.all("HANDSET") for each in handset.all("BOARD")):
            if hands := _hands(board):
                number = board_number(board)
                try:
                    deal = Deal(session=session, board=number, hands=checked_hands(hands))
                except InputError as error:
                    raise board.error(f"board {number}: {error}") from None
                line, earlier = seen.setdefault((session, number), (board.line, deal))
                if earlier != deal:
                    raise board.error(f"board {number} has other cards here than on line {line}")
    return [seen[key][1] for key in sorted(seen)]


def _hands(board: Element) -> dict[Seat, str]:
    hands: dict[Seat, str] = {}
    for hand in board.all("HAND"):
        seat = SEAT_WORDS.get(hand.get("DIRECTION").upper())
        if seat is None or seat in hands:
            raise hand.error("each HAND needs a DIRECTION of its own: North, East, South or West")
        hands[seat] = ".".join("".join(hand.get(suit).split()) for suit in SUIT_TAGS)
    return {seat: hand for seat, hand in hands.items() if hand.strip(".-")}
