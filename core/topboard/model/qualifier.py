"""Where a final's field comes from."""

from typing import Annotated

from annotated_types import Interval, Len

from topboard.model.entrant import Entrant
from topboard.model.record import MAX_ENTRANTS, Id, record

MAX_FINALS = 26
PlaceNumber = Annotated[int, Interval(ge=1, le=MAX_ENTRANTS)]


@record
class Qualifier:
    event: Id
    first_place: PlaceNumber = 1
    last_place: PlaceNumber | None = None  # None takes all the rest
    percent: Annotated[int, Interval(ge=0, le=100)] = 0  # of each score that is carried over
    # As the qualifier gave them when it was last looked at. What the director has changed since is no correction.
    entrants: Annotated[tuple[Entrant, ...], Len(0, MAX_ENTRANTS)] = ()
