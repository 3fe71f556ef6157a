"""What a command replaced, apart from results, which keep their own versions."""

from collections.abc import Sequence
from dataclasses import dataclass

from topboard.model.entrant import Player
from topboard.model.match import MatchRuling, MatchTotal
from topboard.model.sitting import Sitting
from topboard.tournament.state.attendance import Absence


@dataclass(frozen=True, slots=True)
class RulingChange:
    match: str
    teams: tuple[str, ...]
    before: MatchRuling
    after: MatchRuling


@dataclass(frozen=True, slots=True)
class Change:
    at: float
    results_before: int  # the length of the journal
    matches_before: int  # and of the match book's changes
    last_round: int
    reversible: bool  # whether this holds all that the command did
    rounds: dict[int, tuple[Sequence[Sitting], Sequence[Sitting]]]  # before and after, as are the rest
    absences: dict[str, tuple[tuple[Absence, ...], tuple[Absence, ...]]]
    totals: list[tuple[MatchTotal | None, MatchTotal]]
    rulings: list[RulingChange]
    ranked: dict[str, bool]  # before


@dataclass(frozen=True, slots=True)
class Naming:
    version: str
    at: float
    table: str  # empty for the director
    entrant: str
    before: tuple[Player, ...]
    after: tuple[Player, ...]
