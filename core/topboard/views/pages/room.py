"""Public pages that the director sets: the clock, announcements, the projectors' programmes and the reveal rules."""

from collections.abc import Collection
from typing import Any

from topboard.model.screens import MAIN_PROJECTOR, Programme
from topboard.model.shapes import to_plain
from topboard.tournament.room.clock import clock_of
from topboard.tournament.state import Tournament


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    showing = state.announcements.values()
    programmes = {MAIN_PROJECTOR: Programme(), **state.projectors}
    pages = {
        "clock": to_plain(clock_of(state)),
        "announcements": [{"id": each.id, "text": each.text, "at": each.at} for each in showing],
        "projectors": {name: to_plain(programme) for name, programme in programmes.items()},
    }
    if tables is None:
        pages["reveal"] = to_plain(state.reveal)
    return pages
