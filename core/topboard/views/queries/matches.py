"""Teams: matches, the cross table, the bracket and the pairs' Butler."""

from collections.abc import Mapping

from topboard.log.protocol import Stamp
from topboard.model.shapes import to_plain
from topboard.tournament.state import Tournament
from topboard.views.feeds import feed_for, open_feed
from topboard.views.matches import bracket, cross_table, match_card, round_matches
from topboard.views.query import EVERYONE, Query, whole_number
from topboard.views.scorecards import censored, seen_by
from topboard.views.team_pairs import pairs_butler


def matches(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    number = whole_number(params, "round") or state.seating.current_round
    return round_matches(state, feed_for(state, who.role).scorer, number)


def match(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    label, book = params["match"], state.match_book
    if who.role != "director":
        return censored(state, who, match_card(state, feed_for(state, who.role).scorer, label))
    # A director who enters totals and rulings must see them, whatever the ranking counts.
    playing = state.reveal.playing_director is not None
    card = censored(state, who, match_card(state, feed_for(state, who.role).scorer if playing else state.scorer, label))
    versions = [*book.replaced.get(label, ()), *book.totals.get(label, {}).values()]
    ruled = state.fixtures[label].ruling_version(book)
    return {**card, "total_versions": [to_plain(total) for total in versions], "ruling_version": ruled}


def table(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    feed = open_feed(state, who.role)
    return feed.kept("cross table", lambda: cross_table(state, feed.scorer))


def stages(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    feed = open_feed(state, who.role)
    return feed.kept("bracket", lambda: bracket(state, feed.scorer))


def butler(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    last, seen = open_feed(state, who.role).limited(whole_number(params, "round")), seen_by(state, who)
    results = (r for r in state.entered() if (last is None or r.round <= last) and seen(r.session, r.board))
    return {"pairs": pairs_butler(state, results)}


QUERIES = [
    Query("matches", "The teams matches of `round`, or of the current one", matches, EVERYONE),
    Query("matches/{match}", "One teams match: its boards, segments, line-ups and victory points", match, EVERYONE),
    Query("cross-table", "Every team's matches, in order of rank", table, EVERYONE),
    Query("bracket", "The stages of a knockout", stages, EVERYONE),
    Query("butler", "The pairs of a teams event by Butler, now or after `round`", butler),
]
