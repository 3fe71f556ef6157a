"""Small public pages, which need no memory."""

from collections.abc import Collection

from topboard.tournament.room.clock import clock_of
from topboard.views.event import boards_page, event_page
from topboard.views.indexes import Indexes
from topboard.views.names import names_of
from topboard.views.room import projectors_page
from topboard.views.seating import seating_page
from topboard_workers.pages.touched import LOCAL_FACTS


def event_pages(indexes: Indexes, tables: Collection[str] | None) -> dict[str, object]:
    state = indexes.state
    pages: dict[str, object] = {"event": event_page(indexes), "boards": boards_page(indexes)}
    if tables is None:
        pages["edition"] = [sum(n for kind, n in state.applied.items() if kind not in LOCAL_FACTS), state.epoch]
        pages["names"] = names_of(state, state.entrants)
        for number, seated in state.seating.rounds.items():
            pages[f"seating/{number}"] = seating_page(state, number, seated.draw, seated.sittings)
    return pages


def room_pages(indexes: Indexes, tables: Collection[str] | None) -> dict[str, object]:
    state = indexes.state
    pages: dict[str, object] = {
        "clock": clock_of(state),
        "announcements": list(state.announcements.values()),
        "projectors": projectors_page(state),
    }
    if tables is None:
        pages["reveal"] = state.reveal
    return pages
