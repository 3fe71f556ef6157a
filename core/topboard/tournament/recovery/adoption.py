"""After a lost tail: taking the seating that the room really played from the results that are held."""

from collections.abc import Sequence
from typing import Literal

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import Id, RoundNumber, record
from topboard.model.sitting import Sitting
from topboard.tournament.drawing.knockout import tie_facts
from topboard.tournament.drawing.rounds import draw_facts
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.seating.drafts import DraftSet
from topboard.tournament.seating.guessed import SeatingAdopted, reported_seat, seating_as_reported
from topboard.tournament.seating.publishing import RoundSeated
from topboard.tournament.state import Tournament


@record
class AdoptSeating(Command):
    """Seat a round as the held results that name `draw` say it was played, in place of any other draw.

    Tables that have sent nothing are guessed, and are reseated if their first result says otherwise.
    """

    type: Literal["adopt_seating"] = "adopt_seating"
    round: RoundNumber
    draw: Id

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        reports = [
            reported_seat(state, held.slot, held.ns, held.ew)
            for held in lost_seatings(state).get((self.round, self.draw), ())
            if held.ns and held.ew
        ]
        if not reports:
            reason = f"No held result says who sat where under this draw of round {self.round}."
            raise RefusalError("nothing_held", reason, round=self.round)
        if self.round > state.seating.last_round + 1:
            coming = state.seating.last_round + 1
            raise RefusalError("not_next", f"Round {coming} must be seated first.", round=coming)
        return [
            DraftSet(),
            RoundSeated(
                round=self.round,
                draw=self.draw,
                sittings=seating_as_reported(state, self.round, self._guess(state), reports),
            ),
            SeatingAdopted(round=self.round, draw=self.draw),
        ]

    def _guess(self, state: Tournament) -> Sequence[Sitting]:
        if self.round in state.seating.rounds:
            return state.seating.rounds[self.round].sittings
        facts: list[Fact] = []
        if (knockout := state.knockout) and self.round in knockout.rounds:
            facts = tie_facts(state, knockout, self.round)
        elif state.plan is not None:
            facts = draw_facts(state, state.plan, self.round, as_draft=False)
        return next((fact.sittings for fact in facts if isinstance(fact, RoundSeated)), ())


def lost_seatings(state: Tournament) -> dict[tuple[int, str], list[SubmitResult]]:
    """The held results that name an unknown draw, by round and draw."""
    found: dict[tuple[int, str], list[SubmitResult]] = {}
    for command, _ in state.held.values():
        if isinstance(command, SubmitResult) and command.draw and command.draw not in state.seating.draws:
            found.setdefault((command.round, command.draw), []).append(command)
    return found
