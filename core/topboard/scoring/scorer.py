"""What the tournament asks of whichever scorer its rules call for."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Protocol

from topboard.model.adjustment import Adjustment
from topboard.model.entrant import Entrant
from topboard.model.result import Result
from topboard.model.rules import Rules
from topboard.model.sitting import Sitting, Slot
from topboard.scoring.accounts import Account
from topboard.scoring.match_result import MatchResult
from topboard.scoring.standings import Field, Standings


@dataclass(frozen=True, slots=True)
class Sheet:
    """Everything but the results that a scorer starts from."""

    rules: Rules
    entrants: Collection[Entrant]
    adjustments: Mapping[str, Adjustment]  # read afresh for each standings


@dataclass(frozen=True, slots=True)
class TravellerLine:
    """One result and what it is worth to each side; None while it is not scored."""

    result: Result
    ns_value: float | None = None
    ew_value: float | None = None
    ns_percent: float | None = None
    ew_percent: float | None = None
    datum: float | None = None  # North-South's, at Butler


class Scorer(Protocol):
    field: Field

    def seat(self, sittings: Collection[Sitting]) -> None:
        """Take note of the whole event's seating."""

    def enter(self, results: Mapping[Slot, Result]) -> None:
        """Put in the results that it starts from."""

    def replace(self, old: Result | None, new: Result | None) -> None:
        """Take one result out, put one in, or both."""

    def standings(self, through_round: int | None = None) -> Standings:
        """Counting every round, or only those up to the one given."""

    def session_standings(self, session: int, field: Field | None = None) -> Standings:
        """Counting one session's rounds and adjustments, and no carry-over. `field` has the session's own lists."""

    def matches(self, through_round: int | None = None) -> list[MatchResult]:
        """Every meeting that has a result so far, and the byes."""

    def explain(self, entrant_id: str, through_round: int | None = None) -> Account:
        """The entrant's scorecard and the arithmetic behind the total."""

    def traveller(self, session: int, board: int) -> list[TravellerLine]:
        """The board's results, by round and table."""
