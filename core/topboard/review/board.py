"""One board of a review."""

from collections import Counter

from topboard.bridge.board import Direction, left_of
from topboard.bridge.contract import PASSED_OUT
from topboard.model.deal import Deal
from topboard.model.result import Outcome, Result
from topboard.review.both_ways import BothWays
from topboard.review.play import Bid, Play, play_of, score_with
from topboard.review.reasons import difference
from topboard.review.shapes import DoubleDummy, OtherTables, ReviewBoard, Worth


def review_board(field: BothWays, result: Result, direction: Direction, worth: Worth, deal: Deal | None) -> ReviewBoard:
    own = play_of(result)
    others = field.others(result, own)
    board: ReviewBoard = {
        "session": result.session,
        "board": result.board,
        "round": result.round,
        **worth,
        "direction": direction,
        "outcome": result.outcome,
        "score": own.score_for(direction) if own else None,
        "role": None,
        "player": None,
        "one_more": None,
        "one_fewer": None,
        "others": others.total(),
        "usual": None,
        "as_usual": None,
        "tricks": None,
        "in_strain": 0,
        "from_tricks": None,
        "has_deal": deal is not None,
        "double_dummy": _double_dummy(result, direction, own, deal),
        "difference": difference(worth, own, others, direction) if own else None,
    }
    if usual := _usual(others):
        board["usual"] = usual[0]
        board["as_usual"] = _kind(own) == _kind(usual[1]) if own and _kind(own) else None
    if own and own.bid:
        _add_play(board, field, result, own.bid, others)
    elif own and own.passed_out:
        board["from_tricks"] = {"percent": 0.0, "imps": 0.0}
    return board


def _add_play(board: ReviewBoard, field: BothWays, result: Result, bid: Bid, others: Counter[Play]) -> None:
    direction, score = board["direction"], score_with(result, bid, bid.tricks)
    sign = 1 if bid.side == direction else -1

    def worth_of(tricks: int) -> Worth:
        return field.worth_with(result, direction, score, score_with(result, bid, tricks))

    board["role"] = "declaring" if sign > 0 else "defending"
    if field.knows_seats:
        board["player"] = int((bid.declarer if sign > 0 else left_of(bid.declarer)) in "SW")
    board["one_more"], board["one_fewer"] = (
        worth_of(tricks) if 0 <= tricks <= 13 else None for tricks in (bid.tricks + sign, bid.tricks - sign)
    )
    taken: Counter[int] = Counter()
    for other, count in others.items():
        if other.bid and (other.bid.side, other.bid.contract.strain) == (bid.side, bid.contract.strain):
            taken[other.bid.tricks] += count
    if tables := taken.total():
        # What this contract would have been worth, on average, with the tricks of each of those tables.
        usual = [(worth_of(tricks), count / tables) for tricks, count in taken.items()]
        board["in_strain"], board["tricks"] = tables, sign * (bid.tricks - sum(taken.elements()) / tables)
        board["from_tricks"] = {
            "percent": board["percent"] - sum(each["percent"] * share for each, share in usual),
            "imps": board["imps"] - sum(each["imps"] * share for each, share in usual),
        }


def _kind(play: Play) -> object:
    """2♠ and 3♠ are the same choice, and 4♠ is another. None if the contract is unknown."""
    return (play.bid.side, play.bid.contract.strain, play.bid.zone) if play.bid else play.passed_out or None


def _usual(others: Counter[Play]) -> tuple[OtherTables, Play] | None:
    kinds: dict[object, Counter[Play]] = {}
    for play, count in sorted(others.items(), key=repr):
        if _kind(play):
            kinds.setdefault(_kind(play), Counter())[play] = count
    if not kinds:
        return None
    plays = max(kinds.values(), key=Counter.total)
    play = plays.most_common(1)[0][0]
    if play.bid is None:
        return {"outcome": Outcome(contract=PASSED_OUT), "count": plays.total()}, play
    outcome = Outcome(contract=f"{play.bid.contract.level}{play.bid.contract.strain}", declarer=play.bid.declarer)
    return {"outcome": outcome, "count": plays.total()}, play


def _double_dummy(result: Result, direction: Direction, own: Play | None, deal: Deal | None) -> DoubleDummy | None:
    """A fouled or wrongly marked board is not the one that was analysed."""
    if deal is None or deal.analysis is None or result.outcome.group or result.outcome.vulnerable:
        return None
    analysis, sign = deal.analysis, 1 if direction == "NS" else -1
    found: DoubleDummy = {
        "par": sign * analysis.par,
        "par_contracts": analysis.par_contracts,
        "score": 0 if own and own.passed_out else None,
        "tricks": None,
        "lead_cost": None,
    }
    if own and (bid := own.bid):
        best = analysis.tricks[bid.declarer][bid.contract.strain]
        found["score"] = sign * score_with(result, bid, best)
        found["tricks"] = bid.tricks - best if bid.side == direction else best - bid.tricks
        found["lead_cost"] = deal.lead_cost(bid.declarer, bid.contract.strain, result.outcome.lead or "")
    return found
