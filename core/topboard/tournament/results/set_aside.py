"""What becomes of results when the movement changes under them. None is discarded."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from topboard.errors import RefusalError
from topboard.log.protocol import Fact, Stamp
from topboard.model.record import Id, record
from topboard.model.result import Outcome, Result
from topboard.model.sitting import Side, Sitting
from topboard.tournament.event.advice import Advice
from topboard.tournament.state import Tournament
from topboard.tournament.state.irregularities import SET_ASIDE_ITEM


@record
class ResultSetAside(Fact):
    """A result leaves its slot, and the scores. It is listed for the director, unless it is `moved` to another slot."""

    type: Literal["result_set_aside"] = "result_set_aside"
    result: Result
    version: Id
    at: float
    moved: bool = False

    def apply(self, state: Tournament) -> None:
        gone = Outcome(status="deleted", note="The movement was changed.")
        state.record(replace(self.result, outcome=gone, version=self.version, by="director", at=self.at))
        if not self.moved:
            noted = state.irregularities
            noted.set_aside = [*noted.still_set_aside, self.result]
            noted.dismissed.discard(SET_ASIDE_ITEM)


@record
class ResultRefitted(Fact):
    """The same sides play the same board in the new movement, but in another round or at another table."""

    type: Literal["result_refitted"] = "result_refitted"
    result: Result

    def apply(self, state: Tournament) -> None:
        state.record(self.result)


def refitted(
    results: Sequence[Result], sittings: Sequence[Sitting], version: str, stamp: Stamp, may_set_aside: bool
) -> list[Fact]:
    """A result fits where the same sides play its board. Pairs may have sat either way, which the result records."""
    if not results:
        return []

    def meeting(ns: Side, ew: Side, board: int, in_match: bool) -> object:
        return (ns, ew, board) if in_match else (frozenset((frozenset(ns), frozenset(ew))), board)

    teams = any(s.match for s in sittings)
    due = {meeting(s.ns, s.ew, board, teams): s for s in sittings if not s.sit_out for board in s.boards}
    leaving: list[Fact] = []
    arriving: list[Fact] = []
    misfits = []
    for result in results:
        s = due.pop(meeting(result.ns, result.ew, result.board, teams), None)
        if s is None:
            misfits.append(result)
        elif (s.round, s.table_id) == (result.round, result.table):
            continue
        else:
            moved = replace(result, round=s.round, table=s.table_id, section=s.section, version=version, at=stamp.at)
            arriving.append(ResultRefitted(result=moved))
        leaving.append(ResultSetAside(result=result, version=version, at=stamp.at, moved=s is not None))
    if not misfits:
        return leaving + arriving
    listed = "; ".join(f"board {r.board} at table {r.table} in round {r.round}" for r in misfits[:12])
    listed += f"; and {len(misfits) - 12} more" if len(misfits) > 12 else ""
    if not may_set_aside:
        reason = f"This movement does not fit the results of {listed}. Send it with `set_aside` to go ahead."
        raise RefusalError("results_do_not_fit", reason, count=len(misfits))
    message = f"Set aside, and no longer scored: {listed}. Redeal those boards, since some players have seen them."
    return [*leaving, *arriving, Advice(code="set_aside", message=message)]
