"""A number that changes whenever the event does, so that the director's page knows when to ask its queries again."""

from collections.abc import Collection
from typing import Any

from topboard.tournament.state import Tournament


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    return {"director/revision": {"revision": len(state.verdicts) + len(state.journal) + state.epoch}}
