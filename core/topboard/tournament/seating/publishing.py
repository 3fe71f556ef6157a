"""Publishing who sits where."""

from collections.abc import Iterable
from typing import Annotated, Literal

from annotated_types import Len

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import Id, RoundNumber, record
from topboard.model.sitting import Sitting, draw_id
from topboard.movements.checker import FaultKind
from topboard.tournament.seating.checks import check_seating
from topboard.tournament.state import Tournament
from topboard.tournament.state.seating import Round


@record
class PublishSeating(Command):
    """Seat whole rounds, in place of any seating that they had. `allow` names faults that are meant."""

    type: Literal["publish_seating"] = "publish_seating"
    sittings: Annotated[tuple[Sitting, ...], Len(1, 200_000)]
    allow: tuple[FaultKind, ...] = ()

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        check_seating(state, self.sittings, self.allow)
        rounds = {sitting.round for sitting in self.sittings}
        seats = {slot: (s.ns, s.ew) for s in self.sittings for slot in s.slots}
        for result in state.entered():
            was = state.seating.sitting_for(result.slot)
            fits = seats.get(result.slot)
            if result.round in rounds and was and fits not in ((result.ns, result.ew), (was.ns, was.ew)):
                place = f"Table {result.table} has a result on board {result.board} in round {result.round}"
                raise RefusalError("play_started", f"{place}, which this seating does not fit.", round=result.round)
        return list(rounds_seated(self.sittings))


@record
class RoundSeated(Fact):
    type: Literal["round_seated"] = "round_seated"
    round: RoundNumber
    draw: Id
    sittings: tuple[Sitting, ...]

    def apply(self, state: Tournament) -> None:
        state.seat(Round(self.round, self.draw, self.sittings))


@record
class RoundsUnseated(Fact):
    type: Literal["rounds_unseated"] = "rounds_unseated"
    rounds: tuple[RoundNumber, ...]

    def apply(self, state: Tournament) -> None:
        state.unseat(self.rounds)


def rounds_seated(sittings: Iterable[Sitting]) -> list[RoundSeated]:
    rounds: dict[int, list[Sitting]] = {}
    for sitting in sittings:
        rounds.setdefault(sitting.round, []).append(sitting)
    return [RoundSeated(round=r, draw=draw_id(rounds[r]), sittings=tuple(rounds[r])) for r in sorted(rounds)]
