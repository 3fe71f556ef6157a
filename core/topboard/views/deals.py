"""Deals. A playing director gets only those that their own entrant has played."""

from collections.abc import Iterable

from typing_extensions import TypedDict

from topboard.bridge.board import Seat, Vulnerability, dealer, vulnerability
from topboard.model.deal import Analysis, Deal
from topboard.tournament.deals.boards import boards_due, boards_played
from topboard.views.fingerprints import FingerprintView, fingerprint_view, is_open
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


class SessionFingerprint(FingerprintView):
    has_text: bool  # whether it may be downloaded now


class Dealing(TypedDict):
    """A session's boards, without a card."""

    due: list[int]  # by the seating and the Monrad's plan
    stored: list[int]
    played: list[int]
    fingerprints: list[SessionFingerprint]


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


def dealing(audience: Audience, session: int) -> Dealing:
    state = audience.state
    return {
        "due": sorted(boards_due(state, session)),
        "stored": sorted(board for of, board in state.deals.boards if of == session),
        "played": sorted(board for of, board in boards_played(state) if of == session),
        "fingerprints": [
            {**fingerprint_view(state, each), "has_text": is_open(audience, each)}
            for each in state.deals.fingerprints
            if each.session == session
        ],
    }
