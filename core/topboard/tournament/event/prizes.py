"""Listing the prizes, and revealing them on the projectors."""

from itertools import pairwise
from typing import Annotated, ClassVar, Literal

from annotated_types import Len

from topboard.errors import InputError, RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.prize import MAX_PRIZES, Prizes, hundredths
from topboard.model.record import Count, record
from topboard.tournament.state import Tournament


@record
class SetPrizes(Command):
    """Replace the prize list. Each item gives one ranking `list` its `values`, from the first prize down.

    `list` is `ranking` or one of the standings' `lists`. With no `field`, each of its fields has these prizes.
    An `indivisible` prize needs a `description`. One that is `in_addition` does not count as the winner's one prize.
    """

    type: Literal["set_prizes"] = "set_prizes"
    prizes: Annotated[tuple[Prizes, ...], Len(0, 50)]

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        check_none_revealed(state)
        if sum(len(each.values) for each in self.prizes) > MAX_PRIZES:
            raise InputError(f"An event has at most {MAX_PRIZES} prizes.")
        for each in self.prizes:
            _check(each)
        return [PrizesSet(prizes=self.prizes, lot=self.id)]


@record
class RevealPrizes(Command):
    """Move the prize ceremony from the step `was` to `step`. Step 0 starts it, and null ends it.

    The page `director/ceremony` has the present `step`, and the ones that come `next` and `back`.
    """

    type: Literal["reveal_prizes"] = "reveal_prizes"
    step: Count | None
    was: Count | None = None

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        if self.step == state.ceremony:  # two directors have pressed at once
            return []
        if self.step is not None and self.was != state.ceremony:
            raise RefusalError("ceremony_moved", "The prize-giving has moved on since. Look at the projector first.")
        if self.step is not None and not state.prizes:
            raise RefusalError("no_prizes", "There are no prizes to reveal.")
        return [CeremonyMoved(step=self.step)]


@record
class PrizesSet(Fact):
    type: Literal["prizes_set"] = "prizes_set"
    prizes: tuple[Prizes, ...]
    lot: str = ""

    def apply(self, state: Tournament) -> None:
        state.prizes = self.prizes
        state.prize_lot = state.prize_lot or self.lot  # so that saving again draws no new lot


@record
class CeremonyMoved(Fact):
    """It is kept out of the history, which its many steps would fill."""

    type: Literal["ceremony_moved"] = "ceremony_moved"
    step: int | None

    def apply(self, state: Tournament) -> None:
        state.ceremony = self.step


def check_none_revealed(state: Tournament) -> None:
    """Another list would put other prizes among those that the ceremony has passed."""
    if state.ceremony:
        reason = "The prizes are being revealed. End the prize-giving before changing them."
        raise RefusalError("ceremony_running", reason)


def _check(prizes: Prizes) -> None:
    for value in prizes.values:
        if abs(value * 100 - hundredths(value)) > 1e-6:
            raise InputError(f"A prize has at most two decimals, and {value:.15g} has more.")
    for better, worse in pairwise(prizes.values):
        if worse > better:
            raise InputError(f"List the prizes from the first down: {worse:.15g} cannot come after {better:.15g}.")
    if prizes.indivisible and not prizes.description.strip():
        raise InputError("A trophy or goods need a description.")
    if not prizes.indivisible and not hundredths(prizes.values[-1]):
        raise InputError("A cash prize needs an amount above 0.")
