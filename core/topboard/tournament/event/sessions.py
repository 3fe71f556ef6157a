"""What a session has of its own, apart from its seating and its deals."""

from typing import Literal

from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import Label, RoundNumber, record
from topboard.tournament.state import Tournament


@record
class SetSessionDate(Command):
    """Say when a session is played. With no `date` it has the event's."""

    type: Literal["set_session_date"] = "set_session_date"
    session: RoundNumber
    date: Label = ""

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        return [SessionDated(session=self.session, date=self.date)]


@record
class SessionDated(Fact):
    type: Literal["session_dated"] = "session_dated"
    session: RoundNumber
    date: str

    def apply(self, state: Tournament) -> None:
        if self.date:
            state.session_dates[self.session] = self.date
        else:
            state.session_dates.pop(self.session, None)
