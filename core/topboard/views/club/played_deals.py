"""Whether a club has played a deal before, by the digests in its events' summaries."""

from collections.abc import Iterable, Sequence
from datetime import date
from hashlib import sha256
from itertools import groupby

from typing_extensions import TypedDict

from topboard.club.events import EventSummary, PlayedDeals
from topboard.formats.plain import day_of
from topboard.model.deal import Deal
from topboard.tournament.deals.boards import boards_played
from topboard.tournament.state import Tournament

_DIGITS = 12  # with 60,000 deals on record, one upload in a hundred million has a false alarm


class PlayedBefore(TypedDict):
    board: int
    session: int
    event: str
    name: str  # this and the rest are of the event that played it last
    day: date
    as_board: int


def played_deals(state: Tournament, usual_day: date) -> tuple[PlayedDeals, ...]:
    """An event that is final without a board's result, as from a file of totals, has played all of its deals."""
    played = boards_played(state) if state.deals.boards else set()
    deals = (d for d in state.deals.in_order() if (d.session, d.board) in played or (state.final and not played))
    sessions = ((session, list(own)) for session, own in groupby(deals, lambda deal: deal.session))
    return tuple(
        PlayedDeals(
            session=session,
            day=day_of(state.date_of(session)) or usual_day,
            boards=tuple(deal.board for deal in own),
            digests=" ".join(map(_digest, own)),
        )
        for session, own in sessions
    )


def played_before(deals: Sequence[Deal], tournament: str, newest_first: Iterable[EventSummary]) -> list[PlayedBefore]:
    """Of deals that are meant for `tournament`. One that was played there as the very same board is no repeat."""
    wanted: dict[str, list[Deal]] = {}
    for deal in deals:
        wanted.setdefault(_digest(deal), []).append(deal)
    found: dict[tuple[int, int], PlayedBefore] = {}
    for event in newest_first:
        for then in reversed(event.played_deals or ()):
            for board, digest in zip(then.boards, then.digests.split(), strict=True):
                for deal in wanted.get(digest, ()):
                    key = deal.session, deal.board
                    if key not in found and (event.id, then.session, board) != (tournament, *key):
                        found[key] = PlayedBefore(
                            board=deal.board,
                            session=deal.session,
                            event=event.id,
                            name=event.name,
                            day=then.day,
                            as_board=board,
                        )
    return [found[key] for key in sorted(found)]


def _digest(deal: Deal) -> str:
    """The same whoever holds which hand, and whatever the board's number."""
    return sha256(" ".join(sorted(deal.hands.values())).encode()).hexdigest()[:_DIGITS]
