"""What the director tells the room."""

from typing import ClassVar, Literal

from topboard.errors import InputError, RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import Id, Text, record
from topboard.tournament.state import Tournament
from topboard.tournament.state.room import Announcement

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
        if len(state.announcements) >= _MOST:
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
        state.announcements[self.id] = Announcement(id=self.id, text=self.text, at=self.at)


@record
class AnnouncementWithdrawn(Fact):
    type: Literal["announcement_withdrawn"] = "announcement_withdrawn"
    id: Id

    def apply(self, state: Tournament) -> None:
        state.announcements.pop(self.id, None)
