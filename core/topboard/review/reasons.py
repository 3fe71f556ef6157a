"""Why matchpoints and IMPs disagree on a board. Matchpoints count who is beaten, and IMPs by how much (Law 78)."""

from collections import Counter, defaultdict

from topboard.bridge.board import Direction
from topboard.bridge.imps import imps
from topboard.review.play import GAME, PART_SCORE, SLAM, Bid, Play
from topboard.review.shapes import Disagreement, Reason, Worth

# So a top is like eight IMPs: a game bonus.
POINTS_PER_IMP = 6


def difference(worth: Worth, own: Play, others: Counter[Play], direction: Direction) -> Disagreement | None:
    """Each other table has a share in the gap, and the reason is the one with the largest."""
    gap = worth["percent"] - 50 - POINTS_PER_IMP * worth["imps"]
    shares: dict[Reason | None, float] = defaultdict(float)
    tables: dict[Reason | None, Counter[Play]] = defaultdict(Counter)
    for other, count in sorted(others.items(), key=repr):
        ahead = own.score_for(direction) - other.score_for(direction)
        share = 50 * ((ahead > 0) - (ahead < 0)) - POINTS_PER_IMP * imps(ahead)
        if share * gap > 0:
            reason = reason_between(own, other)
            shares[reason] += abs(share) * count
            tables[reason][other] += count
    if not shares:
        return None
    reason = max(shares, key=shares.__getitem__)
    commonest = tables[reason].most_common(1)[0][0]
    alike = sum(count for other, count in tables[reason].items() if _is_alike(other, commonest))
    return {"gap": gap, "reason": reason, "against": {"outcome": commonest.outcome, "count": alike}}


def reason_between(one: Play, other: Play) -> Reason | None:
    """What sets two different scores apart. The order of the two does not matter."""
    if one.passed_out or other.passed_out:
        return "passed_out"
    if one.bid is None or other.bid is None:
        return None
    if _is_two_hundred(one, other) or _is_two_hundred(other, one):
        return "two_hundred"
    if one.bid.side != other.bid.side:
        return "sacrifice" if _saves(one.bid, other.bid) or _saves(other.bid, one.bid) else "competing"
    return _on_the_same_side(one.bid, other.bid)


def _on_the_same_side(one: Bid, other: Bid) -> Reason:
    strains = {one.contract.strain, other.contract.strain}
    if not (one.made or other.made):
        return "doubled" if one.contract.doubles != other.contract.doubles else "undertrick"
    if one.zone != other.zone:
        return "slam_bid" if max(one.zone, other.zone) >= SLAM else "game_bid"
    if one.made != other.made:
        return "made_or_down"
    if one.contract.doubles != other.contract.doubles:
        return "doubled"
    if strains & {"C", "D"} and strains - {"C", "D"}:
        return "minor"
    return "notrump" if "NT" in strains and len(strains) > 1 else "overtrick"


def _is_two_hundred(down: Play, other: Play) -> bool:
    """It is worse than any part-score, by a little."""
    fails = down.bid is not None and down.bid.zone == PART_SCORE and not down.bid.made
    return fails and abs(down.score) == 200 and abs(other.score) < 200


def _saves(bid: Bid, against: Bid) -> bool:
    return not bid.made and against.made and against.zone >= GAME


def _is_alike(one: Play, other: Play) -> bool:
    """Whichever partner declared."""
    return one.score == other.score and (one.bid and one.bid.contract) == (other.bid and other.bid.contract)
