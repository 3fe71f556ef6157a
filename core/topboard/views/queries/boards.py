"""One board: its deal and its traveller."""

from collections.abc import Mapping

from topboard.log.protocol import Stamp
from topboard.tournament.state import Tournament
from topboard.views.deals import deal_view
from topboard.views.feeds import feed_for
from topboard.views.query import EVERYONE, Query, whole_number
from topboard.views.reveal import LIVE, public_may_see, require_board
from topboard.views.travellers import line_view, lines_of, names_of, shortened, without_averages


def board(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    key = session, number = whole_number(params, "session") or 1, whole_number(params, "board") or 0
    require_board(state, who, key)
    feed = feed_for(state, who.role)
    # Those who have just played a board, and the director, can work out its points from its scores anyway.
    at_table = who.role == "table" and not public_may_see(state, key)
    if feed.rule != LIVE and (at_table or who.role == "director"):
        lines = without_averages(lines_of(state, state.scorer, key))
    else:
        lines = feed.kept(("traveller", key), lambda: lines_of(state, feed.scorer, key))
    own = {params.get("entrant", ""), f"table/{who.table}"}
    shown = [line_view(line) for line in lines] if who.role == "director" else shortened(lines, own)
    deal = state.deals.get(session, number)
    return {
        "session": session,
        "board": number,
        "deal": deal and deal_view(deal),
        "lines": shown,
        "names": names_of(state, (each for line in shown for each in (*line["ns"], *line["ew"]))),
    }


QUERIES = [
    Query(
        "boards/{board}",
        "A board's deal and traveller, in `session`. If it is long, like results share a line, but for `entrant`'s",
        board,
        EVERYONE,
    )
]
