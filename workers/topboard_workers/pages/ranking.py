"""Each audience's ranking, lists, teams matches and bracket. Audiences under the same rule share one set of pages."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass

from topboard.views.indexes import Indexes
from topboard.views.indexes.feed import Feed
from topboard.views.knockout import bracket_page
from topboard.views.matches import matches_page, teams_scorer
from topboard.views.policy import published_feeds
from topboard.views.ranking import (
    HIDDEN_RANKING,
    ListsPage,
    earlier_ranks_page,
    page_count,
    pushed_rankings,
    ranking_page,
)


@dataclass(frozen=True, slots=True)
class _Versions:
    """Of a feed, and of the parts of it that change more seldom."""

    whole: int
    earlier_rounds: Hashable
    matches: int


class RankingPages:
    def __init__(self, indexes: Indexes) -> None:
        self._indexes, self._state = indexes, indexes.state
        self._built: dict[Feed, _Versions] = {}

    def build(self, tables: Collection[str] | None) -> dict[str, object]:
        state, feeds = self._state, published_feeds(self._indexes)
        before = {} if tables is None else self._built
        self._built = {feed: self._versions(feed) for feed in feeds.values()}
        changed = {
            feed: self._pages(feed, before.get(feed)) for feed, now in self._built.items() if now != before.get(feed)
        }
        pages = {prefix + name: page for prefix, feed in feeds.items() for name, page in changed.get(feed, {}).items()}
        if plan := state.knockout:
            pages |= {f"{prefix}bracket": bracket_page(state, plan, feed.scorer) for prefix, feed in feeds.items()}
        if tables is None:
            pages["lists"] = ListsPage(lists=self._indexes.lists.pushed)
        return pages

    def _versions(self, feed: Feed) -> _Versions:
        matches = teams_scorer(feed.scorer).version if self._state.form == "teams" else 0
        return _Versions(feed.version, feed.version_before(feed.latest_round()), matches)

    def _pages(self, feed: Feed, before: _Versions | None) -> dict[str, object]:
        state = self._state
        if feed.hidden:
            return {"ranking/1": HIDDEN_RANKING}
        pages: dict[str, object] = {}
        for name, standings in pushed_rankings(self._indexes, feed).items():
            for number in range(1, page_count(standings) + 1):
                pages[f"{name}/{number}"] = ranking_page(standings, number, final=state.final)
        if before is None or before.earlier_rounds != self._built[feed].earlier_rounds:
            pages["ranking/before"] = earlier_ranks_page(self._indexes, feed)
        if state.form == "teams":
            changed = teams_scorer(feed.scorer).rounds_changed_since(before.matches) if before else state.seating.rounds
            for number in (each for each in state.seating.rounds if each in changed):
                pages[f"matches/{number}"] = matches_page(state, feed.scorer, number)
        return pages
