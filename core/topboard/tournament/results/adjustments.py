"""Fines and bonuses."""

from typing import Literal

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.adjustment import Adjustment
from topboard.model.record import Amount, Id, RoundNumber, Text, record
from topboard.tournament.state import Tournament


@record
class Adjust(Command):
    """Add a signed amount to an entrant's total, on the event's own scale. `round` defaults to the current one."""

    type: Literal["adjust"] = "adjust"
    entrant: Id
    amount: Amount
    round: RoundNumber | None = None
    reason: Text = ""

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        state.entrant(self.entrant)
        since = self.round or state.seating.current_round or 1
        adjustment = Adjustment(id=self.id, entrant=self.entrant, amount=self.amount, round=since, reason=self.reason)
        return [Adjusted(adjustment=adjustment)]


@record
class CancelAdjustment(Command):
    """Take back an adjustment, named by the id of the command that made it."""

    type: Literal["cancel_adjustment"] = "cancel_adjustment"
    adjustment: Id

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        if self.adjustment not in state.adjustments:
            raise RefusalError("unknown_adjustment", f"There is no adjustment {self.adjustment}.")
        return [AdjustmentCancelled(adjustment=self.adjustment)]


@record
class Adjusted(Fact):
    type: Literal["adjusted"] = "adjusted"
    adjustment: Adjustment

    def apply(self, state: Tournament) -> None:
        state.adjustments[self.adjustment.id] = self.adjustment


@record
class AdjustmentCancelled(Fact):
    type: Literal["adjustment_cancelled"] = "adjustment_cancelled"
    adjustment: Id

    def apply(self, state: Tournament) -> None:
        del state.adjustments[self.adjustment]
