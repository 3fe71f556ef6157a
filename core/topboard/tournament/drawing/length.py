"""Ending early, or playing on."""

from dataclasses import replace
from itertools import count
from typing import Literal, get_args

from topboard.errors import RefusalError
from topboard.log.protocol import Fact, Stamp
from topboard.model.record import RoundNumber, record
from topboard.model.result import Outcome, Result
from topboard.movements.checker import FaultKind
from topboard.tournament.drawing.monrad import MonradPlanned, check_length
from topboard.tournament.field.departures import without_the_absent
from topboard.tournament.results.revision import Revision, cancelled, ruled
from topboard.tournament.seating.checks import check_seating
from topboard.tournament.seating.drafts import DraftSet, RoundsDropped
from topboard.tournament.seating.publishing import rounds_seated
from topboard.tournament.state import Tournament


@record
class SetLastRound(Revision):
    """Drop the rounds after this one, with no averages for them; put dropped rounds back; or give a Monrad more.

    Boards that were really played in a later round are kept, the rest of that round being not played, or are cancelled.
    A round that has only awards is dropped with them.
    """

    type: Literal["set_last_round"] = "set_last_round"
    round: RoundNumber
    results: Literal["keep", "cancel"] = "keep"

    def affected(self, state: Tournament) -> list[Result]:
        return [result for result in state.entered() if result.round > self.round]

    def revise(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        last, entered = state.seating.last_round, self.affected(state)
        if state.knockout is not None:
            raise RefusalError("bad_rounds", "A knockout ends with its final. To stop earlier, make the results final.")
        if state.plan is None and self.round > last:
            return _put_back(state, self.round)
        end = self.round
        if self.results == "keep":
            played = (result.round for result in entered if result.outcome.score is not None)
            end = max([end, *played, *(slot.round for slot in state.seating.excused)])
        facts: list[Fact] = [cancelled(result, self, stamp) for result in entered if result.round > end]
        for number, seated in state.seating.rounds.items():
            for sitting in seated.sittings if self.round < number <= end else ():
                unplayed = (slot for slot in sitting.slots if slot in seated.missing)
                facts += [ruled(sitting, slot, Outcome(status="not_played"), self, stamp) for slot in unplayed]
        if dropped := tuple(number for number in state.seating.rounds if number > end):
            facts.append(RoundsDropped(rounds=dropped))
        if state.plan is not None:
            check_length(state, plan := replace(state.plan, rounds=end))
            facts.append(MonradPlanned(plan=plan))
            if state.pending_draft and (end <= last or plan.is_danish(last + 1) != state.plan.is_danish(last + 1)):
                facts.append(DraftSet())
        return facts


def _put_back(state: Tournament, last_round: int) -> list[Fact]:
    dropped, first = state.seating.dropped, state.seating.last_round + 1
    most = next(number for number in count(first) if number not in dropped) - 1
    if last_round > most:
        raise RefusalError("bad_rounds", f"The movement has {most} rounds. Change it to play more.", most=most)
    sittings, absences = without_the_absent(state, [s for n in range(first, last_round + 1) for s in dropped[n]])
    check_seating(state, sittings, get_args(FaultKind))
    return [*absences, *rounds_seated(sittings)]
