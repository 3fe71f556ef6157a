"""Which scorer an event's rules call for."""

from dataclasses import replace

from topboard.model.match import MatchBook
from topboard.model.rules import Form
from topboard.scoring.methods import method_for
from topboard.scoring.pairs import PairsScorer
from topboard.scoring.pairs_by_vp import VictoryPointScorer
from topboard.scoring.scorer import Scorer, Sheet
from topboard.scoring.teams.scorer import TeamsScorer
from topboard.scoring.tiebreaks.scorer import with_tiebreaks


def new_scorer(form: Form, sheet: Sheet, book: MatchBook) -> Scorer:
    rules = sheet.rules
    scorer: Scorer
    if form == "teams":
        scorer = TeamsScorer(sheet, book)
    elif rules.matches.pairs_by_vp:
        # Carry-over and fines are in victory points, so they stay out of the scoring of the boards.
        entrants = [replace(entrant, carry_over=0.0, carry_over_percent=None) for entrant in sheet.entrants]
        scorer = VictoryPointScorer(sheet, PairsScorer(Sheet(rules, entrants, {}), method_for(rules)), book)
    else:
        scorer = PairsScorer(sheet, method_for(rules))
    return with_tiebreaks(scorer, rules)
