"""What the tournament asks of whichever scorer its rules call for."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Protocol

from topboard.model.adjustment import Adjustment
from topboard.model.entrant import Entrant
from topboard.model.result import Result
from topboard.model.rules import Rules
from topboard.model.sitting import Sitting
from topboard.scoring.standings import Standings


@dataclass(frozen=True, slots=True)
class Sheet:
    """Everything but the results that a scorer starts from."""

    rules: Rules
    entrants: Collection[Entrant]
    adjustments: Mapping[str, Adjustment]  # read afresh for each standings


class Scorer(Protocol):
    def seat(self, sittings: Collection[Sitting]) -> None:
        """Take note of the whole event's seating."""

    def replace(self, old: Result | None, new: Result | None) -> None:
        """Take one result out, put one in, or both."""

    def standings(self, through_round: int | None = None) -> Standings:
        """Counting every round, or only those up to the one given."""
