"""An event as Bridgemate units know it: one session, with lettered sections, numbered pairs and rounds from 1."""

import hashlib
from dataclasses import replace
from typing import Annotated, NamedTuple

from annotated_types import Len

from topboard.bridge.board import Seat
from topboard.model.record import BoardNumber, Count, Id, Label, RoundNumber, Text, record
from topboard.model.result import Outcome
from topboard.model.rules import Form, Method
from topboard.model.sitting import Side, Slot, TableNumber

Letters = Annotated[str, Len(1, 3)]


class UnitSlot(NamedTuple):
    """The place of one result."""

    letters: str
    table: int
    round: int
    board: int


@record
class Load:
    """What the units are started with. To change any of it, they must be cleared."""

    number: Count  # 1 for the event's first
    session: RoundNumber
    form: Form
    method: Method
    one_field: bool  # whether the sections are scored together
    winners: Count


@record
class UnitSitting:
    letters: Letters
    table: TableNumber
    round: Count
    ns_number: Count  # 0 if nobody sits there
    ew_number: Count
    low: Count  # both 0 at a sit-out
    high: Count
    # The same, as the event has it.
    event_round: RoundNumber
    table_id: Id
    ns: Side
    ew: Side
    match: Label = ""

    @property
    def shown(self) -> tuple[int, int, int, int]:
        """When this changes, the units forget the table's results from this round on."""
        return self.ns_number, self.ew_number, self.low, self.high

    @property
    def boards(self) -> range:
        return range(self.low, self.high + 1) if self.low else range(0)

    def slot(self, board: int) -> Slot:
        return Slot(self.event_round, self.table_id, board)

    def unit_slot(self, board: int) -> UnitSlot:
        return UnitSlot(self.letters, self.table, self.round, board)


@record
class UnitResult:
    """A contract, a pass-out, an average for each side, `not_played` or `deleted`. It never has a score."""

    letters: Letters
    table: TableNumber
    round: RoundNumber
    board: BoardNumber
    ns_number: Count = 0
    ew_number: Count = 0
    outcome: Outcome
    swapped: bool = False  # whether the two sides sat the other way

    @property
    def slot(self) -> UnitSlot:
        return UnitSlot(self.letters, self.table, self.round, self.board)

    @property
    def erased(self) -> bool:
        return self.outcome.status == "deleted"

    @property
    def digest(self) -> str:
        said = () if self.erased else (self.ns_number, self.ew_number, self.swapped, *_said(self.outcome))
        return hashlib.sha256(repr(said).encode()).hexdigest()[:12]

    def repeats(self, other: "UnitResult") -> bool:
        """Units that ask for no lead may give a result back without it."""
        return self.digest == (other if self.outcome.lead else other.without_lead()).digest

    def without_lead(self) -> "UnitResult":
        return replace(self, outcome=replace(self.outcome, lead=None))


@record
class UnitSeat:
    """Who sits there."""

    letters: Letters
    table: TableNumber
    round: RoundNumber
    seat: Seat
    name: Text = ""
    member: Label = ""


@record
class UnitCall:
    """For the director."""

    letters: Letters
    table: TableNumber
    round: RoundNumber
    hour: Count
    minute: Count
    waiting: bool  # if not, the director has come


def _said(outcome: Outcome) -> tuple[object, ...]:
    grades = (getattr(award, "grade", None) for award in (outcome.ns_award, outcome.ew_award))
    return outcome.status, outcome.contract, outcome.declarer, outcome.tricks, outcome.lead, *grades
