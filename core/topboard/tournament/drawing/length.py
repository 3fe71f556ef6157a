"""Ending early, or playing on."""

from dataclasses import replace
from typing import Literal

from topboard.errors import RefusalError
from topboard.log.protocol import Fact, Stamp
from topboard.model.record import RoundNumber, record
from topboard.model.result import Outcome, Result
from topboard.tournament.drawing.monrad import MonradPlanned, check_length
from topboard.tournament.results.revision import Revision, cancelled, ruled
from topboard.tournament.seating.drafts import DraftSet, RoundsDropped
from topboard.tournament.state import Tournament


@record
class SetLastRound(Revision):
    """Drop the rounds after this one, with no averages for them; or give a Monrad more rounds.

    Results already entered in a later round are kept, the rest of that round being not played, or are cancelled.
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
            raise RefusalError("bad_rounds", f"The movement has {last} rounds. Change it to play more.", most=last)
        facts: list[Fact] = []
        end = self.round
        if self.results == "cancel":
            facts += [cancelled(result, self, stamp) for result in entered]
        else:
            end = max([end, *(number for number in state.seating.rounds if state.play_started(number))])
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
