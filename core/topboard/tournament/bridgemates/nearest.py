"""A result as units can show it. They know no split or weighted score, and no score without a contract."""

from functools import cache
from itertools import product

from topboard.bridge.board import Seat, Vulnerability, vulnerability
from topboard.bridge.contract import PASSED_OUT, Contract, north_south_score, parse_contract
from topboard.model.result import Artificial, Assigned, Average, Award, Outcome, Result
from topboard.model.units import UnitResult, UnitSitting


def on_units(result: Result, sitting: UnitSitting) -> UnitResult:
    outcome, swapped = _nearest(result.outcome, result.board), (result.ns, result.ew) == (sitting.ew, sitting.ns)
    if swapped and outcome.ns_award:
        outcome = Outcome(ns_award=outcome.ew_award, ew_award=outcome.ns_award)
    return UnitResult(
        letters=sitting.letters,
        table=sitting.table,
        round=sitting.round,
        board=result.board,
        ns_number=sitting.ns_number,
        ew_number=sitting.ew_number,
        outcome=outcome,
        # Units tell it by the declarer's seat and number.
        swapped=swapped and outcome.declarer is not None and sitting.ns_number != sitting.ew_number,
    )


def _nearest(outcome: Outcome, board: int) -> Outcome:
    if outcome.status != "played":  # a unit goes on only when the board has some entry
        return Outcome(status="deleted" if outcome.status == "deleted" else "not_played")
    award, score = outcome.ns_award, outcome.score
    if isinstance(award, Assigned):
        score = max(award.scores, key=lambda each: each.percent).score
    if isinstance(award, Artificial) or score is None:
        return Outcome(ns_award=Artificial(grade=_grade(award)), ew_award=Artificial(grade=_grade(outcome.ew_award)))
    contract, declarer, tricks = parse_contract(outcome.contract or PASSED_OUT), outcome.declarer, outcome.tricks
    vulnerable = vulnerability(board)
    if (
        contract
        and declarer
        and tricks is not None
        and north_south_score(contract, declarer, tricks, vulnerable) == score
    ):
        return Outcome(contract=str(contract), declarer=declarer, tricks=tricks, lead=outcome.lead)
    plainest = _plainest(vulnerable)
    return plainest[min(plainest, key=lambda each: abs(each - score))]


def _grade(award: Award | None) -> Average:
    if not isinstance(award, Artificial):
        return "average"
    if award.percent is None:
        return award.grade
    return "average_plus" if award.percent >= 55 else "average_minus" if award.percent <= 45 else "average"


@cache
def _plainest(vulnerable: Vulnerability) -> dict[int, Outcome]:
    """For each score that there is, a contract that gives it: undoubled and just made, if that will do."""
    found = {0: Outcome(contract=PASSED_OUT)}
    seats: tuple[Seat, ...] = ("N", "E")
    for doubles, off, level, strain, seat in product(
        range(3), sorted(range(-13, 7), key=abs), range(1, 8), ("S", "NT", "D"), seats
    ):
        contract, tricks = Contract(level, strain, doubles), 6 + level + off
        if 0 <= tricks <= 13:
            played = Outcome(contract=str(contract), declarer=seat, tricks=tricks)
            found.setdefault(north_south_score(contract, seat, tricks, vulnerable), played)
    return found
