"""What commands and facts are. A command asks for something; a fact has happened, and is never edited."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from topboard.model.record import Count, Id, Label, Text, record

Role = Literal["viewer", "projector", "table", "director", "system"]
StaffRole = Literal["owner", "director", "scorer", "reader", "publisher"]


@record
class Stamp:
    """Who sent a command, and when. The server vouches for it."""

    role: Role
    at: float = 0.0  # seconds since 1970
    table: Label = ""
    generation: Count = 0  # of the table's code
    device: Label = ""
    # A club's staff act as the `director`, but for a publisher. These are empty for the server's own key.
    staff_role: StaffRole | None = None
    author: Text = ""

    def sent_at(self, at: float) -> "Stamp":
        """`replace` takes twice as long, and every result comes this way."""
        return Stamp(
            role=self.role,
            at=at,
            table=self.table,
            generation=self.generation,
            device=self.device,
            staff_role=self.staff_role,
            author=self.author,
        )


@record
class Verdict:
    """`held` is followed by `accepted` or `refused` later; those two never change."""

    id: Id
    status: Literal["accepted", "refused", "held"]
    code: str = ""
    reason: str = ""  # why it was refused or held; or advice that goes with an acceptance
    details: dict[str, str | int] = field(default_factory=dict)
    table: Label = ""  # that sent the command; empty for the director


@record
class Note:
    """Something that the sender should know, although the command is carried out."""

    code: str
    message: str
    details: dict[str, str | int] = field(default_factory=dict)


@record
class Fact:
    """A subclass names its own kind of state in place of `Any`, as a command does."""

    def apply(self, state: Any) -> None:
        """Change the state. A stored fact must apply in every later release, so nothing is checked here."""
        raise TypeError(f"{type(self).__name__} does not say how it applies")

    def note(self) -> Note | None:
        """What the command's verdict should add to `accepted`."""
        return None


@record
class Command:
    id: Id = field(default_factory=lambda: secrets.token_urlsafe(12))  # made by the sender, and used once

    roles: ClassVar[tuple[Role, ...]] = ("director",)
    when_final: ClassVar[bool] = False  # whether it is still taken once the results are final

    def decide(self, state: Any, stamp: Stamp) -> Sequence[Fact]:
        """The facts that follow, leaving the state as it is. Raises InputError to refuse."""
        raise TypeError(f"{type(self).__name__} does not say how it is decided")

    def if_refused(self, stamp: Stamp, verdict: Verdict) -> Sequence[Fact]:
        """What is kept of a refused command."""
        return ()


@dataclass(slots=True)  # not frozen, which would triple the cost of making one
class Step:
    """What came of one command. Work that fell due by itself is a step too, and has no verdict."""

    stamp: Stamp
    facts: Sequence[Fact]
    verdict: Verdict | None = None
