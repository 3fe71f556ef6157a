"""What the adviser is asked."""

from typing import Annotated, Literal

from annotated_types import Interval

from topboard.model.record import MAX_ENTRANTS, record
from topboard.model.rules import Form
from topboard.movements.plan import PER_TABLE
from topboard.movements.sections import MAX_SECTIONS

BOARDS_IN_A_SET = 32  # the usual case of boards, though some hold 36


@record
class AdviserInput:
    entrants: Annotated[int, Interval(ge=2, le=MAX_ENTRANTS)]
    boards: Annotated[int, Interval(ge=1, le=400)] = 24  # for each player
    form: Form = "pairs"
    copies: Annotated[int, Interval(ge=1, le=10_000)] = 1  # in the whole room
    winners: Literal[1, 2] | None = None  # None takes either
    sections: Annotated[int, Interval(ge=1, le=MAX_SECTIONS)] | None = None  # None: one, unless it would be too large
    match_boards: tuple[int, ...] | None = None  # the lengths that the VP scale has; None allows any

    @property
    def tables(self) -> int:
        return (self.entrants + 1) // 2 if self.form == "pairs" else self.entrants // PER_TABLE[self.form]
