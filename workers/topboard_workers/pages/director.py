"""The director's pages."""

from collections.abc import Collection

from topboard.views.attention.page import AttentionPage, attention
from topboard.views.bridgemates.status import bridgemates_page
from topboard.views.event import RevisionPage, rounds_over_page
from topboard.views.indexes import Indexes
from topboard.views.pages import GENERATIONS, ROUNDS_OVER
from topboard.views.room import calls_page, grid_page
from topboard.views.seating import seating_page
from topboard.views.suspects import SuspectFinder, SuspectsPage


def server_pages(indexes: Indexes, tables: Collection[str] | None) -> dict[str, object]:
    """Servers act on these: they cut off revoked codes, and take backups."""
    pages: dict[str, object] = {ROUNDS_OVER: rounds_over_page(indexes.state)}
    if tables is None:
        pages[GENERATIONS] = indexes.state.tables.generations
    return pages


def director_pages(indexes: Indexes, tables: Collection[str] | None) -> dict[str, object]:
    state = indexes.state
    pages: dict[str, object] = {
        "director/bridgemates": bridgemates_page(state),
        "director/calls": calls_page(state),
        "director/grid": grid_page(state),
        "director/revision": RevisionPage(revision=indexes.revision),
    }
    if tables is None and (draft := state.pending_draft):
        pages["director/draft"] = seating_page(state, draft.sittings[0].round, draft.draw, draft.sittings)
    return pages


def attention_pages(indexes: Indexes, tables: Collection[str] | None) -> dict[str, AttentionPage]:
    return {"director/attention": {"items": attention(indexes)}}


class SuspectPages:
    def __init__(self, indexes: Indexes) -> None:
        self._indexes = indexes
        self._finder = SuspectFinder(indexes)

    def build(self, tables: Collection[str] | None) -> dict[str, SuspectsPage]:
        if tables is None:  # the deals may have changed
            self._finder = SuspectFinder(self._indexes)
        return {"director/suspects": self._finder.page()}
