"""Each audience's ranking, lists and teams matches. Audiences under the same rule share one set of pages.

A ranking has fifty rows to a page. Rows are lists under `columns`, and names travel apart, to keep them small.
"""

from collections.abc import Collection, Hashable
from dataclasses import dataclass, field, fields
from typing import Any

from topboard.scoring.standings import Place, Standings
from topboard.tournament.state import Tournament
from topboard.views.feed import Feed
from topboard.views.feeds import published
from topboard.views.lists import lists_of
from topboard.views.matches import round_matches, teams_scorer

ROWS = 50
COLUMNS = tuple(column.name for column in fields(Place))


@dataclass(slots=True)
class _Rendered:
    versions: dict[Feed, tuple[int, Hashable]] = field(default_factory=dict)  # and those of the earlier rounds


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    feeds, rendered = published(state), state.part(_Rendered)
    before = {} if tables is None else rendered.versions
    rendered.versions = {feed: (feed.version, feed.version_before(feed.latest_round())) for feed in feeds.values()}
    changed = {
        feed: _pages(state, feed, before.get(feed))
        for feed, now in rendered.versions.items()
        if now != before.get(feed)
    }
    pages = {prefix + name: page for prefix, feed in feeds.items() for name, page in changed.get(feed, {}).items()}
    if tables is None:
        pages["lists"] = {"lists": lists_of(state).pushed}
    return pages


def _pages(state: Tournament, feed: Feed, before: tuple[int, Hashable] | None) -> dict[str, Any]:
    if feed.hidden:
        return {"ranking/1": {"page": 1, "pages": 1, "final": False, "columns": COLUMNS, "rows": []}}
    pages: dict[str, Any] = {}
    for name, standings in _lists(state, feed, None).items():
        for number in range(1, page_count(standings) + 1):
            pages[f"{name}/{number}"] = ranking_page(standings, number, final=state.final)
    latest = feed.latest_round()
    if before is None or before[1] != feed.version_before(latest):  # for the arrows on a projector
        earlier = _lists(state, feed, latest - 1) if latest > 1 else {}
        ranks = {name: dict(zip(each.ids(), each.ranks.tolist(), strict=True)) for name, each in earlier.items()}
        pages["ranking/before"] = {"round": max(0, latest - 1), "ranks": ranks}
    if state.form == "teams":
        touched = teams_scorer(feed.scorer).take_changed_rounds()
        for number in (each for each in state.seating.rounds if before is None or each in touched):
            pages[f"matches/{number}"] = round_matches(state, feed.scorer, number)
    return pages


def _lists(state: Tournament, feed: Feed, through_round: int | None) -> dict[str, Standings]:
    """By the names of their pages. A session's list has no earlier round."""
    lists, overall = lists_of(state), feed.standings(through_round)
    names = [name for name in lists.pushed if through_round is None or not name.startswith("session/")]
    return {"ranking": overall, **{f"lists/{name}": lists.standings(name, feed.scorer, overall) for name in names}}


def page_count(standings: Standings) -> int:
    return max(1, -(-len(standings) // ROWS))


def ranking_page(standings: Standings, number: int, *, final: bool) -> dict[str, Any]:
    return {
        "page": number,
        "pages": page_count(standings),
        "final": final,
        "columns": COLUMNS,
        "rows": standings.rows((number - 1) * ROWS, number * ROWS),
    }
