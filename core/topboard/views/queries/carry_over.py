"""What each entrant takes from one stage to the next."""

from collections.abc import Mapping

from topboard.errors import InputError
from topboard.log.protocol import Stamp
from topboard.scoring.pairs import PairsScorer
from topboard.scoring.precision import tidied
from topboard.tournament.state import Tournament
from topboard.views.feeds import open_feed
from topboard.views.query import Query, whole_number


def carry_overs(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    percent, tables, rules = whole_number(params, "percent"), whole_number(params, "tables") or 0, state.rules
    if percent is None or percent > 100:
        raise InputError("Give `percent`, from 0 to 100: how much of this stage is carried over.")
    if rules.totals_per_board or rules.matches.knockout:
        raise InputError("Only totals are carried over, not IMPs per board or the round of a knockout.")
    feed, share, factor = open_feed(state, who.role), percent / 100, 1.0
    places = feed.standings().places()
    scorer = getattr(feed.scorer, "inner", feed.scorer)  # tie-breaks wrap it
    if isinstance(scorer, PairsScorer) and (rules.method, rules.cross_imp_divisor) == ("cross_imps", "none"):
        if tables < 2:
            raise InputError("Give `tables`, at least 2: undivided cross-IMPs grow with the tables in the final.")
        factor = (tables - 1) / (scorer.ledger.common_top or 1)
    by_percent = isinstance(scorer, PairsScorer) and rules.method == "matchpoints"
    rows = [
        {
            "id": place.id,
            "carry_over": 0.0 if by_percent else share * factor * place.score,
            "carry_over_boards": share * place.boards,
            "carry_over_percent": place.percent if by_percent else None,
        }
        for place in places
    ]
    return {"entrants": tidied(rows)}


QUERIES = [
    Query("carry-over", "What `percent` of each entrant's score is worth in a final of `tables` tables", carry_overs),
]
