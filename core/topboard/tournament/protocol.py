"""What commands and facts are. A command is a wish; a fact has happened, and is never edited."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, Literal

from topboard.model.record import Count, Id, Label, record

if TYPE_CHECKING:
    from topboard.tournament.state import Tournament

Role = Literal["viewer", "projector", "table", "director", "system"]


@record
class Stamp:
    """Who sent a command, and when. The server vouches for it."""

    role: Role
    at: float = 0.0  # seconds since 1970
    table: Label = ""
    generation: Count = 0  # of the table's code
    device: Label = ""


@record
class Fact:
    def apply(self, state: Tournament) -> None:
        """Change the state. A stored fact must apply in every later release, so nothing is checked here."""
        raise TypeError(f"{type(self).__name__} does not say how it applies")

    def tables_touched(self) -> Collection[str] | None:
        """The tables whose pages may change, or None if any page may."""
        return None


@record
class Command:
    id: Id = field(default_factory=lambda: secrets.token_urlsafe(12))  # made by the sender, and used once

    roles: ClassVar[tuple[Role, ...]] = ("director",)
    when_final: ClassVar[bool] = False  # whether it is still taken once the results are final
    quick: ClassVar[bool] = False  # whether it is decided in microseconds, whatever the event's size

    def decide(self, state: Tournament, stamp: Stamp) -> Sequence[Fact]:
        """The facts that follow, leaving the state as it is. Raises InputError to refuse."""
        raise TypeError(f"{type(self).__name__} does not say how it is decided")

    def if_refused(self, stamp: Stamp, verdict: Verdict) -> Sequence[Fact]:
        """What is kept of a refused command."""
        return ()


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
class Advice(Fact):
    """Something that the sender should know, although the command is carried out."""

    type: Literal["advice"] = "advice"
    code: str
    message: str
    details: dict[str, str | int] = field(default_factory=dict)

    def apply(self, state: Tournament) -> None:
        state.part(Advised).listed[f"{self.code}/{self.details.get('round', '')}"] = self


@dataclass(slots=True)
class Advised:
    listed: dict[str, Advice] = field(default_factory=dict)  # the latest of each code, for each round

    def forget_round(self, round_number: int) -> None:
        self.listed = {key: each for key, each in self.listed.items() if each.details.get("round") != round_number}
