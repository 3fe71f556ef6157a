"""Filling a movement's half table."""

from dataclasses import replace
from typing import Literal

from topboard.draws.mending import filled
from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.entrant import Entrant
from topboard.model.record import RoundNumber, record
from topboard.movements.plan import SectionName
from topboard.movements.sharing import with_sharing_declared
from topboard.tournament.field.arrivals import EnterLate
from topboard.tournament.field.departures import AbsencesSet
from topboard.tournament.field.entrants import EntrantsSet
from topboard.tournament.seating.checks import check_seating
from topboard.tournament.seating.publishing import rounds_seated
from topboard.tournament.state import Tournament
from topboard.tournament.state.attendance import Absence


@record
class FillHalfTable(Command):
    """Give a late entrant the empty place in a movement, from `round` on: by default, the round being played.

    Nobody else moves, and every result stays. A team takes the byes, and a player joins three who sit out.
    """

    type: Literal["fill_half_table"] = "fill_half_table"
    entrant: Entrant
    section: SectionName | None = None  # needed only if several have a half table
    round: RoundNumber | None = None

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        start, chosen = self.round or state.seating.current_round, state.movements.chosen
        entrant = self.entrant if self.entrant.players else state.entrants.get(self.entrant.id, self.entrant)
        if state.form != "pairs" and chosen:
            return EnterLate(id=self.id, entrants=(entrant,), from_round=start).decide(state, stamp)
        session = state.seating.rounds[start].sittings[0].session if start in state.seating.rounds else 0
        later = [s for s in state.seating.sittings() if s.round >= start and s.session == session]
        free = {s for s in later if s.sit_out and s.boards and not state.attendance.holds_place(s)}
        halves = {s.section for s in free if (session, s.section) in chosen}
        halves = halves if self.section is None else halves & {self.section}
        if not halves:
            raise RefusalError("no_half_table", "There is no half table to fill. Add the pair and set a new movement.")
        if len(halves) > 1:
            raise RefusalError("no_half_table", f"Say which section: {', '.join(sorted(halves))} have half tables.")
        section, who = halves.pop(), self.entrant.id
        if any(who in s.entrants for s in state.seating.sittings() if s.session == session):
            raise RefusalError("duplicate_entrant", f"Number {who} is already playing.", entrant=who)
        movement = chosen[session, section]
        own = [filled(s, who, (), teams=False)[0] if s in free else s for s in later if s.section == section]
        if movement.two_winners:
            entrant = replace(entrant, field="NS" if any(who in s.ns for s in own) else "EW")
        sittings = [s for s in later if s.section != section] + with_sharing_declared(own, movement.copies or 1)
        check_seating(replace(state, entrants={**state.entrants, who: entrant}), sittings)
        late = (Absence(entrant=who, reason="late", through_round=start - 1),) if start > 1 else ()
        return [EntrantsSet(entrants=(entrant,)), AbsencesSet(entrant=who, absences=late), *rounds_seated(sittings)]
