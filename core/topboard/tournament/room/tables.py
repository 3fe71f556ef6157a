"""A table's own affairs: the device that holds it, and the boards that it has put away."""

from typing import Annotated, ClassVar, Literal

from annotated_types import Len

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Role, Stamp
from topboard.model.record import BoardNumber, Count, Id, RoundNumber, record
from topboard.model.sitting import Slot
from topboard.tournament.state import Tournament
from topboard.tournament.state.room import Holder


@record
class ClaimTable(Command):
    """Make the sending device the one that holds its table.

    `turn` is one more than that of the holder which the sender saw, or 1. Only a higher turn takes the table, so
    an old claim never wins it back, in whatever order claims are offered again. Results are taken from any device
    with the table's code, so that what an earlier holder had not yet sent is not lost.
    """

    type: Literal["claim_table"] = "claim_table"
    turn: Count = 1

    roles: ClassVar[tuple[Role, ...]] = ("table",)

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        if not stamp.device:
            raise RefusalError("no_device", "A table is claimed over a socket whose `hello` names the device.")
        holder = state.tables.holder(stamp.table)
        if holder and self.turn <= holder.turn:
            if holder.device == stamp.device:
                return []
            raise RefusalError("table_taken", f"Another device holds table {stamp.table}.", table=stamp.table)
        return [
            TableClaimed(
                table=stamp.table,
                device=stamp.device,
                turn=self.turn,
                generation=stamp.generation,
                at=stamp.at,
                taken_over=holder is not None and holder.device != stamp.device,
            )
        ]


@record
class DismissTakeover(Command):
    """Take the notice of a table's take-over off the director's list."""

    type: Literal["dismiss_takeover"] = "dismiss_takeover"
    table: Id

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        return [TakeoverDismissed(table=self.table)]


@record
class FinishRound(Command):
    """Put away the sending table's boards of a round, or only `boards` if it seats others later in that round.

    Their contracts and travellers are then hidden from the table, and only the director can correct them.
    A late play can still be entered.
    """

    type: Literal["finish_round"] = "finish_round"
    round: RoundNumber
    boards: Annotated[tuple[BoardNumber, ...], Len(0, 200)] = ()

    roles: ClassVar[tuple[Role, ...]] = ("table",)

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        seated = state.seating.rounds.get(self.round)
        sittings = seated.tables.get(stamp.table, ()) if seated else ()
        # Named boards are taken on trust: after a failover their draw may come back later than this command.
        boards = self.boards or tuple(slot.board for sitting in sittings for slot in sitting.slots)
        if not boards:
            raise RefusalError("not_seated", f"Table {stamp.table} has no boards in round {self.round}.")
        return [RoundFinished(round=self.round, table=stamp.table, boards=boards)]


@record
class TableClaimed(Fact):
    type: Literal["table_claimed"] = "table_claimed"
    table: Id
    device: Id
    turn: Count
    generation: Count
    at: float
    taken_over: bool

    def apply(self, state: Tournament) -> None:
        tables = state.tables
        tables.holders[self.table] = Holder(device=self.device, turn=self.turn, generation=self.generation)
        if self.taken_over:
            tables.takeovers[self.table] = self.at


@record
class TakeoverDismissed(Fact):
    type: Literal["takeover_dismissed"] = "takeover_dismissed"
    table: Id

    def apply(self, state: Tournament) -> None:
        state.tables.takeovers.pop(self.table, None)


@record
class RoundFinished(Fact):
    type: Literal["round_finished"] = "round_finished"
    round: RoundNumber
    table: Id
    boards: tuple[BoardNumber, ...]

    def apply(self, state: Tournament) -> None:
        state.tables.finished.update(Slot(self.round, self.table, board) for board in self.boards)
