"""A knockout's bracket, for each audience. A match shows its IMPs only when every board is in and counts."""

from collections.abc import Collection
from dataclasses import asdict, replace
from typing import Any

from topboard.tournament.matches.bracket import bracket
from topboard.tournament.state import Tournament
from topboard.tournament.state.tournament import ScoreCache
from topboard.views.feeds import published


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    plan = state.knockout
    if plan is None:
        return {}
    pages = {}
    for prefix, feed in published(state).items():
        rounds = bracket(replace(state, cache=ScoreCache(feed.scorer)), plan)
        listed = [{"round": number, "matches": [asdict(each) for each in ties]} for number, ties in rounds.items()]
        pages[f"{prefix}bracket"] = {"seeds": plan.seeds, "rounds": listed, "winner": rounds[plan.rounds[-1]][0].winner}
    return pages
