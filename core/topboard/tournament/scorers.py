"""Which scorer a tournament's rules call for."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from topboard.scoring.methods import method_for
from topboard.scoring.pairs import PairsScorer
from topboard.scoring.scorer import Scorer, Sheet
from topboard.scoring.teams.scorer import TeamsScorer
from topboard.scoring.tiebreaks.scorer import with_tiebreaks
from topboard.scoring.victory_points.pairs import VictoryPointScorer

if TYPE_CHECKING:
    from topboard.model.result import Result
    from topboard.tournament.state import Tournament


def scorer_for(state: Tournament, results: Iterable[Result]) -> Scorer:
    """A new scorer that counts these results, which may be only some of the tournament's."""
    sheet = Sheet(state.rules, list(state.entrants.values()), state.adjustments)
    scorer: Scorer
    if state.form == "teams":
        scorer = TeamsScorer(sheet, state.match_book)
    elif state.rules.matches.pairs_by_vp:
        # Carry-over and fines are in victory points, so they stay out of the scoring of the boards.
        play = Sheet(
            state.rules, [replace(entrant, carry_over=0.0, carry_over_percent=None) for entrant in sheet.entrants], {}
        )
        scorer = VictoryPointScorer(sheet, PairsScorer(play, method_for(state.rules)), state.match_book)
    else:
        scorer = PairsScorer(sheet, method_for(state.rules))
    scorer = with_tiebreaks(scorer, state.rules)
    scorer.seat(list(state.seating.sittings()))
    for result in results:
        scorer.replace(None, result)
    return scorer
