"""A knockout's bracket. A match shows its IMPs only when every board is in."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Any

from topboard.tournament.bracket import Knockout, bracket
from topboard.tournament.state import Tournament


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    plan = state.part(Knockout).plan
    if plan is None:
        return {}
    rounds = bracket(state, plan)
    listed = [{"round": number, "matches": [asdict(each) for each in ties]} for number, ties in rounds.items()]
    return {"bracket": {"seeds": plan.seeds, "rounds": listed, "winner": rounds[plan.rounds[-1]][0].winner}}
