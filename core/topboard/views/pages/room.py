"""Public pages that the director sets: the clock, announcements, the projectors' programmes and the reveal rules."""

from collections.abc import Collection
from typing import Any

from topboard.model.shapes import to_plain
from topboard.tournament.commands.announcements import Announcements
from topboard.tournament.commands.clock import clock_of
from topboard.tournament.commands.projectors import MAIN, Programme, Projectors
from topboard.tournament.commands.reveal import reveal_of
from topboard.tournament.state import Tournament


def render(state: Tournament, tables: Collection[str] | None) -> dict[str, Any]:
    showing = state.part(Announcements).showing.values()
    programmes = {MAIN: Programme(), **state.part(Projectors).programmes}
    pages = {
        "clock": to_plain(clock_of(state)),
        "announcements": [{"id": each.id, "text": each.text, "at": each.at} for each in showing],
        "projectors": {name: to_plain(programme) for name, programme in programmes.items()},
    }
    if tables is None:
        pages["reveal"] = to_plain(reveal_of(state))
    return pages
