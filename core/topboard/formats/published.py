"""A figure that a results file publishes. `check` compares it with Topboard's."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["place", "percent", "total", "match", "board"]


@dataclass(frozen=True, slots=True)
class Figure:
    line: int
    kind: Kind
    entrant: str
    printed: str
    opponent: str = ""  # in a match, or on a board of one
    session: int = 1
    board: int | None = None
    round: int | None = None
