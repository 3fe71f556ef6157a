"""The tables that want the director, and those that another device has taken over."""

from collections.abc import Collection
from typing import Any

from topboard.tournament.commands.calls import Calls
from topboard.tournament.commands.tables import Tables
from topboard.tournament.state import Tournament


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    calls = [{"call": each.call, "table": each.table, "at": each.at} for each in state.part(Calls).waiting.values()]
    takeovers = [{"table": table, "at": at} for table, at in state.part(Tables).takeovers.items()]
    return {"director/calls": {"calls": calls, "takeovers": takeovers}}
