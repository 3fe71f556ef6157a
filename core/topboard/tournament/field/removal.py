"""Taking entrants off the list, while nothing rests on them."""

from typing import Annotated, Literal

from annotated_types import Len

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import MAX_ENTRANTS, Id, record
from topboard.tournament.state import Tournament


@record
class RemoveEntrants(Command):
    """Take entrants off the list. One who has a seat or a result is withdrawn instead."""

    type: Literal["remove_entrants"] = "remove_entrants"
    entrants: Annotated[tuple[Id, ...], Len(1, MAX_ENTRANTS)]

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        in_play = involved(state)
        for who in self.entrants:
            if state.entrant(who).id in in_play:
                reason = f"Number {who} has a seat, a result or a fine. Withdraw it, or clear the seating."
                raise RefusalError("entrant_in_play", reason, entrant=who)
            if who == state.reveal.playing_director:
                raise RefusalError("entrant_directs", f"Number {who} is set as the playing director.", entrant=who)
        return [EntrantsRemoved(entrants=tuple(dict.fromkeys(self.entrants)))]


@record
class EntrantsRemoved(Fact):
    type: Literal["entrants_removed"] = "entrants_removed"
    entrants: tuple[Id, ...]

    def apply(self, state: Tournament) -> None:
        state.change_field(remove=self.entrants)


def involved(state: Tournament, *, but_for_seats: bool = False) -> set[str]:
    """Those on whom something rests."""
    seated = () if but_for_seats else state.seating.sittings()
    results = (*state.results.values(), *(old for versions in state.replaced.values() for old in versions))
    plan, knockout = state.plan, state.knockout
    vacated = (s for own in state.attendance.absences.values() for absence in own for s in absence.vacated)
    return {
        *(who for s in (*seated, *state.draft.sittings, *vacated) for who in s.entrants),
        *(who for result in results for who in result.ns + result.ew),
        *(adjustment.entrant for adjustment in state.adjustments.values()),
        *(who for group in ((plan.seeding, *plan.keep_apart) if plan else ()) for who in group),
        *(knockout.seeds if knockout else ()),
    }
