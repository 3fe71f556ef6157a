"""The round clock. The log holds only when it runs out; screens count down by the server's time."""

from dataclasses import replace
from typing import Annotated, Literal

from annotated_types import Interval

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import record
from topboard.model.screens import DAY_S, Clock, Seconds
from topboard.tournament.state import Tournament


@record
class SetClock(Command):
    """Set a round's `length` in seconds; 0 takes the clock away. What is left out stays, and so does time used.

    An `automatic` clock, once started, starts afresh `changeover` seconds after each round's last result.
    """

    type: Literal["set_clock"] = "set_clock"
    length: Seconds | None = None
    automatic: bool | None = None
    changeover: Seconds | None = None

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        old = clock_of(state)
        if self.length == 0:
            return [ClockSet(clock=Clock())]
        length = self.length or old.length
        clock = replace(
            old,
            length=length,
            left=old.left + length - old.length,
            automatic=old.automatic if self.automatic is None else self.automatic,
            changeover=old.changeover if self.changeover is None else self.changeover,
        )
        return [_set(state, clock)]


@record
class StartClock(Command):
    """Let the clock run on from where it stands, or with `afresh` from a round's full length."""

    type: Literal["start_clock"] = "start_clock"
    afresh: bool = False

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        clock = _required(state)
        return [
            _set(state, replace(clock, left=clock.length if self.afresh else clock.left_at(stamp.at), since=stamp.at))
        ]


@record
class PauseClock(Command):
    """Stop the clock where it stands, or with `reset` at a round's full length."""

    type: Literal["pause_clock"] = "pause_clock"
    reset: bool = False

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        clock = _required(state)
        return [_set(state, replace(clock, left=clock.length if self.reset else clock.left_at(stamp.at), since=None))]


@record
class AddTime(Command):
    """Give this round more `seconds`, or fewer if negative."""

    type: Literal["add_time"] = "add_time"
    seconds: Annotated[int, Interval(ge=-DAY_S, le=DAY_S)]

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        clock = _required(state)
        return [_set(state, replace(clock, left=clock.left + self.seconds))]


@record
class ClockSet(Fact):
    type: Literal["clock_set"] = "clock_set"
    clock: Clock

    def apply(self, state: Tournament) -> None:
        state.clock = self.clock


def clock_of(state: Tournament) -> Clock:
    """The clock as last set, or as a new round has restarted it. A paused clock stays paused."""
    clock = state.clock
    if not clock.automatic or clock.since is None:
        return clock
    playing = state.round_in_play
    before = state.seating.rounds.get(playing - 1)
    if playing <= clock.round or before is None:
        return clock
    since = (clock.since if before.last_entry is None else before.last_entry) + clock.changeover
    return replace(clock, round=playing, left=clock.length, since=since)


def _set(state: Tournament, clock: Clock) -> ClockSet:
    return ClockSet(clock=replace(clock, round=state.round_in_play))


def _required(state: Tournament) -> Clock:
    clock = clock_of(state)
    if not clock.length:
        raise RefusalError("no_clock", "Set the length of a round first.")
    return clock
