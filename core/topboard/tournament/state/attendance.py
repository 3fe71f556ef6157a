"""Who is in the room in which rounds, and who cannot move."""

from dataclasses import dataclass, field
from typing import Literal

from topboard.draws.tables import FixedSeat
from topboard.model.record import Id, RoundNumber, record
from topboard.model.sitting import SitOutScore, Sitting


@record
class Absence:
    entrant: Id
    reason: Literal["late", "away", "withdrawn"]
    from_round: RoundNumber = 1
    through_round: RoundNumber | None = None
    score: SitOutScore = "none"  # the entrant's own, for each round missed
    cancelled: bool = False  # it was ranked until its results were cancelled
    vacated: tuple[Sitting, ...] = ()  # what it gave up, to be restored if it returns

    def covers(self, round_number: int) -> bool:
        return self.from_round <= round_number <= (self.through_round or round_number)


@dataclass(slots=True)
class Attendance:
    absences: dict[str, tuple[Absence, ...]] = field(default_factory=dict)
    fixed: dict[str, FixedSeat] = field(default_factory=dict)

    def absence(self, who: str, round_number: int) -> Absence | None:
        return next((each for each in reversed(self.absences.get(who, ())) if each.covers(round_number)), None)

    def absent(self, round_number: int) -> dict[str, Absence]:
        return {who: absence for who in self.absences if (absence := self.absence(who, round_number))}

    def holds_place(self, sitting: Sitting) -> bool:
        """Whether this is no bye, but only carries the score of someone who is absent."""
        return sitting.sit_out and all(self.absence(who, sitting.round) for who in sitting.entrants)
