"""How matches are scored: between teams, and between pairs who meet for a round."""

from typing import Literal

from topboard.model.record import record


@record
class MatchRules:
    scale: Literal["wbf_continuous", "wbf_discrete"] = "wbf_continuous"
    pairs_by_vp: bool = False  # rank pairs on the victory points of their rounds
    knockout: bool = False  # rank on the round reached
