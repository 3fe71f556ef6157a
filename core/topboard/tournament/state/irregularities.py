"""What the director may have to attend to. It is noted as results arrive, so listing it never takes a search."""

from dataclasses import dataclass, field

from topboard.log.protocol import Command, Stamp
from topboard.model.result import Result
from topboard.model.sitting import Sitting, Slot

_UNFINISHED = ("skipped", "pending", "late_play")
SET_ASIDE_ITEM = "advice/set_aside/"  # on the director's list


@dataclass(frozen=True, slots=True)
class RefusedResult:
    submitted: Command
    slot: Slot
    stamp: Stamp
    code: str
    reason: str


@dataclass(slots=True)
class Irregularities:
    unfinished: dict[Slot, Result] = field(default_factory=dict)
    misfits: set[Slot] = field(default_factory=set)  # have other sides, or another board, than the seating has
    left_out: set[Slot] = field(default_factory=set)  # were missing when their table began a later round
    changed_after_seeing: dict[Slot, Result] = field(default_factory=dict)  # the latest that a table has replaced
    refused: dict[str, RefusedResult] = field(default_factory=dict)
    set_aside: list[Result] = field(default_factory=list)  # results that a new movement did not fit
    dismissed: set[str] = field(default_factory=set)  # items of the director's list
    cleared_suspects: set[str] = field(default_factory=set)  # versions that looked wrong, and were found right

    @property
    def still_set_aside(self) -> list[Result]:
        return [] if SET_ASIDE_ITEM in self.dismissed else self.set_aside

    def note_status(self, slot: Slot, result: Result) -> None:
        self.unfinished.pop(slot, None)
        if result.outcome.status in _UNFINISHED:
            self.unfinished[slot] = result

    def note_fit(self, slot: Slot, result: Result, sitting: Sitting | None) -> None:
        fits = sitting is not None and sitting.ns == result.ns and sitting.ew == result.ew
        if fits or result.outcome.status in ("deleted", "not_played"):
            self.misfits.discard(slot)
        else:
            self.misfits.add(slot)
