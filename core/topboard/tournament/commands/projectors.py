"""What each projector shows. A projector is named in its address; one with no settings of its own follows `main`."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from annotated_types import Interval, Len

from topboard.errors import RefusalError
from topboard.model.record import Id, record
from topboard.tournament.protocol import Command, Fact, Stamp
from topboard.tournament.state import Tournament

MAIN = "main"
_MOST = 50
Panel = Literal["ranking", "seating", "matches", "cross_table", "bracket", "clock", "announcements", "qr"]


@record
class Programme:
    panels: Annotated[tuple[Panel, ...], Len(0, 8)] = ()  # shown in turn; with none, whatever suits the moment
    lists: Annotated[
        tuple[Id, ...], Len(0, 20)
    ] = ()  # fields, names from the page `lists`, or `ranking` for every field
    seconds: Annotated[int, Interval(ge=3, le=600)] = 12  # for each screenful
    qr: bool = True  # a small code in the corner, to the players' page


@record
class SetProjector(Command):
    """Choose what the projector of this `name` shows. With no `programme` it goes back to the default."""

    type: Literal["set_projector"] = "set_projector"
    name: Id = MAIN
    programme: Programme | None = None

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        named = state.part(Projectors).programmes
        if self.programme and self.name not in named and len(named) >= _MOST:
            raise RefusalError("too_many_projectors", f"An event has at most {_MOST} named projectors.")
        return [ProjectorSet(name=self.name, programme=self.programme)]


@record
class ProjectorSet(Fact):
    type: Literal["projector_set"] = "projector_set"
    name: Id
    programme: Programme | None

    def apply(self, state: Tournament) -> None:
        programmes = state.part(Projectors).programmes
        if self.programme is None:
            programmes.pop(self.name, None)
        else:
            programmes[self.name] = self.programme

    def tables_touched(self) -> Collection[str]:
        return ()


@dataclass(slots=True)
class Projectors:
    programmes: dict[str, Programme] = field(default_factory=dict)
