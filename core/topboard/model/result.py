"""What happened on one board at one table."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal

from annotated_types import Interval, Len

from topboard.bridge.board import Seat, Vulnerability, vulnerability
from topboard.bridge.contract import (
    HIGHEST_SCORE,
    PASSED_OUT,
    north_south_score,
    parse_card,
    parse_contract,
)
from topboard.errors import InputError
from topboard.model.record import BoardNumber, Id, Label, Percent, RoundNumber, Text, record
from topboard.model.sitting import Side, Slot

Status = Literal["played", "not_played", "late_play", "skipped", "pending", "deleted"]
Average = Literal["average_plus", "average", "average_minus"]
Score = Annotated[int, Interval(ge=-HIGHEST_SCORE, le=HIGHEST_SCORE)]


@record
class Artificial:
    """An artificial adjusted score (Law 12C2). `percent`, if given, is awarded as it stands."""

    kind: Literal["artificial"] = "artificial"
    grade: Average = "average"
    percent: Percent | None = None


@record
class Weighted:
    score: Score  # North-South's, whichever side it is awarded to
    percent: Percent = 100.0
    note: Label = ""  # the contract behind the score, for travellers


@record
class Assigned:
    """An assigned adjusted score, which may be weighted (Law 12C1)."""

    kind: Literal["assigned"] = "assigned"
    scores: Annotated[tuple[Weighted, ...], Len(1, 10)]


Award = Artificial | Assigned


@record
class Outcome:
    """A side with an award gets it in place of the table's score. Only `played` is scored."""

    status: Status = "played"
    contract: Label | None = None
    declarer: Seat | None = None
    tricks: Annotated[int, Interval(ge=-99, le=99)] | None = None  # taken by declarer
    lead: Label | None = None
    score: Score | None = None  # North-South's; worked out from the contract unless the director gives it
    vulnerable: Vulnerability | None = None  # for a board that was wrongly marked (Law 2)
    ns_award: Award | None = None
    ew_award: Award | None = None
    group: Label = ""  # results on a fouled board are compared within their group (Law 87)
    note: Text = ""


@record
class Result:
    round: RoundNumber
    table: Id
    board: BoardNumber
    ns: Side  # who really sat there
    ew: Side
    outcome: Outcome
    version: Id  # the id of the command that made it
    by: Literal["table", "director"]
    at: float  # seconds since 1970
    session: RoundNumber = 1
    section: Label = ""

    @property
    def slot(self) -> Slot:
        return tuple.__new__(Slot, (self.round, self.table, self.board))  # twice as quick as its own constructor


def completed(outcome: Outcome, board: int) -> Outcome:
    """The outcome in standard notation with its score filled in; an impossible one raises InputError."""
    for award in (outcome.ns_award, outcome.ew_award):
        if isinstance(award, Assigned):
            total = sum(share.percent for share in award.scores)
            if abs(total - 100) > 0.11:  # lets 33.3 stand for a third
                raise InputError(f"The weights of an assigned score add up to {total:g}%, not 100%.")
    if outcome.score is not None and outcome.score % 10:
        raise InputError(f"{outcome.score} is not a bridge score: every score ends in 0.")
    if outcome.contract is not None:
        return _with_contract_scored(outcome, outcome.contract, vulnerability(board))
    if outcome.status == "played" and outcome.score is None and not (outcome.ns_award and outcome.ew_award):
        raise InputError("A played board needs a contract, a score, or an award for each side.")
    return outcome


@lru_cache(maxsize=16_384)  # a big field reaches the same few contracts again and again
def _with_contract_scored(outcome: Outcome, text: str, marked: Vulnerability) -> Outcome:
    contract = parse_contract(text)
    if contract is None:
        return replace(outcome, contract=PASSED_OUT, declarer=None, tricks=None, lead=None, score=outcome.score or 0)
    score = outcome.score
    if outcome.declarer is not None and outcome.tricks is not None:
        made = north_south_score(contract, outcome.declarer, outcome.tricks, outcome.vulnerable or marked)
        score = made if score is None else score
    elif score is None:
        raise InputError(f"{contract} needs its declarer and the number of tricks taken.")
    lead = parse_card(outcome.lead) if outcome.lead else None
    return replace(outcome, contract=str(contract), lead=lead, score=score)
