"""The tables that want the director, and those that another device has taken over."""

from collections.abc import Collection
from typing import Any

from topboard.tournament.state import Tournament


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    calls = [{"call": each.call, "table": each.table, "at": each.at} for each in state.calls.waiting.values()]
    takeovers = [{"table": table, "at": at} for table, at in state.tables.takeovers.items()]
    return {"director/calls": {"calls": calls, "takeovers": takeovers}}
