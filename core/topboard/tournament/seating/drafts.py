"""A draft of the next round, and rounds that lose their seating."""

from collections.abc import Sequence
from typing import Literal

from topboard.log.protocol import Fact
from topboard.model.record import RoundNumber, record
from topboard.model.sitting import Sitting
from topboard.tournament.seating.changing import reseat
from topboard.tournament.state import Tournament
from topboard.tournament.state.drawing import Draft


@record
class DraftSet(Fact):
    type: Literal["draft_set"] = "draft_set"
    sittings: tuple[Sitting, ...] = ()  # none once it is published or out of date

    def apply(self, state: Tournament) -> None:
        state.draft = Draft(self.sittings)


@record
class RoundsDropped(Fact):
    """Rounds lose their seating, and all that was noted of their draws."""

    type: Literal["rounds_dropped"] = "rounds_dropped"
    rounds: tuple[RoundNumber, ...]

    def apply(self, state: Tournament) -> None:
        seated = state.seating.rounds
        state.seating.dropped.update({number: seated[number].sittings for number in self.rounds if number in seated})
        state.unseat(self.rounds)
        for number in self.rounds:
            state.draw_bases.pop(number, None)
            state.forget_advice(number)
        state.draft = Draft()


def publishing_facts(state: Tournament, round_number: int, sittings: Sequence[Sitting]) -> list[Fact]:
    return [*([DraftSet()] if state.draft.sittings else []), *reseat(state, round_number, sittings)]
