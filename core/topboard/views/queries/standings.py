"""The whole ranking at once."""

from collections.abc import Mapping

from topboard.tournament.protocol import Stamp
from topboard.tournament.state import Tournament
from topboard.views.query import EVERYONE, Query, whole_number
from topboard.views.standings import standings_rows


def standings(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    return {"final": state.final, "standings": standings_rows(state, state.standings(whole_number(params, "round")))}


QUERIES = [Query("standings", "The standings, now or after `round`", standings, EVERYONE)]
