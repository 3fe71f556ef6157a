"""What each entrant takes from one stage to the next."""

from collections.abc import Mapping

from topboard.errors import InputError
from topboard.scoring.carry_over import carry_over
from topboard.scoring.methods import method_for
from topboard.scoring.precision import tidied
from topboard.tournament.protocol import Stamp
from topboard.tournament.state import Tournament
from topboard.views.feeds import open_feed
from topboard.views.query import Query, whole_number


def carry_overs(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    percent, tables, rules = whole_number(params, "percent"), whole_number(params, "tables") or 0, state.rules
    if percent is None or percent > 100:
        raise InputError("Give `percent`, from 0 to 100: how much of this stage is carried over.")
    if rules.totals_per_board or rules.matches.knockout:
        raise InputError("Only totals are carried over, not IMPs per board or the round of a knockout.")
    places = open_feed(state, who.role).standings().places()
    if tables < 2 and any(place.percent is not None for place in places):
        raise InputError("Give `tables`, at least 2: how often each board of the final is played.")
    rows = [(place.id, *carry_over(place, percent / 100, method_for(rules), tables)) for place in places]
    return {"entrants": tidied([dict(zip(("id", "carry_over", "carry_over_boards"), r, strict=True)) for r in rows])}


QUERIES = [
    Query("carry-over", "What `percent` of each entrant's score is worth in a final of `tables` tables", carry_overs),
]
