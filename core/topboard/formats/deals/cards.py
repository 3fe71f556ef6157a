"""The pack as dealing machines count it: from the ace of spades down to the two of clubs."""

from collections.abc import Iterable

from topboard.model.deal import RANKS, SUITS

PACK = [suit + rank for suit in SUITS for rank in RANKS]


def hand_of(cards: Iterable[str]) -> str:
    held = list(cards)
    return ".".join("".join(card[1] for card in held if card[0] == suit) for suit in SUITS)
