"""A review. Every score, trick and figure is from the entrant's own side."""

from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypedDict

from topboard.bridge.board import Direction
from topboard.model.deal import ParContract
from topboard.model.result import Outcome

Role = Literal["declaring", "defending"]
Reason = Literal[
    "overtrick",
    "undertrick",
    "notrump",  # against a major
    "minor",
    "two_hundred",  # a part-score that goes down for 200
    "doubled",
    "made_or_down",
    "game_bid",
    "slam_bid",
    "sacrifice",
    "competing",
    "passed_out",
]


class Worth(TypedDict):
    percent: float
    imps: float  # cross-IMPs, for each comparison


class OtherTables(TypedDict):
    outcome: Outcome
    count: int


class Disagreement(TypedDict):
    """Why the two methods see a board differently."""

    gap: float  # how many percentage points better it is at matchpoints, with an IMP counted as `POINTS_PER_IMP`
    reason: Reason | None  # None if a contract is not known
    against: OtherTables  # the commonest result that this reason is about


class DoubleDummy(TypedDict):
    par: int
    par_contracts: Sequence[ParContract]
    score: int | None  # of the contract that was played, with the best play by both sides
    tricks: int | None  # that the entrant's side took beyond that play
    lead_cost: int | None  # the tricks that the opening lead gave declarer, whichever side led


class ReviewBoard(Worth):
    session: int
    board: int
    round: int
    direction: Direction
    outcome: Outcome
    score: int | None  # None for an adjusted score
    role: Role | None
    player: int | None  # who declared or led: 0 for North or East, and 1 for South or West
    one_more: Worth | None  # had the entrant's side taken one more trick
    one_fewer: Worth | None
    others: int  # tables that it is compared with, adjusted scores left out
    usual: OtherTables | None  # their commonest contract, which has no tricks
    as_usual: bool | None  # whether it has this table's strain, side and bonus
    tricks: float | None  # beyond the mean of the tables where the same side played in the same strain
    in_strain: int  # those tables
    from_tricks: Worth | None  # what those tricks brought. The rest of the board's worth came from the contract.
    has_deal: bool
    double_dummy: DoubleDummy | None
    difference: Disagreement | None


class SitOut(Worth):
    session: int
    board: int


class ReviewPlace(TypedDict):
    rank: int
    shared: bool
    of: int
    official: bool  # if not, it counts no fine, carry-over or tie-break


class Split(TypedDict):
    """They add up to the total's distance from average."""

    contracts: Worth
    declaring: Worth
    defending: Worth
    unsplit: Worth  # adjusted scores, sit-outs, and boards with no other table in the same strain


class RoleAverage(Worth):
    """Its IMPs are for each board. The tricks are sums, over the boards that can be compared."""

    role: Role
    player: int | None  # None for the whole side. A defender has the boards on which they led.
    name: str
    boards: int
    tricks: float | None
    double_dummy_tricks: int | None


class Contracts(TypedDict):
    """Counts of boards."""

    as_usual: int
    unusual: int
    above_par: int
    at_par: int
    below_par: int


class Review(TypedDict):
    """The lists of numbers are positions in `boards`."""

    entrant: str
    method: str  # the event's own
    whole: bool  # whether every result that the ranking counts is in it
    total: Worth
    at_matchpoints: ReviewPlace | None
    at_imps: ReviewPlace | None
    boards: list[ReviewBoard]
    sit_outs: list[SitOut]
    split: Split
    averages: list[RoleAverage]
    contracts: Contracts
    disagreements: list[int]
    best: list[int]
    worst: list[int]
    costly_leads: list[int]
    leads_checked: int
