"""Storing deals, and their double-dummy analysis."""

import re
from collections import Counter
from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from annotated_types import Len

from topboard.bridge.board import SEATS, Seat
from topboard.errors import InputError, RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.deal import STRAINS, Analysis, Deal, checked_hands
from topboard.model.record import BoardNumber, Label, RoundNumber, record
from topboard.tournament.deals.boards import boards_played
from topboard.tournament.deals.fingerprints import fingerprints_for
from topboard.tournament.state import Tournament

MAX_DEALS = 10_000


@record
class SetDeals(Command):
    """Store deals, in place of any with the same session and board. Others stay.

    `keep` leaves out the boards that have been `played`, or those and all that are `stored`. With a `salt`, which must
    be random and secret, a fingerprint of the deals is published.
    """

    type: Literal["set_deals"] = "set_deals"
    deals: Annotated[tuple[Deal, ...], Len(1, MAX_DEALS)]
    keep: Literal["none", "played", "stored"] = "none"
    salt: Label = ""

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        (_, board), count = Counter((deal.session, deal.board) for deal in self.deals).most_common(1)[0]
        if count > 1:
            raise RefusalError("bad_deal", f"Board {board} is given twice.", board=board)
        kept = set() if self.keep == "none" else boards_played(state)
        kept.update(state.deals.boards if self.keep == "stored" else ())
        deals = tuple(_checked(state, deal) for deal in self.deals if (deal.session, deal.board) not in kept)
        if not deals:
            raise RefusalError("dealt", "Nothing was dealt: these boards have deals already, or have been played.")
        return [DealsSet(deals=deals), *(fingerprints_for(state, deals, self.salt) if self.salt else ())]


@record
class RemoveDeals(Command):
    """Take away the deals of a session, or of the whole event."""

    type: Literal["remove_deals"] = "remove_deals"
    session: RoundNumber | None = None

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        return [DealsRemoved(session=self.session)]


@record
class RecordAnalysis(Command):
    """Store a deal's double-dummy tricks and par. Refused if the board no longer holds these hands."""

    type: Literal["record_analysis"] = "record_analysis"
    session: RoundNumber = 1
    board: BoardNumber
    hands: dict[Seat, Label]
    analysis: Analysis

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        deal = state.deals.get(self.session, self.board)
        if deal is None or deal.hands != self.hands:
            raise RefusalError("deal_changed", f"Board {self.board} no longer holds these hands.", board=self.board)
        _checked(state, replace(deal, analysis=self.analysis))
        return [DealAnalysed(session=self.session, board=self.board, analysis=self.analysis)]


@record
class DealsSet(Fact):
    type: Literal["deals_set"] = "deals_set"
    deals: tuple[Deal, ...]

    def apply(self, state: Tournament) -> None:
        state.deals.boards.update(((deal.session, deal.board), deal) for deal in self.deals)


@record
class DealsRemoved(Fact):
    type: Literal["deals_removed"] = "deals_removed"
    session: RoundNumber | None = None
    board: BoardNumber | None = None

    def removed(self, state: Tournament) -> list[tuple[int, int]]:
        return [key for key in state.deals.boards if self.session in (None, key[0]) and self.board in (None, key[1])]

    def apply(self, state: Tournament) -> None:
        for key in self.removed(state):
            del state.deals.boards[key]


@record
class DealAnalysed(Fact):
    type: Literal["deal_analysed"] = "deal_analysed"
    session: RoundNumber
    board: BoardNumber
    analysis: Analysis

    def apply(self, state: Tournament) -> None:
        boards = state.deals.boards
        boards[self.session, self.board] = replace(boards[self.session, self.board], analysis=self.analysis)


def _checked(state: Tournament, deal: Deal) -> Deal:
    """In standard notation. Hands that are stored already keep their analysis."""
    try:
        hands = checked_hands(deal.hands)
        if deal.analysis and any(set(deal.analysis.tricks.get(seat, ())) != set(STRAINS) for seat in SEATS):
            raise InputError(f"an analysis gives each seat's tricks in {', '.join(STRAINS)}")
        leads = (each for strains in deal.analysis.leads.values() for each in strains.values()) if deal.analysis else ()
        if not all(re.fullmatch("[0-9a-d]{13}", each) for each in leads):
            raise InputError("an analysis gives the tricks after each of 13 leads, as one hex digit")
    except InputError as error:
        raise RefusalError("bad_deal", f"Board {deal.board}: {error}.", board=deal.board) from None
    stored = state.deals.get(deal.session, deal.board)
    known = stored.analysis if stored and stored.hands == hands else None
    return replace(deal, hands=hands, analysis=deal.analysis or known)
