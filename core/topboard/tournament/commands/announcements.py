"""What the director tells the room."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from topboard.errors import InputError, RefusalError
from topboard.model.record import Id, Text, record
from topboard.tournament.protocol import Command, Fact, Stamp
from topboard.tournament.state import Tournament

_MOST = 10


@record
class Announce(Command):
    """Show a text on every screen until it is withdrawn. The command's id names the announcement."""

    type: Literal["announce"] = "announce"
    text: Text

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        if not self.text.strip():
            raise InputError("An announcement needs some text.")
        if len(state.part(Announcements).showing) >= _MOST:
            raise RefusalError("too_many_announcements", f"{_MOST} announcements are showing. Withdraw one first.")
        return [Announced(id=self.id, text=self.text.strip(), at=stamp.at)]


@record
class WithdrawAnnouncement(Command):
    """Take an announcement off the screens."""

    type: Literal["withdraw_announcement"] = "withdraw_announcement"
    announcement: Id

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        return [AnnouncementWithdrawn(id=self.announcement)]


@record
class Announced(Fact):
    type: Literal["announced"] = "announced"
    id: Id
    text: str
    at: float

    def apply(self, state: Tournament) -> None:
        state.part(Announcements).showing[self.id] = self

    def tables_touched(self) -> Collection[str]:
        return ()


@record
class AnnouncementWithdrawn(Fact):
    type: Literal["announcement_withdrawn"] = "announcement_withdrawn"
    id: Id

    def apply(self, state: Tournament) -> None:
        state.part(Announcements).showing.pop(self.id, None)

    def tables_touched(self) -> Collection[str]:
        return ()


@dataclass(slots=True)
class Announcements:
    showing: dict[str, Announced] = field(default_factory=dict)  # oldest first
