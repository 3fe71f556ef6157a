"""The director's choice of who may see what, and when. Final results are open to all."""

from dataclasses import field
from typing import Literal

from topboard.model.record import Id, RoundNumber, record

TableMoment = Literal["at_once", "round_end", "never"]


@record
class RankingRule:
    """Which results an audience's ranking counts."""

    when: Literal["live", "completed_boards", "completed_rounds", "final"] = "live"
    frozen_after: RoundNumber | None = None  # later rounds are left out


@record
class Reveal:
    public: RankingRule = field(default_factory=RankingRule)
    projector: RankingRule = field(default_factory=RankingRule)
    tables: RankingRule = field(default_factory=RankingRule)
    director: RankingRule = field(default_factory=RankingRule)
    # When the public sees a board's deal, contracts and scores. It is never before every table has played it.
    boards: Literal["completed_boards", "completed_rounds", "final"] = "completed_boards"
    travellers: TableMoment = "at_once"  # on the tables' devices
    hands: TableMoment = "round_end"  # there too, and never before the traveller
    running_scores: bool = False  # teams: whether the room and the public follow a round that is being played
    playing_director: Id | None = None  # the entrant whose unplayed boards are kept from the director
