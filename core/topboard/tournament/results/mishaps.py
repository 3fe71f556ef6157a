"""Putting right what a table got wrong: its directions, its opponents, its boards, or a board's number."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from annotated_types import Len

from topboard.draws.mending import rematched
from topboard.errors import RefusalError
from topboard.log.held import NotYetKnownError
from topboard.log.protocol import Fact, Stamp
from topboard.model.record import BoardNumber, Id, RoundNumber, record
from topboard.model.result import Artificial, Outcome, Result, completed
from topboard.model.sitting import Side, Sitting, Slot
from topboard.tournament.results.revision import Revision, cancelled, revised, standing
from topboard.tournament.seating.changing import reseat, reseat_all
from topboard.tournament.seating.checks import check_sides
from topboard.tournament.state import Tournament


@record
class SwapSides(Revision):
    """The two sides sat the other way round: on one `board`, or for the round, boards still to come included."""

    type: Literal["swap_sides"] = "swap_sides"
    round: RoundNumber
    table: Id
    board: BoardNumber | None = None
    draw: Id | None = None  # the round's seating, as the sender saw it

    def affected(self, state: Tournament) -> list[Result]:
        results = state.entered_in_order(self.round)
        return [result for result in results if result.table == self.table and self.board in (None, result.board)]

    def revise(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        here, results = _sittings(state, self.round, self.table, self.draw), self.affected(state)
        if self.board is not None:
            if not results:
                raise RefusalError("no_result", f"Enter board {self.board} first, then swap it.", board=self.board)
            return [revised(_turned(results[0]), self, stamp)]
        turned = {sitting: replace(sitting, ns=sitting.ew, ew=sitting.ns) for sitting in here}
        right = {(sitting.ns, sitting.ew) for sitting in turned.values()}  # as a board swapped earlier already is
        return [
            *reseat(state, self.round, [turned.get(s, s) for s in state.seating.rounds[self.round].sittings]),
            *(revised(_turned(result), self, stamp) for result in results if (result.ns, result.ew) not in right),
        ]


@record
class RecordSitting(Revision):
    """Say who really sat at a table, or which boards they really played. What is left out stays as seated.

    `boards` stand in place of the seated ones, in order; a result entered under a seated number moves with it.
    """

    type: Literal["record_sitting"] = "record_sitting"
    round: RoundNumber
    table: Id
    draw: Id | None = None  # the round's seating, as the sender saw it
    segment: RoundNumber | None = None  # where the table has several sittings in the round
    ns: Side | None = None
    ew: Side | None = None
    boards: Annotated[tuple[BoardNumber, ...], Len(1, 200)] | None = None

    def affected(self, state: Tournament) -> list[Result]:
        return [result for result in state.entered_in_order(self.round) if result.table == self.table]

    def revise(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        here = _sittings(state, self.round, self.table, self.draw)
        named = [sitting for sitting in here if self.segment in (None, sitting.segment)]
        if len(named) != 1:
            raise RefusalError("bad_seating", f"Say which segment of table {self.table} is meant.", table=self.table)
        old = named[0]
        new = replace(old, ns=self.ns or old.ns, ew=self.ew or old.ew, boards=self.boards or old.boards)
        check_sides(state, new.ns, new.ew)
        others = {board for sitting in here if sitting is not old for board in sitting.boards}
        if len(set(new.boards) - others) != len(old.boards) or len(new.boards) != len(old.boards):
            reason = f"Give {len(old.boards)} different boards, one for each that table {self.table} was to play."
            raise RefusalError("bad_seating", reason, table=self.table)
        if new.sit_out:
            raise RefusalError("bad_sides", f"Table {self.table} is a sit-out: say who played on both sides.")
        sittings = [new if sitting is old else sitting for sitting in state.seating.sittings()]
        return [
            *reseat_all(state, rematched(sittings) if state.form == "teams" else sittings),
            *self._results(state, old, new, stamp),
            SittingDeparted(round=self.round, table=self.table),
        ]

    def _results(self, state: Tournament, old: Sitting, new: Sitting, stamp: Stamp) -> Iterator[Fact]:
        numbers = dict(zip(old.boards, new.boards, strict=True))
        moved: dict[int, Result] = {}
        entered = [result for result in self.affected(state) if result.board in (*old.boards, *new.boards)]
        for result in entered:
            board = numbers.get(result.board, result.board)
            if board in moved:
                raise RefusalError("board_taken", f"Two results would be on board {board}.", board=board)
            moved[board] = replace(_renumbered(result, board), ns=new.ns, ew=new.ew)
        yield from (cancelled(result, self, stamp) for result in entered if result.board not in moved)
        yield from (revised(result, self, stamp) for result in moved.values() if result not in entered)


@record
class MoveResult(Revision):
    """Move a result to the board that it was played on, and score it anew. One that is there takes its place."""

    type: Literal["move_result"] = "move_result"
    round: RoundNumber
    table: Id
    board: BoardNumber
    to_board: BoardNumber

    def affected(self, state: Tournament) -> list[Result]:
        return standing(state, (Slot(self.round, self.table, board) for board in (self.board, self.to_board)))

    def revise(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        results = self.affected(state)
        if not results or results[0].board != self.board:
            raise RefusalError("no_result", f"Board {self.board} has no result to move.", board=self.board)
        if self.board == self.to_board:
            raise RefusalError("board_taken", f"The result is on board {self.board} already.", board=self.board)
        source, *there = results
        return [
            revised(_renumbered(source, self.to_board), self, stamp),
            revised(_renumbered(there[0], self.board), self, stamp) if there else cancelled(source, self, stamp),
        ]


@record
class SittingDeparted(Fact):
    """A table did not play as it was first seated. The facts beside this one say how, so it changes nothing."""

    type: Literal["sitting_departed"] = "sitting_departed"
    round: RoundNumber
    table: Id

    def apply(self, state: Tournament) -> None:
        return


def _sittings(state: Tournament, round_number: int, table: str, draw: str | None) -> list[Sitting]:
    if draw is not None and draw not in state.seating.draws:
        raise NotYetKnownError("unknown_draw", f"The seating of round {round_number} that this changes is unknown.")
    seated = state.seating.rounds.get(round_number)
    if seated is None or table not in seated.tables:
        raise RefusalError("not_seated", f"Nobody is seated at table {table} in round {round_number}.")
    if draw not in (None, seated.draw):
        raise RefusalError("seating_changed", f"The seating of round {round_number} has changed. Look at it again.")
    return seated.tables[table]


def _turned(result: Result) -> Result:
    """The cards stay with the compass, and an average plus or minus with those who were given it."""
    got = result.outcome
    if isinstance(got.ns_award, Artificial) and isinstance(got.ew_award, Artificial):
        got = replace(got, ns_award=got.ew_award, ew_award=got.ns_award)
    return replace(result, ns=result.ew, ew=result.ns, outcome=got)


def _renumbered(result: Result, board: int) -> Result:
    """Another board has another vulnerability. A score that the director set stays."""
    got: Outcome = result.outcome
    if got.contract and got.declarer and got.tricks is not None:
        unscored = replace(got, score=None)
        if completed(unscored, result.board) == got:
            got = completed(unscored, board)
    return replace(result, board=board, outcome=got)
