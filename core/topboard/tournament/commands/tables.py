"""A table's own affairs: the device that holds it, and the boards that it has put away."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from annotated_types import Len

from topboard.errors import RefusalError
from topboard.model.record import BoardNumber, Count, Id, RoundNumber, record
from topboard.model.sitting import Slot
from topboard.tournament.protocol import Command, Fact, Role, Stamp
from topboard.tournament.state import Tournament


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
    quick: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        if not stamp.device:
            raise RefusalError("no_device", "A table is claimed over a socket whose `hello` names the device.")
        holder = holder_of(state, stamp.table)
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
    quick: ClassVar[bool] = True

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
        tables = state.part(Tables)
        tables.holders[self.table] = self
        if self.taken_over:
            tables.takeovers[self.table] = self.at

    def tables_touched(self) -> Collection[str]:
        return (self.table,)


@record
class TakeoverDismissed(Fact):
    type: Literal["takeover_dismissed"] = "takeover_dismissed"
    table: Id

    def apply(self, state: Tournament) -> None:
        state.part(Tables).takeovers.pop(self.table, None)

    def tables_touched(self) -> Collection[str]:
        return ()


@record
class RoundFinished(Fact):
    type: Literal["round_finished"] = "round_finished"
    round: RoundNumber
    table: Id
    boards: tuple[BoardNumber, ...]

    def apply(self, state: Tournament) -> None:
        state.part(Tables).finished.update(Slot(self.round, self.table, board) for board in self.boards)

    def tables_touched(self) -> Collection[str]:
        return (self.table,)


@dataclass(slots=True)
class Tables:
    holders: dict[str, TableClaimed] = field(default_factory=dict)
    takeovers: dict[str, float] = field(default_factory=dict)  # when, for those not yet dismissed
    finished: set[Slot] = field(default_factory=set)


def holder_of(state: Tournament, table: str) -> TableClaimed | None:
    """A device whose code has been revoked holds nothing."""
    claim = state.part(Tables).holders.get(table)
    return claim if claim and claim.generation >= state.generations.get(table, 0) else None


def is_finished(state: Tournament, slot: Slot) -> bool:
    return slot in state.part(Tables).finished
