"""Taking things off the director's list."""

from collections.abc import Collection
from typing import Annotated, ClassVar, Literal

from annotated_types import Len

from topboard.model.record import Text, record
from topboard.tournament.commands.results import Refusals
from topboard.tournament.movements import Movements
from topboard.tournament.protocol import Advised, Command, Fact, Stamp
from topboard.tournament.state import Tournament
from topboard.tournament.watch import Watch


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
                state.part(Advised).listed.pop(key, None)
                if key.startswith("set_aside/"):
                    state.part(Movements).set_aside.clear()
            elif kind == "refused":
                state.part(Refusals).listed.pop(key, None)
            else:
                state.part(Watch).dismissed.add(item)

    def tables_touched(self) -> Collection[str]:
        return ()
