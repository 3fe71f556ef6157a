"""What the director sets for the room's screens: the round clock, and each projector's programme."""

from typing import Annotated, Literal

from annotated_types import Interval, Len

from topboard.model.record import Count, Id, record

DAY_S = 86_400
MAIN_PROJECTOR = "main"


Seconds = Annotated[int, Interval(ge=0, le=DAY_S)]
Panel = Literal["ranking", "seating", "matches", "cross_table", "bracket", "clock", "announcements", "qr"]


@record
class Clock:
    length: Seconds = 0  # of a round; 0 for no clock
    automatic: bool = False
    changeover: Seconds = 0
    round: Count = 0  # the one that it is timing
    left: float = 0.0  # seconds, as of `since`; below zero in overtime
    since: float | None = None  # when it began, or will begin, to run down; None while it stands still

    def left_at(self, now: float) -> float:
        return self.left if self.since is None else self.left - max(0.0, now - self.since)


@record
class Programme:
    panels: Annotated[tuple[Panel, ...], Len(0, 8)] = ()  # shown in turn; with none, whatever suits the moment
    lists: Annotated[
        tuple[Id, ...], Len(0, 20)
    ] = ()  # fields, names from the page `lists`, or `ranking` for every field
    seconds: Annotated[int, Interval(ge=3, le=600)] = 12  # for each screenful
    qr: bool = True  # a small code in the corner, to the players' page
