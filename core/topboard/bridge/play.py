"""The play of the cards: whose turn it is, what may be played, and who wins a trick (Laws 41 and 44)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from topboard.bridge.board import Direction, Seat, direction_of, left_of
from topboard.errors import InputError

_LOW_TO_HIGH = "23456789TJQKA"


@dataclass(frozen=True, slots=True)
class Trick:
    leader: Seat
    cards: tuple[str, ...]  # in the order of play, each as suit then rank
    winner: Seat | None = None  # once it has four cards


@dataclass(frozen=True, slots=True)
class Play:
    strain: str
    hands: Mapping[Seat, tuple[str, ...]]  # the cards that are not yet played
    trick: Trick  # the one in progress
    completed: tuple[Trick, ...] = ()

    @classmethod
    def start(cls, hands: Mapping[Seat, tuple[str, ...]], strain: str, declarer: Seat) -> "Play":
        """The defender on declarer's left leads (Law 41A)."""
        return cls(strain, hands, Trick(left_of(declarer), ()))

    @property
    def turn(self) -> Seat:
        """Each player plays in rotation (Law 44B)."""
        return left_of(self.trick.leader, len(self.trick.cards))

    @property
    def legal_cards(self) -> tuple[str, ...]:
        """A player must follow suit if possible, and may otherwise play any card (Law 44C and D)."""
        hand, played = self.hands[self.turn], self.trick.cards
        return tuple(card for card in hand if played and card[0] == played[0][0]) or hand

    def tricks_won(self, side: Direction) -> int:
        return sum(direction_of(trick.winner) == side for trick in self.completed if trick.winner)

    def after(self, cards: Iterable[str]) -> "Play":
        play = self
        for card in cards:
            play = play._after(card)
        return play

    def _after(self, card: str) -> "Play":
        hand, number = self.hands[self.turn], 4 * len(self.completed) + len(self.trick.cards) + 1
        if card not in hand:
            raise InputError(f"Card {number} of the play: {self.turn} is to play, and does not hold {card}.")
        if card not in self.legal_cards:
            raise InputError(f"Card {number} of the play: {self.turn} must follow suit, and cannot play {card}.")
        hands = {**self.hands, self.turn: tuple(each for each in hand if each != card)}
        trick = replace(self.trick, cards=(*self.trick.cards, card))
        if len(trick.cards) < 4:
            return replace(self, hands=hands, trick=trick)
        winner = _winner(trick, self.strain)  # who leads to the next trick (Law 44G)
        return Play(self.strain, hands, Trick(winner, ()), (*self.completed, replace(trick, winner=winner)))


def _winner(trick: Trick, strain: str) -> Seat:
    """The highest trump, or else the highest card of the suit led (Law 44E and F)."""
    led = trick.cards[0][0]
    best = max(trick.cards, key=lambda card: (card[0] == strain, card[0] == led, _LOW_TO_HIGH.index(card[1])))
    return left_of(trick.leader, trick.cards.index(best))
