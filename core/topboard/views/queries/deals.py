"""Every deal, played or not, which only the director may see."""

from collections.abc import Mapping

from topboard.tournament.commands.deals import Deals
from topboard.tournament.protocol import Stamp
from topboard.tournament.state import Tournament
from topboard.views.deals import deal_view
from topboard.views.query import Query


def deals(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    return {"deals": [deal_view(deal) for deal in state.part(Deals).in_order()]}


QUERIES = [Query("deals", "Every deal, with its analysis if it has one", deals)]
