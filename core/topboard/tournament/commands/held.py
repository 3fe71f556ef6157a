"""Commands that name something which the log does not hold, as after a failover or a restored backup."""

from typing import Any, Literal

from topboard.errors import RefusalError
from topboard.model.record import Id, record
from topboard.model.shapes import to_plain
from topboard.tournament.protocol import Command, Fact, Stamp
from topboard.tournament.state import Tournament


class NotYetKnownError(RefusalError):
    """The command is held, and tried again as other devices offer what they have."""


@record
class CommandHeld(Fact):
    type: Literal["command_held"] = "command_held"
    command: dict[str, Any]
    stamp: Stamp

    @classmethod
    def of(cls, command: Command, stamp: Stamp) -> "CommandHeld":
        return cls(command=to_plain(command), stamp=stamp)

    def apply(self, state: Tournament) -> None:
        from topboard.tournament.catalogue import command_from  # the catalogue imports this module

        command = command_from(self.command)
        state.held[command.id] = command, self.stamp


@record
class GiveUpHeld(Command):
    """Stop waiting for what a held command names. It is refused, and so joins the director's list."""

    type: Literal["give_up_held"] = "give_up_held"
    command: Id

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        if self.command not in state.held:
            raise RefusalError("not_held", f"No command {self.command} is held.")
        return [HeldGivenUp(command=self.command)]


@record
class HeldGivenUp(Fact):
    type: Literal["held_given_up"] = "held_given_up"
    command: Id

    def apply(self, state: Tournament) -> None:
        state.given_up.add(self.command)
