"""Going back to a backup on purpose. Devices offer the later commands again, and the director takes or leaves them."""

from typing import Annotated, Literal

from annotated_types import Len

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.log.state import LogState
from topboard.model.record import Id, record

Ids = Annotated[tuple[Id, ...], Len(0, 100_000)]


@record
class WentBack(Fact):
    type: Literal["went_back"] = "went_back"
    discarded: tuple[str, ...]

    def apply(self, state: LogState) -> None:
        state.discarded.update(self.discarded)


@record
class SettleOffered(Command):
    """After going back to a backup: `take` or `leave` commands, by their ids, that devices have offered again.

    Those that are taken are decided as if they had just been sent, and those that are left are refused.
    """

    type: Literal["settle_offered"] = "settle_offered"
    take: Ids = ()
    leave: Ids = ()

    def decide(self, state: LogState, stamp: Stamp) -> list[Fact]:
        if not state.offered.keys() >= {*self.take, *self.leave}:
            raise RefusalError("not_held", "Some of these commands are no longer offered.")
        return [OfferedSettled(take=self.take, leave=self.leave)]


@record
class OfferedSettled(Fact):
    type: Literal["offered_settled"] = "offered_settled"
    take: tuple[str, ...]
    leave: tuple[str, ...]

    def apply(self, state: LogState) -> None:
        """They join the held commands, which the engine then tries again in the order that they came."""
        state.discarded.difference_update(self.take)
        state.given_up.update(set(self.leave).difference(self.take))
        settled = {*self.take, *self.leave}
        state.held.update({key: state.offered.pop(key) for key in list(state.offered) if key in settled})
