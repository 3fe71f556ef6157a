"""The generation of each table's code. Servers watch it to cut off devices whose code was revoked."""

from collections.abc import Collection
from typing import Any

from topboard.tournament.state import Tournament

GENERATIONS = "director/generations"


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    return {GENERATIONS: state.tables.generations} if tables is None else {}
