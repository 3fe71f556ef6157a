"""Scoring conventions as data. No scoring code asks which program or country it is serving."""

from dataclasses import field
from typing import Annotated, Literal

from annotated_types import Interval

from topboard.model.match_rules import MatchRules
from topboard.model.record import record
from topboard.model.sitting import SitOutScore
from topboard.model.tiebreak import Tiebreak

Form = Literal["pairs", "teams", "individual"]
Method = Literal["matchpoints", "butler", "cross_imps", "imps", "board_a_match"]
MOST_PLAYERS: dict[Form, int] = {"individual": 1, "pairs": 2, "teams": 12}  # of one entrant
Decimals = Annotated[int, Interval(ge=0, le=6)]


@record
class ButlerRules:
    """How the datum is found. Trimming never goes past the median."""

    trim_results: Annotated[int, Interval(ge=0, le=10_000)] = 1  # off each end
    trim_percent: Annotated[float, Interval(ge=0, le=50)] = 0.0  # off each end, in place of a number
    rounding: Literal["fives_away", "fives_even", "towards_zero", "none"] = "fives_away"  # to a multiple of ten
    datum_from: Literal["all_tables", "other_tables"] = "all_tables"
    scale_short_boards: bool = False  # bring the frequencies up to a full board's before trimming


@record
class Rules:
    """The defaults are the `standard` preset. Stored data may lack a field, so a default never changes."""

    method: Method = "matchpoints"
    matchpoint_scale: Literal["2/1/0", "1/0.5/0", "zero_based"] = "2/1/0"
    butler: ButlerRules = field(default_factory=ButlerRules)
    # With n results on the board: n - 1, nothing, n, or the square root of n(n - 1)/2.
    cross_imp_divisor: Literal["comparisons", "none", "results", "root"] = "comparisons"
    average_plus_imps: Annotated[float, Interval(ge=0, le=24)] = 3.0  # Law 12C2(b); for each comparison, if undivided
    neuberg: bool = True  # otherwise a short board keeps its own, lower top, or its raw sum of cross-IMPs
    small_fouled_groups: Literal["ebu", "acbl", "neuberg"] = "ebu"  # when one to three results get fixed percentages
    sections: Literal["across", "apart"] = "across"  # whether a board is compared across the field
    board_decimals: Decimals | None = None  # None adds exact board values
    tie_decimals: Decimals | None = None  # of the percentage or score; None ties only equal values
    factor_totals: bool = True  # show each total as if the entrant had played a full set of boards
    totals_per_board: bool = False  # show IMPs for each board played, and not their sum
    own_average: bool = True  # Law 12C2(c): average plus or minus follows a better or worse session
    lone_score_both_ways: bool = True  # a score set against an average is compared in both directions
    sit_out: SitOutScore = "none"
    monrad_lag: Literal[0, 1] = 1
    matches: MatchRules = field(default_factory=MatchRules)
    tiebreaks: tuple[Tiebreak, ...] = ()  # in the order that they are tried


PRESETS: dict[str, Rules] = {
    "standard": Rules(),
    "nordic": Rules(matchpoint_scale="zero_based", cross_imp_divisor="none", sit_out="own_average"),
    "ebu": Rules(
        butler=ButlerRules(scale_short_boards=True),
        board_decimals=2,
        monrad_lag=0,
        matches=MatchRules(scale="wbf_discrete"),
    ),
    "acbl": Rules(
        matchpoint_scale="1/0.5/0",
        butler=ButlerRules(trim_results=0, trim_percent=5, rounding="fives_even"),
        small_fouled_groups="acbl",
        board_decimals=2,
        lone_score_both_ways=False,
        monrad_lag=0,
    ),
}
