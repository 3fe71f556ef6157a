"""Calling the director, and the results that the director has looked into."""

from typing import ClassVar, Literal

from topboard.log.protocol import Command, Fact, Role, Stamp
from topboard.model.record import Id, record
from topboard.tournament.state import Tournament
from topboard.tournament.state.room import DirectorCall


@record
class CallDirector(Command):
    """Call the director to the sending table. The command's id names the call."""

    type: Literal["call_director"] = "call_director"

    roles: ClassVar[tuple[Role, ...]] = ("table",)

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        calls = state.calls
        if (stamp.table, self.id) in calls.ended or stamp.table in calls.waiting:
            return []
        return [DirectorCalled(call=self.id, table=stamp.table, at=stamp.at)]


@record
class AnswerCall(Command):
    """Tell a table that the director is coming, and take its call off the list."""

    type: Literal["answer_call"] = "answer_call"
    table: Id
    call: Id

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        return [CallEnded(call=self.call, table=self.table, answered=True, at=stamp.at)]


@record
class CancelCall(Command):
    """Withdraw the sending table's call."""

    type: Literal["cancel_call"] = "cancel_call"
    call: Id

    roles: ClassVar[tuple[Role, ...]] = ("table",)

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        return [CallEnded(call=self.call, table=stamp.table, answered=False, at=stamp.at)]


@record
class DismissSuspect(Command):
    """Take one version of a result off the director's list of suspicious ones. A correction is judged afresh."""

    type: Literal["dismiss_suspect"] = "dismiss_suspect"
    version: Id

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        return [SuspectDismissed(version=self.version)]


@record
class DirectorCalled(Fact):
    type: Literal["director_called"] = "director_called"
    call: Id
    table: Id
    at: float

    def apply(self, state: Tournament) -> None:
        calls = state.calls
        calls.waiting[self.table] = DirectorCall(call=self.call, table=self.table, at=self.at)
        calls.answered.pop(self.table, None)


@record
class CallEnded(Fact):
    type: Literal["call_ended"] = "call_ended"
    call: Id
    table: Id
    answered: bool
    at: float

    def apply(self, state: Tournament) -> None:
        calls = state.calls
        calls.ended.add((self.table, self.call))
        if self.table in calls.waiting and calls.waiting[self.table].call == self.call:
            del calls.waiting[self.table]
            if self.answered:
                calls.answered[self.table] = DirectorCall(call=self.call, table=self.table, at=self.at)


@record
class SuspectDismissed(Fact):
    type: Literal["suspect_dismissed"] = "suspect_dismissed"
    version: Id

    def apply(self, state: Tournament) -> None:
        state.irregularities.cleared_suspects.add(self.version)
