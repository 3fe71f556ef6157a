"""The room: its tables and their devices, calls, the clock and the screens."""

from collections import Counter
from dataclasses import dataclass, field

from topboard.model.record import record
from topboard.model.sitting import Slot


@record
class Announcement:
    id: str
    text: str
    at: float


@record
class DirectorCall:
    call: str
    table: str
    at: float  # when it was made, or answered


@record
class Holder:
    """The device that holds a table."""

    device: str
    turn: int
    generation: int


@dataclass(slots=True)
class Calls:
    waiting: dict[str, DirectorCall] = field(default_factory=dict)  # by table, oldest first
    answered: dict[str, DirectorCall] = field(default_factory=dict)  # each table's latest
    ended: set[tuple[str, str]] = field(default_factory=set)  # after a failover, an answer may precede its call


@dataclass(slots=True)
class Tables:
    generations: dict[str, int] = field(default_factory=dict)  # of each table's code, where raised
    holders: dict[str, Holder] = field(default_factory=dict)
    takeovers: dict[str, float] = field(default_factory=dict)  # when, for those not yet dismissed
    entered: dict[str, set[Slot]] = field(default_factory=dict)  # by each table itself, and not deleted since
    latest_round: dict[str, int] = field(default_factory=dict)  # the last of those
    finished: set[Slot] = field(default_factory=set)  # the boards that tables have put away
    traffic: Counter[str] = field(default_factory=Counter)  # of each table's code: see `room/quota.py`
    over_quota: set[str] = field(default_factory=set)

    def note_entry(self, slot: Slot) -> None:
        self.entered.setdefault(slot.table, set()).add(slot)
        self.latest_round[slot.table] = max(slot.round, self.latest_round.get(slot.table, 0))

    def note_deletion(self, slot: Slot) -> None:
        if slot in (entered := self.entered.get(slot.table, set())):
            entered.remove(slot)
            self.latest_round[slot.table] = max((each.round for each in entered), default=0)

    def holder(self, table: str) -> Holder | None:
        """A device whose code has been revoked holds nothing."""
        claim = self.holders.get(table)
        return claim if claim and claim.generation >= self.generations.get(table, 0) else None
