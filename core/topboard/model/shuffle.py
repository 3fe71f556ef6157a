"""From random bits to a deal, with every deal equally likely (Law 6). The caller brings the bits."""

from collections.abc import Callable, Iterable
from math import factorial

from topboard.bridge.board import SEATS
from topboard.model.deal import PACK, Deal, hand_of

USUAL_BOARDS = 32  # a club's set
MOST_SHUFFLED = 999

RandomBits = Callable[[int], int]  # gives a number of so many bits


def count_deals(hand_size: int = 13) -> int:
    return factorial(4 * hand_size) // factorial(hand_size) ** 4


_ALL_DEALS = count_deals()


def holders(number: int, hand_size: int = 13) -> list[int]:
    """Who gets each card, as 0 to 3. Each number below `count_deals` gives another deal, in dictionary order."""
    ways, vacant, dealt = count_deals(hand_size), [hand_size] * 4, []
    if not 0 <= number < ways:
        raise ValueError(number)
    for left in range(4 * hand_size, 0, -1):
        # Of the ways to deal the rest, each seat gets this card in a share as large as its share of the vacant places.
        seat = 0
        while number >= (share := ways * vacant[seat] // left):
            number -= share
            seat += 1
        ways = share
        vacant[seat] -= 1
        dealt.append(seat)
    return dealt


def draw_below(limit: int, bits: RandomBits) -> int:
    """A number that is too large is drawn again. Taking its remainder would favour the low ones."""
    while (number := bits((limit - 1).bit_length())) >= limit:
        pass
    return number


def shuffled(boards: Iterable[int], bits: RandomBits, session: int = 1) -> list[Deal]:
    """Each board takes 96 new bits, so no deal says anything about another."""
    return [_deal(board, session, draw_below(_ALL_DEALS, bits)) for board in boards]


def _deal(board: int, session: int, number: int) -> Deal:
    hands: list[list[str]] = [[] for _ in SEATS]
    for card, seat in zip(PACK, holders(number), strict=True):
        hands[seat].append(card)
    return Deal(board=board, session=session, hands=dict(zip(SEATS, map(hand_of, hands), strict=True)))
