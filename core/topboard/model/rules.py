"""Scoring conventions as data. No scoring code asks which program or country it is serving."""

from dataclasses import field
from typing import Annotated, Literal

from annotated_types import Interval

from topboard.model.match_rules import MatchRules
from topboard.model.record import record
from topboard.model.sitting import SitOutScore
from topboard.model.tiebreak import Tiebreak

Form = Literal["pairs", "teams", "individual"]
Decimals = Annotated[int, Interval(ge=0, le=6)]


@record
class Rules:
    """The defaults are the `standard` preset. Stored data may lack a field, so a default never changes."""

    method: Literal["matchpoints", "butler", "cross_imps", "imps", "board_a_match"] = "matchpoints"
    matchpoint_scale: Literal["2/1/0", "1/0.5/0", "zero_based"] = "2/1/0"
    neuberg: bool = True  # otherwise a short board keeps its own, lower top
    board_decimals: Decimals | None = None  # None adds exact board values
    tie_decimals: Decimals | None = None  # of the percentage or score; None ties only equal values
    factor_totals: bool = True  # show each total as if the entrant had played a full set of boards
    own_average: bool = True  # Law 12C2(c): average plus or minus follows a better or worse session
    lone_score_both_ways: bool = True  # a score set against an average is compared in both directions
    sit_out: SitOutScore = "none"
    monrad_lag: Literal[0, 1] = 1
    matches: MatchRules = field(default_factory=MatchRules)
    tiebreaks: tuple[Tiebreak, ...] = ()  # in the order that they are tried


PRESETS: dict[str, Rules] = {
    "standard": Rules(),
    "nordic": Rules(matchpoint_scale="zero_based", sit_out="own_average"),
    "ebu": Rules(board_decimals=2, monrad_lag=0, matches=MatchRules(scale="wbf_discrete")),
    "acbl": Rules(matchpoint_scale="1/0.5/0", board_decimals=2, lone_score_both_ways=False, monrad_lag=0),
}
