"""Teams: matches, the cross table, the bracket and the pairs' Butler."""

from collections.abc import Mapping

from topboard.model.shapes import to_plain
from topboard.tournament.protocol import Stamp
from topboard.tournament.state import Tournament
from topboard.views.matches import bracket, cross_table, match_card, round_matches
from topboard.views.query import Query, whole_number
from topboard.views.team_pairs import pairs_butler


def matches(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    return round_matches(state, state.scorer, whole_number(params, "round") or state.seating.current_round)


def match(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    label, book = params["match"], state.match_book
    versions = [*book.replaced.get(label, ()), *book.totals.get(label, {}).values()]
    return {**match_card(state, state.scorer, label), "total_versions": [to_plain(total) for total in versions]}


def butler(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    last = whole_number(params, "round")
    return {"pairs": pairs_butler(state, (r for r in state.entered() if last is None or r.round <= last))}


QUERIES = [
    Query("matches", "The teams matches of `round`, or of the current one, with running scores", matches),
    Query("matches/{match}", "One teams match: its boards, segments, line-ups and victory points", match),
    Query("cross-table", "Every team's matches, in order of rank", lambda state, *_: cross_table(state, state.scorer)),
    Query("bracket", "The stages of a knockout", lambda state, *_: bracket(state, state.scorer)),
    Query("butler", "The pairs of a teams event by Butler, now or after `round`", butler),
]
