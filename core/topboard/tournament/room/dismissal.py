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
        for item in self.items:
            kind, _, key = item.partition("/")
            if kind == "advice":
                state.advice.pop(key, None)
                if key.startswith("set_aside/"):
                    state.irregularities.set_aside.clear()
            elif kind == "refused":
                state.irregularities.refused.pop(key, None)
            else:
                state.irregularities.dismissed.add(item)
