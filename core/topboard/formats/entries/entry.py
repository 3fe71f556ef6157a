"""An entry as one line of a list gives it, before it is checked against the others."""

import re
from dataclasses import dataclass, field

from topboard.model.entrant import Player

_BETWEEN_NAMES = re.compile(r" (?:[-\u2013\u2014]|and|og) |[\u2013\u2014&/+;]")


@dataclass(slots=True)
class Entry:
    line: int
    number: str = ""
    team: str = ""
    players: list[Player] = field(default_factory=list)
    clubs: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    amounts: dict[str, float] = field(default_factory=dict)  # handicap and carry-over, where given


def split_names(text: str) -> list[str]:
    """A comma parts two names only if nothing else does: `Lee, Ann - Ray, Bob` is two."""
    parts = _BETWEEN_NAMES.split(text)
    if not (len(parts) > 1 and all(part.count(",") == 1 for part in parts)):
        parts = [piece for part in parts for piece in part.split(",")]
    return [part.strip() for part in parts if part.strip()]
