"""How matches are scored: between teams, and between pairs who meet for a round."""

from typing import Annotated, Literal

from annotated_types import Interval, Len

from topboard.model.record import Amount, BoardNumber, Count, RoundNumber, record
from topboard.model.sitting import SitOutScore

ScaleName = Literal["wbf_continuous", "wbf_discrete", "wbf_25", "own_table", "imps"]
MatchAward = SitOutScore | Amount  # for a match that is not played: by name, or as so many points


@record
class Band:
    """A line of a VP table. It runs from `margin` up to the next line's."""

    margin: Count
    winner: Amount
    loser: Amount
    boards: BoardNumber | None = None  # None serves every match length that has no lines of its own


@record
class MatchRules:
    scale: ScaleName = "wbf_continuous"  # `imps` ranks on net IMPs, with no victory points
    pairs_by_vp: bool = False  # rank pairs on the victory points of their rounds
    knockout: bool = False  # rank on the round reached
    knockout_from: RoundNumber = 1  # earlier rounds are a qualifying stage, scored in victory points
    own_table: Annotated[tuple[Band, ...], Len(0, 5000)] = ()
    whole_imps: bool = False  # round each board to a whole IMP, not only the match's margin
    bye: MatchAward = "average_plus"
    default_win: MatchAward = "average_plus"
    default_loss: MatchAward = "none"
    board_win: Literal[1, 2] = 2  # board-a-match: the points for a board won
    board_win_margin: Annotated[int, Interval(ge=10, le=100)] = 10  # and the least difference that wins it
