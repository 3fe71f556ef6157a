"""The cards of a board (Law 1), and what they make with all four hands in view."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import field
from typing import Annotated

from annotated_types import Interval

from topboard.bridge.board import SEATS, Seat, left_of
from topboard.errors import InputError
from topboard.model.record import BoardNumber, Label, RoundNumber, record
from topboard.model.result import Score

SUITS = "SHDC"
RANKS = "AKQJT98765432"
PACK = [suit + rank for suit in SUITS for rank in RANKS]  # from the ace of spades, as dealing machines count it
STRAINS = ("NT", "S", "H", "D", "C")
SEAT_NAMES: dict[Seat, str] = {"N": "North", "E": "East", "S": "South", "W": "West"}
_SUIT_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))

Tricks = Annotated[int, Interval(ge=0, le=13)]


@record
class ParContract:
    contract: Label
    declarer: Seat
    tricks: Tricks


@record
class Analysis:
    """Double dummy: the best play by both sides."""

    tricks: dict[Seat, dict[Label, Tricks]]  # by declarer, then by strain
    par: Score  # North-South's
    par_contracts: tuple[ParContract, ...] = ()  # none if the board should be passed out
    # By declarer and strain: declarer's tricks after each card that may be led, as 13 hex digits in the hand's order.
    leads: dict[Seat, dict[Label, Label]] = field(default_factory=dict)


@record
class Deal:
    """Dealer and vulnerability follow from the board's number (Law 2)."""

    board: BoardNumber
    hands: dict[Seat, Label]  # spades.hearts.diamonds.clubs, such as AK64.K5.KQJ8.KJ2
    session: RoundNumber = 1
    analysis: Analysis | None = None

    @property
    def pbn(self) -> str:
        return "N:" + " ".join(self.hands[seat] for seat in SEATS)

    def holder(self, card: str) -> Seat:
        """Who was dealt a card, given as suit then rank."""
        return next(seat for seat in SEATS if card[1] in self.hands[seat].split(".")[SUITS.index(card[0])])

    def cards(self, seat: Seat) -> list[str]:
        return _cards(seat, self.hands[seat])

    def lead_cost(self, declarer: Seat, strain: str, card: str) -> int | None:
        """The tricks that this opening lead gives away, double dummy. None if that is unknown, or not the leader's."""
        after = self.analysis.leads.get(declarer, {}).get(strain) if self.analysis else None
        cards = self.cards(left_of(declarer))
        if self.analysis is None or after is None or card not in cards:
            return None
        return int(after[cards.index(card)], 16) - self.analysis.tricks[declarer][strain]


def hand_of(cards: Iterable[str]) -> str:
    """As `Deal.hands` has it. Each suit keeps the order given."""
    held = list(cards)
    return ".".join("".join(card[1] for card in held if card[0] == suit) for suit in SUITS)


def checked_hands(hands: Mapping[Seat, str]) -> dict[Seat, str]:
    """Four hands in standard order, if they make a pack. One hand may be left out: it holds the rest."""
    cards = {seat: _cards(seat, hands[seat]) for seat in SEATS if seat in hands}
    holders: dict[str, Seat] = {}
    for seat, held in cards.items():
        for card in held:
            if card in holders:
                both = " and ".join(SEAT_NAMES[each] for each in dict.fromkeys((holders[card], seat)))
                raise InputError(f"{_shown(card)} is dealt twice, to {both}")
            holders[card] = seat
    rest = [card for card in PACK if card not in holders]
    if len(cards) < 3:
        raise InputError(f"only {len(cards)} of the four hands are given")
    sizes = Counter(holders.values())
    if wrong := [f"{SEAT_NAMES[seat]} has {sizes[seat]} cards" for seat in cards if sizes[seat] != 13]:
        missing = f"; nobody has {', '.join(map(_shown, rest[:13]))}" if rest and len(cards) == 4 else ""
        raise InputError(" and ".join(wrong) + missing)
    return {seat: hand_of(card for card in PACK if card in cards.get(seat, rest)) for seat in SEATS}


def _cards(seat: Seat, hand: str) -> list[str]:
    suits = hand.upper().replace("10", "T").replace("-", "").split(".")
    if len(suits) != 4:
        raise InputError(f"{SEAT_NAMES[seat]} has {len(suits)} suits, not 4: write spades.hearts.diamonds.clubs")
    cards = [suit + rank for suit, ranks in zip(SUITS, suits, strict=True) for rank in ranks[:60]]
    for card in cards:
        if card[1] not in RANKS:
            raise InputError(f"{SEAT_NAMES[seat]} has {card[1]!r}, which is no card: ranks are {RANKS}")
    return cards


def _shown(card: str) -> str:
    return _SUIT_SIGNS[card[0]] + card[1].replace("T", "10")
