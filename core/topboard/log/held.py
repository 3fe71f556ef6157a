"""Commands that name something which the log does not hold, as after a failover or a restored backup."""

from typing import Any, Literal

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.log.state import LogState
from topboard.model.record import Id, record
from topboard.model.shapes import to_plain

GONE_BACK = "gone_back"  # the code of a command that is held or refused because the log went back to before it


class NotYetKnownError(RefusalError):
    """The command is held, and tried again as other devices offer what they have."""


@record
class CommandHeld(Fact):
    """The engine applies this itself, since reading the command takes its catalogue."""

    type: Literal["command_held"] = "command_held"
    command: dict[str, Any]
    stamp: Stamp

    @classmethod
    def of(cls, command: Command, stamp: Stamp) -> "CommandHeld":
        return cls(command=to_plain(command), stamp=stamp)


@record
class GiveUpHeld(Command):
    """Stop waiting for what a held command names. It is refused, and so joins the director's list."""

    type: Literal["give_up_held"] = "give_up_held"
    command: Id

    def decide(self, state: LogState, stamp: Stamp) -> list[Fact]:
        if self.command not in state.held:
            raise RefusalError("not_held", f"No command {self.command} is held.")
        return [HeldGivenUp(command=self.command)]


@record
class HeldGivenUp(Fact):
    type: Literal["held_given_up"] = "held_given_up"
    command: Id

    def apply(self, state: LogState) -> None:
        state.given_up.add(self.command)
