"""An independent model of the play of the cards, slow and plain. Seats are 0 to 3, from North."""

from functools import cache

PACK = [suit + rank for suit in "SHDC" for rank in "AKQJT98765432"]


def dealt(rng):
    cards = rng.sample(PACK, 52)
    return tuple(tuple(sorted(cards[seat::4], key=PACK.index)) for seat in range(4))


def written(hands):
    """As a `Deal` holds them."""
    return {
        seat: ".".join("".join(card[1] for card in hand if card[0] == suit) for suit in "SHDC")
        for seat, hand in zip("NESW", hands, strict=True)
    }


def legal(hand, trick):
    following = [card for card in hand if trick and card[0] == trick[0][0]]
    return following or list(hand)


def step(hands, turn, trick, card, strain):
    """The hands, whose turn it is and the trick after a card. The trick is empty if `turn` has just won one."""
    hands = tuple(tuple(each for each in hand if each != card) for hand in hands)
    trick = (*trick, card)
    if len(trick) < 4:
        return hands, (turn + 1) % 4, trick
    suit = strain if any(each[0] == strain for each in trick) else trick[0][0]
    best = next(each for each in PACK if each in trick and each[0] == suit)
    return hands, (turn + 1 + trick.index(best)) % 4, ()


def at_random(rng, hands, strain, declarer, count):
    """So many legal cards; the position after them; and who has won each trick."""
    position, cards, winners = (hands, (declarer + 1) % 4, ()), [], []
    for _ in range(count):
        hands, turn, trick = position
        cards.append(rng.choice(legal(hands[turn], trick)))
        position = step(*position, cards[-1], strain)
        winners += [] if position[2] else [position[1]]
    return cards, position, winners


@cache
def minimax(position, card, strain, side):
    """The tricks that a side, 0 or 1, takes from here on if this card is played."""
    hands, turn, trick = after = step(*position, card, strain)
    rest = [minimax(after, each, strain, side) for each in legal(hands[turn], trick)]
    return (not trick and turn % 2 == side) + (max if turn % 2 == side else min)(rest, default=0)
