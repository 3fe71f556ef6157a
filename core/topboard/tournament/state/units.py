"""What the Bridgemate units hold, as far as the event knows. It is in the log, so that a link can restart anywhere."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from topboard.model.sitting import Slot
from topboard.model.units import Load, UnitSitting, UnitSlot


@dataclass(slots=True)
class Units:
    """Since they were last cleared."""

    load: Load
    loaded: bool = False  # whether they are known to have been started, which must then never be done again
    letters: dict[str, str] = field(default_factory=dict)  # of every section that they have had
    rounds: dict[int, dict[tuple[str, int], UnitSitting]] = field(default_factory=dict)  # then by letters and table

    # Results on their way out.
    revision: int = 0
    outbox: set[Slot] = field(default_factory=set)  # not known to be delivered
    versions: dict[Slot, str] = field(default_factory=dict)  # that they hold or are sent; empty if they hold another

    # Results that have come in.
    heard: dict[UnitSlot, str] = field(default_factory=dict)  # the digest of the last
    times: Counter[UnitSlot] = field(default_factory=Counter)
    overwritten: set[UnitSlot] = field(default_factory=set)  # since then, so the same entry is a new one
    overruled: set[UnitSlot] = field(default_factory=set)  # the last was refused
    cleared: set[UnitSlot] = field(default_factory=set)  # since then by a new movement, which nobody at a table meant

    def sittings(self) -> Iterator[UnitSitting]:
        for tables in self.rounds.values():
            yield from tables.values()

    def sitting_for(self, slot: UnitSlot) -> UnitSitting | None:
        sitting = self.rounds.get(slot.round, {}).get((slot.letters, slot.table))
        return sitting if sitting and slot.board in sitting.boards else None


@dataclass(slots=True)
class Bridgemates:
    on: bool = False
    pin: str = ""  # of the director's menu on the units
    reload: bool = False  # whether the director has asked to have them cleared
    units: Units | None = None
