"""Deals. A playing director gets only those that their own entrant has played."""

from collections.abc import Iterable

from typing_extensions import TypedDict

from topboard.bridge.board import Seat, Vulnerability, dealer, vulnerability
from topboard.model.deal import Analysis, Deal
from topboard.views.policy import Audience


class DealView(TypedDict):
    board: int
    hands: dict[Seat, str]
    session: int
    analysis: Analysis | None
    dealer: Seat
    vulnerable: Vulnerability


class DealList(TypedDict):
    deals: list[DealView]


def deal_view(deal: Deal) -> DealView:
    """The caller decides who may see it."""
    return {
        "board": deal.board,
        "hands": deal.hands,
        "session": deal.session,
        "analysis": deal.analysis,
        "dealer": dealer(deal.board),
        "vulnerable": vulnerability(deal.board),
    }


def open_deals(audience: Audience, deals: Iterable[Deal]) -> list[DealView]:
    return [deal_view(deal) for deal in deals if audience.sees_deal(deal.session, deal.board)]


def all_deals(audience: Audience) -> DealList:
    return {"deals": open_deals(audience, audience.state.deals.in_order())}
