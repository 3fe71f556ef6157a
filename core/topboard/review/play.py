"""What happened at a table, where no ruling has changed it."""

from typing import NamedTuple

from topboard.bridge.board import Direction, Seat, direction_of, vulnerability
from topboard.bridge.contract import GAME_LEVELS, PASSED_OUT, Contract, north_south_score, parse_contract
from topboard.model.result import Outcome, Result

PART_SCORE, GAME, SLAM, GRAND_SLAM = range(4)


class Bid(NamedTuple):
    contract: Contract
    declarer: Seat
    tricks: int

    @property
    def side(self) -> Direction:
        return direction_of(self.declarer)

    @property
    def made(self) -> bool:
        return self.tricks >= 6 + self.contract.level

    @property
    def zone(self) -> int:
        """The bonus that was bid for, whatever a double makes of it."""
        level = self.contract.level
        return (level >= GAME_LEVELS[self.contract.strain]) + (level >= 6) + (level == 7)


class Play(NamedTuple):
    score: int  # North-South's
    bid: Bid | None = None  # None for a pass-out, and if only the score is known
    passed_out: bool = False

    def score_for(self, direction: Direction) -> int:
        return self.score if direction == "NS" else -self.score

    @property
    def outcome(self) -> Outcome:
        if self.bid is None:
            return Outcome(contract=PASSED_OUT if self.passed_out else None, score=self.score)
        contract, declarer, tricks = self.bid
        return Outcome(contract=str(contract), declarer=declarer, tricks=tricks, score=self.score)


def play_of(result: Result) -> Play | None:
    """None for an adjusted score. A contract that does not give the score is left out."""
    got = result.outcome
    if got.ns_award or got.ew_award or got.score is None:
        return None
    contract = parse_contract(got.contract or PASSED_OUT)
    if contract is None or got.declarer is None or got.tricks is None:
        return Play(got.score, passed_out=got.contract == PASSED_OUT and not got.score)
    bid = Bid(contract, got.declarer, got.tricks)
    return Play(got.score, bid if score_with(result, bid, got.tricks) == got.score else None)


def score_with(result: Result, bid: Bid, tricks: int) -> int:
    """North-South's, had declarer taken so many."""
    vulnerable = result.outcome.vulnerable or vulnerability(result.board)
    return north_south_score(bid.contract, bid.declarer, tricks, vulnerable)
