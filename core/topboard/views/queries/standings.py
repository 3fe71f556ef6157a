"""The whole ranking at once."""

from collections.abc import Mapping

from topboard.errors import InputError
from topboard.log.protocol import Stamp
from topboard.tournament.state import Tournament
from topboard.views.feeds import open_feed
from topboard.views.lists import lists_of
from topboard.views.query import EVERYONE, Query, whole_number
from topboard.views.standings import standings_rows


def standings(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    lists, name, through_round = lists_of(state), params.get("list"), whole_number(params, "round")
    if name and name.startswith("session/") and through_round is not None:
        raise InputError("A session's list counts all of its rounds: leave out `round`.")
    feed = open_feed(state, who.role)
    ranking = feed.standings(through_round)
    if name:
        ranking = lists.standings(name, feed.scorer, ranking)
    return {"final": state.final, "lists": lists.names, "standings": standings_rows(state, ranking)}


QUERIES = [Query("standings", "The standings, now or after `round`; `list` names one of `lists`", standings, EVERYONE)]
