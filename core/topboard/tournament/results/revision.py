"""What the director's changes to results share: the versions that were seen, and the new ones that they make."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from annotated_types import Len

from topboard.errors import RefusalError
from topboard.log.held import NotYetKnownError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import Id, record
from topboard.model.result import Outcome, Result
from topboard.model.sitting import Sitting, Slot
from topboard.tournament.results.entry import ResultRecorded
from topboard.tournament.state import Tournament


@record
class Revision(Command):
    """A command that changes results. `seen` holds their versions as the sender saw them; a preview fills it in."""

    seen: Annotated[tuple[Id, ...], Len(0, 500_000)] = ()

    def affected(self, state: Tournament) -> Iterable[Result]:
        """The results that it changes or depends on."""
        raise TypeError(f"{type(self).__name__} does not say what it affects")

    def revise(self, state: Tournament, stamp: Stamp) -> Sequence[Fact]:
        raise TypeError(f"{type(self).__name__} does not say what it changes")

    def decide(self, state: Tournament, stamp: Stamp) -> Sequence[Fact]:
        await_versions(state, self.seen)
        seen = set(self.seen)
        for result in self.affected(state):
            if result.version not in seen:
                where = f"Board {result.board} at table {result.table} in round {result.round}"
                reason = f"{where} has a result that this change has not seen. Look at it again."
                raise RefusalError("stale", reason, round=result.round, table=result.table, board=result.board)
        return self.revise(state, stamp)


def await_versions(state: Tournament, versions: Iterable[str]) -> None:
    if not all(map(state.is_decided, versions)):
        raise NotYetKnownError("unknown_version", "A result that this change names is unknown.")


def revised(result: Result, command: Command, stamp: Stamp) -> ResultRecorded:
    return ResultRecorded(result=replace(result, version=command.id, by="director", at=stamp.at))


def cancelled(result: Result, command: Command, stamp: Stamp) -> ResultRecorded:
    return revised(replace(result, outcome=Outcome(status="deleted")), command, stamp)


def ruled(sitting: Sitting, slot: Slot, outcome: Outcome, command: Command, stamp: Stamp) -> ResultRecorded:
    """A result for a board that has none."""
    return ResultRecorded(
        result=Result(
            round=slot.round,
            table=slot.table,
            board=slot.board,
            ns=sitting.ns,
            ew=sitting.ew,
            outcome=outcome,
            version=command.id,
            by="director",
            at=stamp.at,
            session=sitting.session,
            section=sitting.section,
        )
    )


def standing(state: Tournament, slots: Iterable[Slot]) -> list[Result]:
    return [r for slot in slots if (r := state.results.get(slot)) and r.outcome.status != "deleted"]


def has_begun(state: Tournament, sitting: Sitting) -> bool:
    return bool(standing(state, sitting.slots)) or not state.seating.excused.isdisjoint(sitting.slots)
