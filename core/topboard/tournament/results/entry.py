"""Entering, correcting and deleting results."""

from typing import ClassVar, Literal

from topboard.errors import InputError, RefusalError
from topboard.log.held import GONE_BACK, NotYetKnownError
from topboard.log.protocol import Command, Fact, Role, Stamp, Verdict
from topboard.model.record import BoardNumber, Id, RoundNumber, record
from topboard.model.result import Outcome, Result, completed
from topboard.model.sitting import Side, Sitting, Slot
from topboard.tournament.results.seen import changed_after_seeing
from topboard.tournament.seating.checks import check_sides
from topboard.tournament.seating.guessed import adopted_sitting
from topboard.tournament.state import Tournament
from topboard.tournament.state.irregularities import RefusedResult

_TABLE_STATUSES = ("played", "skipped", "late_play", "deleted")
MAX_REFUSED_PER_TABLE = 250  # on the director's list; the log keeps them all


@record
class SubmitResult(Command):
    """Enter, correct or delete (status `deleted`) one board's result.

    `replaces` is the version that the sender saw, so that two devices cannot overwrite each other unseen.
    `ns` and `ew` default to the seating; only the director may record that others sat there.
    A device sets `accepted_before` when it offers an accepted result again. If the store has lost it, a director's
    version then waits for its round, and stands over whatever a table has sent meanwhile.
    """

    type: Literal["submit_result"] = "submit_result"
    round: RoundNumber
    table: Id
    board: BoardNumber
    outcome: Outcome
    draw: Id | None = None
    replaces: Id | None = None
    ns: Side | None = None
    ew: Side | None = None
    accepted_before: bool = False

    roles: ClassVar[tuple[Role, ...]] = ("director", "table")

    @property
    def slot(self) -> Slot:
        return Slot(self.round, self.table, self.board)

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        by_table = stamp.role == "table"
        if by_table:
            self._check_table_may(stamp)
        try:
            outcome = completed(self.outcome, self.board)
        except InputError as error:
            raise RefusalError("impossible_result", f"Board {self.board}: {error}", board=self.board) from None
        if self.accepted_before:
            # The lost result that this one corrects may be the only record of who sat here, so wait for it first.
            self._check_replaced_is_known(state)
        slot = self.slot
        adopted = adopted_sitting(state, slot, self.draw, self.ns, self.ew, may_wait=self.accepted_before)
        reseated, sitting = adopted or ([], self._sitting(state, by_table))
        current = state.results.get(slot)
        self._check_version(state, current, by_table)
        seats = current if current and current.outcome.status != "deleted" else sitting
        ns, ew = self.ns or seats.ns, self.ew or seats.ew
        if (ns, ew) != (sitting.ns, sitting.ew):
            if by_table:
                raise RefusalError("seating_changed", f"Others are seated at table {self.table} in round {self.round}.")
            check_sides(state, ns, ew)
            if not (ns and ew):
                raise RefusalError("bad_sides", f"Table {self.table} is a sit-out: say who played on both sides.")
        elif sitting.sit_out:
            raise RefusalError("sit_out", f"Table {self.table} is a sit-out in round {self.round}.")
        result = Result(
            round=self.round,
            table=self.table,
            board=self.board,
            ns=ns,
            ew=ew,
            outcome=outcome,
            version=self.id,
            by="table" if by_table else "director",
            at=stamp.at,
            session=sitting.session,
            section=sitting.section,
        )
        return [*reseated, ResultRecorded(result=result), *changed_after_seeing(state, current, result)]

    def if_refused(self, stamp: Stamp, verdict: Verdict) -> list[Fact]:
        if verdict.code == GONE_BACK:  # the director has chosen to leave it
            return []
        return [ResultRefused(submitted=self, stamp=stamp, code=verdict.code, reason=verdict.reason)]

    def _check_table_may(self, stamp: Stamp) -> None:
        if self.table != stamp.table:
            raise RefusalError("other_table", f"Table {stamp.table} cannot enter a result for table {self.table}.")
        if self.draw is None:
            raise RefusalError("no_draw", "A table's result must name the draw that it was played under.")
        got = self.outcome
        ruled = got.ns_award or got.ew_award or got.group or got.vulnerable or got.score is not None
        if ruled or got.status not in _TABLE_STATUSES:
            raise RefusalError("director_only", "Only the director can rule on a board or set its score.")

    def _sitting(self, state: Tournament, by_table: bool) -> Sitting:
        if self.draw is not None and self.draw not in state.seating.draws:
            raise NotYetKnownError("unknown_draw", f"The seating that round {self.round} was played under is unknown.")
        seated = state.seating.rounds.get(self.round)
        if seated is None and self.draw is None and self.accepted_before:
            raise NotYetKnownError("unknown_draw", f"Round {self.round} has not been seated again yet.")
        if seated is None or self.table not in seated.tables:
            raise RefusalError("not_seated", f"Nobody is seated at table {self.table} in round {self.round}.")
        if self.draw not in (None, seated.draw) and not (self.ns and self.ew):
            raise RefusalError("seating_changed", f"The seating of round {self.round} has been replaced.")
        sitting = seated.sitting_for(self.table, self.board)
        # The director may record a board that was played out of turn, by saying who played it.
        if sitting is None and not by_table and ((self.ns and self.ew) or self.slot in state.results):
            return seated.tables[self.table][0]
        if sitting is None:
            reason = f"Board {self.board} is not played at table {self.table} in round {self.round}."
            raise RefusalError("board_not_in_round", reason, board=self.board, round=self.round)
        return sitting

    def _check_replaced_is_known(self, state: Tournament) -> None:
        if self.replaces is not None and not state.is_decided(self.replaces):
            raise NotYetKnownError("unknown_version", f"The result that board {self.board} corrects is unknown.")

    def _check_version(self, state: Tournament, current: Result | None, by_table: bool) -> None:
        if self.replaces != (current.version if current else None):
            self._check_replaced_is_known(state)
            if self.accepted_before and not by_table and (current is None or current.by == "table"):
                return
            reason = f"Board {self.board} has been changed by someone else. Look at it again before correcting it."
            raise RefusalError("stale", reason, board=self.board)
        if not by_table or current is None or current.outcome.status in ("late_play", "deleted"):
            return
        check_not_directors(current)
        if self.id in state.held:  # the table has moved on while this correction waited
            return
        if state.tables.latest_round.get(self.table, 0) > self.round or self.slot in state.tables.finished:
            raise RefusalError("round_over", f"Round {self.round} is over. Call the director to correct it.")


def check_not_directors(result: Result) -> None:
    if result.by == "director":
        reason = f"The director has entered board {result.board}; only the director can change it."
        raise RefusalError("director_version", reason, board=result.board)


@record
class ResultRecorded(Fact):
    type: Literal["result_recorded"] = "result_recorded"
    result: Result

    def apply(self, state: Tournament) -> None:
        result, left_out, latest = self.result, state.irregularities.left_out, state.tables.latest_round
        before = latest.get(result.table, 0)
        state.record(result)
        slot = state.journal[-1]  # one object for all that keep it
        if result.by == "table" and result.outcome.status != "deleted":
            state.tables.note_entry(slot)
        left_out.discard(slot)
        for number in range(before, latest.get(result.table, 0)):
            if (seated := state.seating.rounds.get(number)) and seated.missing:
                left_out.update(seated.missing_at(result.table))


@record
class ResultRefused(Fact):
    type: Literal["result_refused"] = "result_refused"
    submitted: SubmitResult
    stamp: Stamp
    code: str
    reason: str

    def apply(self, state: Tournament) -> None:
        listed, key, table = state.irregularities.refused, self.submitted.id, self.stamp.table
        own = (f"refused/{name}" for name, each in listed.items() if each.stamp.table == table)
        if table and len(set(own) - state.irregularities.dismissed) >= MAX_REFUSED_PER_TABLE:
            return
        refused = RefusedResult(self.submitted, self.submitted.slot, self.stamp, self.code, self.reason)
        listed[f"{key}/{table}" if key in listed else key] = refused  # two senders may have chosen one id
