"""Taking a change back, whole or not at all."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any, ClassVar, Literal

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import Id, record
from topboard.model.result import Result
from topboard.model.sitting import Slot
from topboard.tournament.event.settings import check_not_final
from topboard.tournament.recovery.parts import PARTS, Restoring, joined, value_of
from topboard.tournament.recovery.undo_checks import check_sound
from topboard.tournament.recovery.undo_seating import seating_put_back
from topboard.tournament.recovery.undo_set_up import check_set_up
from topboard.tournament.results.revision import await_versions, cancelled, revised
from topboard.tournament.state import Tournament
from topboard.tournament.state.changes import Change, Key, PartName

_CHANGED_AGAIN: dict[PartName, str] = {"total": "stale", "ruling": "stale", "absence": "seating_changed"}


@record
class Undo(Command):
    """Take back all that the command `version` changed, as a new change, which can itself be undone.

    Refused if any of it has been changed again since, or if play that has followed rests on it.
    """

    type: Literal["undo"] = "undo"
    version: Id

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        change = state.changes.get(self.version)
        if change is None or not all(PARTS[name].when_final for name, _ in change.parts):
            check_not_final(state)
        await_versions(state, [self.version])
        slots = (slot for slot in state.results if any(r.version == self.version for r in state.versions(slot)))
        return self.reversal(state, stamp, list(slots))

    def reversal(self, state: Tournament, stamp: Stamp, slots: list[Slot]) -> list[Fact]:
        """`slots` are those at which the command made a version of a result."""
        change = state.changes.get(self.version)
        values = dict(_put_back(state, change)) if change else {}
        facts = [
            restore(Restoring(which, value, value_of(state, (name, which)), self.id, stamp.at))
            for (name, which), value in values.items()
            if (restore := PARTS[name].restore)
        ]
        if change:
            check_set_up(state, change, values)
            facts += seating_put_back(state, change, values)
        results = [fact for slot in slots for fact in self._result_put_back(state, slot, stamp)]
        if not facts and not results:
            raise RefusalError("no_result", "That command changed nothing that can be undone.")
        facts = joined([*facts, *results])
        check_sound(state, change, facts)
        return facts

    def _result_put_back(self, state: Tournament, slot: Slot, stamp: Stamp) -> Iterator[Fact]:
        versions = state.versions(slot)
        own = [at for at, result in enumerate(versions) if result.version == self.version]
        before, now = versions[own[0] - 1] if own[0] else None, versions[-1]
        if _standing(now) != _standing(versions[own[-1]]):
            reason = f"Board {slot.board} at table {slot.table} has changed again. Undo that first, or correct it."
            raise RefusalError("stale", reason, round=slot.round, table=slot.table, board=slot.board)
        yield revised(before, self, stamp) if before else cancelled(now, self, stamp)


def _standing(result: Result) -> object:
    return None if result.outcome.status == "deleted" else (result.ns, result.ew, result.outcome)


def _put_back(state: Tournament, change: Change) -> Iterator[tuple[Key, Any]]:
    """The value that each part is to have, where that differs from its present one."""
    for name, part in PARTS.items():
        for which, (before, after) in change.of(name).items() if part.restore else ():
            now = value_of(state, (name, which))
            if part.essence(now) == part.essence(before):
                continue
            if part.essence(now) == part.essence(after) or (name == "entrant" and before is None):
                yield (name, which), before
            elif part.by_field and (value := _merged(name, before, after, now)) != now:
                yield (name, which), value
            elif not part.by_field:
                raise _changed_again(name)


def _merged(name: PartName, before: Any, after: Any, now: Any) -> Any:
    """Only the fields that the command changed go back, so that later changes to others stay."""
    if before in (after, now):
        return now
    if now == after:
        return before
    if not all(map(is_dataclass, (before, after, now))):
        raise _changed_again(name)
    values = {f.name: _merged(name, *(getattr(each, f.name) for each in (before, after, now))) for f in fields(now)}
    return replace(now, **values)


def _changed_again(name: PartName) -> RefusalError:
    reason = "That has been changed again since. Undo the later change first."
    return RefusalError(_CHANGED_AGAIN.get(name, "changed_again"), reason)
