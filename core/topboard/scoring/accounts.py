"""The shapes in which a scorer explains itself. They hold every board: `views.scorecards` takes out what is secret.

A list of two has the home side's figure, and then the away side's.
"""

from collections.abc import Sequence
from typing import Literal, NotRequired, final

from typing_extensions import TypedDict

from topboard.bridge.board import Direction
from topboard.model.adjustment import Adjustment
from topboard.model.match import MatchRuling, MatchTotal
from topboard.model.result import Outcome

Source = Literal["scale", "mismatch", "default_win", "default_loss", "director", "bye"]  # of a match's points
Basis = Literal["compared", "artificial", "fouled", "same_direction", "not_played", "waiting"]  # of a board's swing
MarginBand = Sequence[float | None]  # the lowest and highest margins that give the same points


class Workings(TypedDict, total=False):
    """The figures between a board's frequencies and one result's value. Each method has its own."""

    neuberg_factor: float
    small_group: int
    trimmed: float
    mean: float
    datum: float
    imps: float
    divisor: float


class Frequency(TypedDict):
    score: int
    frequency: float
    value: float


class OwnShare(TypedDict):
    score: int
    share: float
    value: float


class ComparisonAccount(Workings):
    """Scores are those of the entrant's side, the best first."""

    results: int
    expected: int
    group_sizes: Sequence[int]
    frequencies: list[Frequency]
    own: list[OwnShare]


class AwardAccount(TypedDict):
    grade: str
    own_average: float | None  # a percentage at matchpoints, and otherwise a board's IMPs


class BoardSeat(TypedDict):
    session: int
    round: int
    table: str
    board: int
    direction: Direction | None  # None at a sit-out
    partner: str | None
    opponents: Sequence[str]


class BoardValue(TypedDict):
    value: float | None
    weight: float | None
    percent: float | None
    factor: float | None


class BoardAccount(BoardSeat, BoardValue):
    outcome: Outcome | None
    comparison: ComparisonAccount | None
    award: AwardAccount | None


class AdjustmentAccount(TypedDict):
    id: str
    round: int
    amount: float
    reason: str


class TotalAccount(TypedDict):
    earned: float
    played_for: float
    factored_to: float
    factored: float
    carry_over: float
    carry_over_boards: float
    score: float
    percent: float | None
    average: NotRequired[float]  # matchpoints: what 50% and 100% of `played_for` come to
    most: NotRequired[float]


class TiebreakRival(TypedDict):
    id: str
    value: float


class TiebreakTerm(TypedDict):
    opponent: str | None
    round: int
    points: float
    opponent_total: float
    imps_won: float
    imps_lost: float
    adds: float


class TiebreakAccount(TypedDict):
    tiebreak: str
    value: float
    limit: float | None
    decided: bool
    behind: list[TiebreakRival]
    level_with: list[TiebreakRival]
    ahead_of: list[TiebreakRival]
    counted: list[TiebreakTerm]


class ScaleAccount(TypedDict):
    name: str
    drawn: float
    most: float | None
    half_match: NotRequired[bool]


class MatchSummary(TypedDict):
    match: str
    home: str
    away: str | None
    rounds: list[int]
    tables: list[str]
    length: int
    scored: int
    imps: list[float]
    points: list[float] | None  # None until the match counts
    complete: bool
    winner: str | None


class SegmentAccount(TypedDict):
    segment: int
    boards: list[int]
    imps: list[float] | None


class RoomResult(TypedDict):
    round: int
    table: str
    ns: str
    ew: str
    outcome: Outcome


class SwingAccount(TypedDict):
    board: int
    session: int
    segment: int | None
    basis: Basis
    values: list[float] | None
    results: list[RoomResult]


class MatchWorkings(MatchSummary):
    scale: ScaleAccount
    margins: list[float]
    bands: list[MarginBand | None]
    points_from: list[Source]
    ruling: MatchRuling
    totals: list[MatchTotal]
    segments: list[SegmentAccount]


class MatchAccount(MatchWorkings):
    boards: list[SwingAccount]


class PairsMatchAccount(TypedDict):
    """One round of pairs who are ranked on victory points."""

    match: str
    round: int
    home: str
    away: str | None
    scale: ScaleAccount
    scores: list[float] | None
    bands: list[MarginBand | None] | None
    points: list[float]
    points_from: list[Source]


class _Account(TypedDict):
    method: str
    tiebreaks: NotRequired[list[TiebreakAccount]]


class _ByMatches(_Account):
    ranked_by: Literal["points", "round_reached"]
    carry_over: float
    adjustments: list[Adjustment]
    score: float


@final
class PairsAccount(_Account):
    boards: list[BoardAccount]
    adjustments: list[AdjustmentAccount]
    total: TotalAccount


@final
class TeamsAccount(_ByMatches):
    matches: list[MatchAccount]
    match_points: float


@final
class VictoryPointAccount(_ByMatches):
    play: PairsAccount
    matches: list[PairsMatchAccount]


Account = PairsAccount | TeamsAccount | VictoryPointAccount
