"""Which scorer a tournament's rules call for."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from topboard.scoring.methods import method_for
from topboard.scoring.pairs import PairsScorer
from topboard.scoring.scorer import Scorer, Sheet
from topboard.scoring.teams.scorer import TeamsScorer
from topboard.scoring.tiebreaks.scorer import with_tiebreaks

if TYPE_CHECKING:
    from topboard.model.result import Result
    from topboard.tournament.state import Tournament


def scorer_for(state: Tournament, results: Iterable[Result]) -> Scorer:
    """A new scorer that counts these results, which may be only some of the tournament's."""
    sheet = Sheet(state.rules, state.entrants.values(), state.adjustments)
    scorer: Scorer
    if state.form == "teams":
        scorer = TeamsScorer(sheet, state.match_book)
    else:
        scorer = PairsScorer(sheet, method_for(state.rules))
    scorer = with_tiebreaks(scorer, state.rules)
    scorer.seat(list(state.seating.sittings()))
    for result in results:
        scorer.replace(None, result)
    return scorer
