"""The director's pages."""

from collections.abc import Collection

from topboard.views.attention import AttentionPage, attention
from topboard.views.event import RevisionPage, rounds_over_page
from topboard.views.indexes import Indexes
from topboard.views.pages import GENERATIONS, ROUNDS_OVER
from topboard.views.room import calls_page, grid_page
from topboard.views.seating import seating_page
from topboard.views.suspects import SuspectFinder


class DirectorPages:
    def __init__(self, indexes: Indexes) -> None:
        self._indexes = indexes
        self._suspects = SuspectFinder(indexes)

    def build(self, tables: Collection[str] | None) -> dict[str, object]:
        indexes, state = self._indexes, self._indexes.state
        pages: dict[str, object] = {}
        if tables is None:
            self._suspects = SuspectFinder(indexes)  # the deals may have changed
            pages[GENERATIONS] = state.tables.generations
            if draft := state.pending_draft:
                pages["director/draft"] = seating_page(state, draft.sittings[0].round, draft.draw, draft.sittings)
        return pages | {
            "director/attention": AttentionPage(items=attention(indexes)),
            "director/calls": calls_page(state),
            "director/grid": grid_page(state),
            "director/revision": RevisionPage(revision=indexes.revision),
            "director/suspects": self._suspects.page(),
            ROUNDS_OVER: rounds_over_page(state),
        }
