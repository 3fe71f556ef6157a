"""What a tournament remembers of how its seating came about."""

from dataclasses import dataclass, field

from topboard.model.result import Result
from topboard.model.sitting import Sitting, Slot, draw_id
from topboard.movements.plan import Movement


@dataclass(slots=True)
class Movements:
    chosen: dict[tuple[int, str], Movement] = field(default_factory=dict)  # by session and section

    def copies(self) -> dict[tuple[int, str], int]:
        return {where: movement.copies for where, movement in self.chosen.items() if movement.copies}


@dataclass(frozen=True, slots=True)
class Draft:
    """The next round as only the director sees it."""

    sittings: tuple[Sitting, ...] = ()

    @property
    def draw(self) -> str:
        return draw_id(sitting for sitting in self.sittings if not sitting.sit_out)


@dataclass(slots=True)
class DrawBasis:
    """The standings that a round was drawn on, and what has changed in them since."""

    through_round: int
    adjustments: frozenset[str]
    match_changes: int
    corrected: dict[Slot, Result] = field(default_factory=dict)  # with the version that the draw saw

    def note_correction(self, old: Result, new: Result) -> None:
        if new.round <= self.through_round:
            seen = self.corrected.pop(new.slot, old)
            if _scored(seen) != _scored(new):
                self.corrected[new.slot] = seen


def _scored(result: Result) -> object:
    got = result.outcome
    return (result.ns, result.ew, got.score, got.ns_award, got.ew_award, got.group) if got.status == "played" else None
