"""Every deal, played or not, which only the director may see. A playing director gets those already played."""

from collections.abc import Mapping

from topboard.log.protocol import Stamp
from topboard.tournament.state import Tournament
from topboard.views.deals import deal_view
from topboard.views.query import Query
from topboard.views.reveal import director_may_see


def deals(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    return {
        "deals": [
            deal_view(deal) for deal in state.deals.in_order() if director_may_see(state, deal.session, deal.board)
        ]
    }


QUERIES = [Query("deals", "Every deal, with its analysis if it has one", deals)]
