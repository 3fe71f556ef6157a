"""The director's say in a draw: editing it, publishing a draft, and drawing again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal, get_args

from annotated_types import Len

from topboard.draws.mending import exchanged
from topboard.errors import RefusalError
from topboard.log.held import NotYetKnownError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import Id, RoundNumber, record
from topboard.model.sitting import Sitting
from topboard.movements.checker import FaultKind, faults
from topboard.tournament.drawing.knockout import tie_facts
from topboard.tournament.drawing.monrad import running_plan
from topboard.tournament.drawing.rounds import draw_facts
from topboard.tournament.results.revision import has_begun
from topboard.tournament.seating.changing import reseat
from topboard.tournament.seating.checks import check_seating
from topboard.tournament.seating.drafts import DraftSet, RoundsDropped, publishing_facts
from topboard.tournament.state import Tournament


@record
class EditDraw(Command):
    """Change a draft, or tables of a published round that have no result yet.

    Either two entrants `exchange` places, or `sittings` replace the round's. `allow` names faults that are meant.
    """

    type: Literal["edit_draw"] = "edit_draw"
    round: RoundNumber
    draw: Id
    exchange: tuple[Id, Id] | None = None
    sittings: Annotated[tuple[Sitting, ...], Len(0, 50_000)] = ()
    allow: tuple[FaultKind, ...] = ()

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        old = _named(state, self.round, self.draw)
        if (self.exchange is None) == (not self.sittings) or any(s.round != self.round for s in self.sittings):
            raise RefusalError("bad_seating", f"Give either two entrants to exchange or round {self.round}'s sittings.")
        new = exchanged(old, *(state.entrant(who).id for who in self.exchange)) if self.exchange else self.sittings
        for who in sorted({w for s in old for w in s.entrants} - {w for s in new for w in s.entrants}):
            raise RefusalError("left_out", f"{who} would have no place in round {self.round}.", entrant=who)
        for sitting in (sitting for sitting in set(old).difference(new) if has_begun(state, sitting)):
            reason = f"Table {sitting.table_id} has begun round {self.round}."
            raise RefusalError("play_started", reason, round=self.round)
        check_seating(state, new, get_args(FaultKind))
        others = [sitting for sitting in state.seating.sittings() if sitting.round != self.round]
        copies = state.movements.copies()
        known = set(faults([*others, *old], state.form, copies))
        for fault in faults([*others, *new], state.form, copies):
            danish = fault.kind == "rematch" and state.plan is not None and state.plan.is_danish(self.round)
            if fault not in known and fault.kind not in self.allow and not danish:
                raise RefusalError(fault.kind, fault.message, round=fault.round)
        return reseat(state, self.round, new) if self.round in state.seating.rounds else [DraftSet(sittings=tuple(new))]


@record
class PublishDraft(Command):
    """Send the draft that `draw` names to the tables and screens."""

    type: Literal["publish_draft"] = "publish_draft"
    round: RoundNumber
    draw: Id

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        return publishing_facts(state, self.round, _named(state, self.round, self.draw))


@record
class Redraw(Command):
    """Draw a round again on the standings as they now are, in place of `draw`. Refused once its play has started."""

    type: Literal["redraw"] = "redraw"
    round: RoundNumber
    draw: Id

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        _named(state, self.round, self.draw)
        later = tuple(number for number in state.seating.rounds if number > self.round)
        for number in (self.round, *later):
            if state.play_started(number):
                raise RefusalError("play_started", f"Round {number} has results, so the draw stays.", round=number)
        dropped = [RoundsDropped(rounds=later)] if later else []  # they avoided this round's meetings
        if (knockout := state.knockout) is not None:
            if self.round not in knockout.rounds:
                raise RefusalError("stage_over", f"Round {self.round} is not part of the knockout.", round=self.round)
            return [*dropped, *tie_facts(state, knockout, self.round)]
        plan = replace(running_plan(state), seed=self.id)  # a lot is cast anew
        return [*dropped, *draw_facts(state, plan, self.round, as_draft=self.round not in state.seating.rounds)]


def _named(state: Tournament, round_number: int, draw: str) -> Sequence[Sitting]:
    """The round's published or drafted sittings, if they are those that the sender saw."""
    draft = state.pending_draft if round_number == state.seating.last_round + 1 else None
    current = state.seating.rounds.get(round_number) or draft
    if current is None and draw not in state.seating.draws and state.plan and round_number <= state.plan.rounds:
        raise NotYetKnownError("unknown_draw", f"Round {round_number} has not been drawn.")
    if current is None or current.draw != draw:
        reason = f"The seating of round {round_number} has changed. Look at it again."
        raise RefusalError("seating_changed", reason, round=round_number)
    return current.sittings
