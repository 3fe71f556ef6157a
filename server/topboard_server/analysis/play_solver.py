"""The process that works out what each legal card is worth in a position."""

from typing import NamedTuple

from topboard.bridge.board import SEATS, Seat, left_of
from topboard.bridge.play import Play
from topboard.model.deal import hand_of
from topboard_server.analysis.process import answer_lines


class Position(NamedTuple):
    """All that the rest of the play depends on, so that different ways to it share one answer."""

    pbn: str  # the hands as they were before this trick
    strain: str
    leader: Seat
    trick: tuple[str, ...]

    @classmethod
    def of(cls, play: Play) -> "Position":
        trick = play.trick
        on_table = {left_of(trick.leader, at): (card,) for at, card in enumerate(trick.cards)}
        hands = (play.hands[seat] + on_table.get(seat, ()) for seat in SEATS)
        return cls("N:" + " ".join(map(hand_of, hands)), play.strain, trick.leader, trick.cards)


def solve(position: Position) -> dict[str, int]:
    """For each legal card, the tricks that its side takes of this one and those to come."""
    from endplay import dds, types  # never in the server, and only once the priority has been lowered

    deal = types.Deal(position.pbn, types.Player.find(position.leader), types.Denom.find(position.strain))
    for card in position.trick:
        deal.play(card)
    return {"SHDC"[card.suit] + card.rank.abbr: tricks for card, tricks in dds.solve_board(deal)}


if __name__ == "__main__":
    answer_lines(lambda fields: solve(Position(*fields)))
