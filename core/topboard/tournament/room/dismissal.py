"""Taking things off the director's list."""

from typing import Annotated, ClassVar, Literal

from annotated_types import Len

from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import Text, record
from topboard.tournament.state import Tournament


@record
class Dismiss(Command):
    """Take items off the page `director/attention`, by their ids. What they tell of stays in the log."""

    type: Literal["dismiss"] = "dismiss"
    items: Annotated[tuple[Text, ...], Len(1, 2000)]

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        return [Dismissed(items=self.items)]


@record
class Dismissed(Fact):
    type: Literal["dismissed"] = "dismissed"
    items: tuple[str, ...]

    def apply(self, state: Tournament) -> None:
        state.irregularities.dismissed.update(self.items)


@record
class Relisted(Fact):
    """A dismissal is undone."""

    type: Literal["relisted"] = "relisted"
    items: tuple[str, ...] = ()
    suspects: tuple[str, ...] = ()  # the versions of results

    def apply(self, state: Tournament) -> None:
        state.irregularities.dismissed.difference_update(self.items)
        state.irregularities.cleared_suspects.difference_update(self.suspects)
