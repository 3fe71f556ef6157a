"""Category, handicap and session lists, paged like the ranking. An event that has none pays nothing for them."""

from collections.abc import Collection
from typing import Any

from topboard.scoring.scorer import Scorer
from topboard.scoring.standings import Standings
from topboard.tournament.state import Tournament
from topboard.views.lists import lists_of
from topboard.views.pages.ranking import page_count, ranking_page


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    names = lists_of(state).pushed
    return {"lists": {"lists": names}, **list_pages(state, state.scorer, state.standings())} if names else {}


def list_pages(state: Tournament, scorer: Scorer, overall: Standings, prefix: str = "") -> dict[str, Any]:
    lists, pages = lists_of(state), {}
    for name in lists.pushed:
        standings = lists.standings(name, scorer, overall)
        for number in range(1, page_count(standings) + 1):
            pages[f"{prefix}lists/{name}/{number}"] = ranking_page(standings, number, final=state.final)
    return pages
