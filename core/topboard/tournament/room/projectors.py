"""What each projector shows. A projector is named in its address; one with no settings of its own follows `main`."""

from typing import ClassVar, Literal

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import Id, is_blank, record
from topboard.model.screens import MAIN_PROJECTOR, Programme
from topboard.tournament.state import Tournament

_MOST = 50


@record
class SetProjector(Command):
    """Choose what the projector of this `name` shows. With no `programme` it goes back to the default."""

    type: Literal["set_projector"] = "set_projector"
    name: Id = MAIN_PROJECTOR
    programme: Programme | None = None

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        named = state.projectors
        if self.programme and self.name not in named and is_blank(self.name):
            raise RefusalError("blank_name", "The name of a projector cannot be only spaces.")
        if self.programme and self.name not in named and len(named) >= _MOST:
            raise RefusalError("too_many_projectors", f"An event has at most {_MOST} named projectors.")
        return [ProjectorSet(name=self.name, programme=self.programme)]


@record
class ProjectorSet(Fact):
    type: Literal["projector_set"] = "projector_set"
    name: Id
    programme: Programme | None

    def apply(self, state: Tournament) -> None:
        programmes = state.projectors
        if self.programme is None:
            programmes.pop(self.name, None)
        else:
            programmes[self.name] = self.programme
