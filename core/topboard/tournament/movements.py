"""What a tournament remembers of its movements, beyond the seating itself."""

from dataclasses import dataclass, field

from topboard.model.result import Result
from topboard.movements.plan import Movement


@dataclass(slots=True)
class Movements:
    chosen: dict[tuple[int, str], Movement] = field(default_factory=dict)  # by session and section
    set_aside: list[Result] = field(default_factory=list)  # results that a new movement did not fit

    def copies(self) -> dict[tuple[int, str], int]:
        return {where: movement.copies for where, movement in self.chosen.items() if movement.copies}
