"""The published seating, indexed for the questions that every result asks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from topboard.model.sitting import Sitting, Slot


@dataclass(slots=True)
class Round:
    number: int
    draw: str
    sittings: tuple[Sitting, ...]
    tables: dict[str, list[Sitting]] = field(default_factory=dict)
    missing: set[Slot] = field(default_factory=set)  # due, and with nothing entered
    last_entry: float | None = None  # when the latest of its boards was first entered
    begun: set[str] = field(default_factory=set)  # the tables that have had an entry
    due: int = field(init=False)  # results, entered or not
    playing: int = field(init=False)  # tables with boards to play

    def __post_init__(self) -> None:
        self.due = sum(len(sitting.boards) for sitting in self.sittings if not sitting.sit_out)
        self.playing = len({sitting.table_id for sitting in self.sittings if sitting.boards and not sitting.sit_out})
        for sitting in self.sittings:
            self.tables.setdefault(sitting.table_id, []).append(sitting)

    @property
    def mostly_in(self) -> bool:
        """Whether more than half of its results are in, which no table can bring about alone."""
        return not self.missing or 2 * len(self.missing) < self.due

    def missing_at(self, table: str) -> set[Slot]:
        return self.missing.intersection(slot for sitting in self.tables.get(table, ()) for slot in sitting.slots)

    def note_entry(self, table: str, at: float) -> None:
        self.begun.add(table)
        if self.last_entry is None or at > self.last_entry:
            self.last_entry = at

    def sitting_for(self, table: str, board: int) -> Sitting | None:
        for sitting in self.tables.get(table, ()):
            if board in sitting.boards and not sitting.sit_out:
                return sitting
        return None


@dataclass(slots=True)
class Seating:
    rounds: dict[int, Round] = field(default_factory=dict)  # in order
    draws: set[str] = field(default_factory=set)  # every draw ever published, replaced ones too
    excused: set[Slot] = field(default_factory=set)  # not due, since a match total or a ruling stands for them
    dropped: dict[int, tuple[Sitting, ...]] = field(default_factory=dict)  # rounds that can be put back

    def put(self, seated: Round, entered: Iterable[Slot]) -> None:
        seated.missing = {slot for sitting in seated.sittings for slot in sitting.slots}.difference(entered)
        self.draws.add(seated.draw)
        self.rounds = dict(sorted({**self.rounds, seated.number: seated}.items()))

    def sittings(self) -> Iterator[Sitting]:
        for seated in self.rounds.values():
            yield from seated.sittings

    def sitting_for(self, slot: Slot) -> Sitting | None:
        seated = self.rounds.get(slot.round)
        return seated.sitting_for(slot.table, slot.board) if seated else None

    def sessions(self) -> dict[int, list[int]]:
        """The rounds of each."""
        found: dict[int, list[int]] = {}
        for number, seated in self.rounds.items():
            if seated.sittings:
                found.setdefault(seated.sittings[0].session, []).append(number)
        return found

    def tables(self) -> list[str]:
        return list({table: None for seated in self.rounds.values() for table in seated.tables})

    @property
    def last_round(self) -> int:
        return next(reversed(self.rounds), 0)

    @property
    def current_round(self) -> int:
        """The first round that still owes a result, or else the last."""
        return next((number for number, seated in self.rounds.items() if seated.missing), self.last_round)

    def complete_through(self, round_number: int) -> bool:
        return not any(seated.missing for number, seated in self.rounds.items() if number <= round_number)

    def room_has_reached(self, round_number: int) -> bool:
        before = self.rounds.get(round_number - 1)
        return before is None or before.mostly_in

    def table_has_reached(self, table: str, round_number: int) -> bool:
        """By its own results, or by the room's: a table may have scored on paper."""
        earlier = (seated for number, seated in self.rounds.items() if number < round_number)
        return self.room_has_reached(round_number) or not any(seated.missing_at(table) for seated in earlier)
