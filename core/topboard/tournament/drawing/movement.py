"""Choosing a movement, changing it, and filling its half table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Annotated, Literal

from annotated_types import Len

from topboard.draws.mending import filled
from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.entrant import Entrant
from topboard.model.record import MAX_ENTRANTS, MAX_ROUNDS, Id, RoundNumber, number_order, record
from topboard.model.sitting import Sitting, check_size
from topboard.movements.adviser import section_sizes, with_nearest_choices
from topboard.movements.build import build, slots_needed, starts_of
from topboard.movements.checker import FaultKind
from topboard.movements.plan import Movement, SectionName
from topboard.movements.sharing import with_sharing_declared
from topboard.tournament.field.arrivals import EnterLate
from topboard.tournament.field.departures import without_the_absent
from topboard.tournament.field.entrants import EntrantsSet
from topboard.tournament.results.set_aside import refitted
from topboard.tournament.seating.checks import check_seating
from topboard.tournament.seating.publishing import RoundsUnseated, rounds_seated
from topboard.tournament.state import Tournament

Ids = Annotated[tuple[Id, ...], Len(0, MAX_ENTRANTS)]


@record
class SetMovement(Command):
    """Seat a session, or one section of it, by a movement, in place of any seating that it had.

    `entrants` take the movement's numbers in order; by default they are all who play on in no other section, and
    the absent miss their rounds. `sections` splits them evenly over several sections that play the same movement. The
    `stationary` keep their table and direction. A new session follows the rounds already seated.

    With `keep_starts`, which is the default once a result is in, everyone starts where they now do. Results that still
    fit are kept. If any does not, the command is refused unless `set_aside` is true, which takes those out of the
    scores and lists them.
    """

    type: Literal["set_movement"] = "set_movement"
    movement: Movement
    entrants: Ids = ()
    sections: Annotated[tuple[SectionName, ...], Len(0, 1000)] = ()
    stationary: Ids = ()
    keep_starts: bool | None = None
    set_aside: bool = False
    allow: tuple[FaultKind, ...] = ()

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        session, names = self.movement.session, self.sections or (self.movement.section,)
        if len(set(names)) < len(names):
            raise RefusalError("bad_movement", "Each section needs a name of its own.")
        present = [s for s in state.seating.sittings() if s.session == session]
        if state.plan is not None and present and not any(s == session for s, _ in state.movements.chosen):
            raise RefusalError("already_started", f"Session {session} is drawn round by round. Choose a later one.")
        # One named section leaves the other named ones alone.
        staying = [s for s in present if not self.sections and names[0] and s.section not in ("", names[0])]
        sections = tuple(sorted({s.section for s in staying}))
        first_round = _first_round(state, session, present)
        last_round = max((s.round for s in present), default=first_round)
        begun = any(result.session == session for result in state.entered())
        keep_starts = begun if self.keep_starts is None else self.keep_starts
        chosen: list[Movement] = []
        new: list[Sitting] = []
        groups = _split(self._field(state, staying, last_round), len(names), state)
        check_size(sum(count * self._slots(state, size) for size, count in Counter(map(len, groups)).items()))
        for name, group in zip(names, groups, strict=True):
            movement = replace(self.movement, section=name)
            starts = starts_of([s for s in present if s.section == name]) if keep_starts else None
            stationary = [who for who in self.stationary if who in group]
            with with_nearest_choices(movement, state.form, len(group)):
                seated = build(movement, state.form, group, first_round, stationary, starts)
            chosen.append(replace(movement, copies=seated.copies, sittings=()))
            new += seated.sittings
        fields = _fields_set(state, new, self.movement.two_winners)
        new, absences = without_the_absent(state, new)
        sittings = staying + new
        rounds = {s.round for s in sittings}
        if any(s.round in rounds and s.session != session for s in state.seating.sittings()):
            raise RefusalError("bad_movement", f"Session {session} would run into the rounds of the next one.")
        dropped = tuple(sorted({s.round for s in present} - rounds))
        copies = {(s, name): n for (s, name), n in state.movements.copies().items() if s != session or name in sections}
        copies.update({(session, movement.section): movement.copies or 1 for movement in chosen})
        meant: tuple[FaultKind, ...] = ("rematch",) if self.movement.kind == "double_round_robin" else ()
        check_seating(state, sittings, self.allow + meant, dropped=dropped, copies=copies)
        played = [r for r in state.entered() if r.session == session and r.section not in sections]
        return [
            MovementSet(movements=tuple(chosen), sections_kept=sections),
            *fields,
            *absences,
            *([RoundsUnseated(rounds=dropped)] if dropped else []),
            *rounds_seated(sittings),
            *refitted(played, new, self.id, stamp, self.set_aside),
        ]

    def _slots(self, state: Tournament, entrants: int) -> int:
        with with_nearest_choices(self.movement, state.form, entrants):
            return slots_needed(self.movement, state.form, entrants)

    def _field(self, state: Tournament, staying: Sequence[Sitting], last_round: int) -> list[str]:
        elsewhere = {who for s in staying for who in s.entrants}
        gone = {who for who, absence in state.attendance.absent(MAX_ROUNDS).items() if absence.covers(last_round)}
        field = list(self.entrants) or sorted(state.entrants.keys() - elsewhere - gone, key=number_order)
        for who, count in Counter(field).items():
            state.entrant(who)
            if count > 1:
                raise RefusalError("duplicate_entrant", f"Number {who} is given twice.", entrant=who)
        for who in sorted(set(self.stationary) - set(field)):
            raise RefusalError("unknown_entrant", f"{who} is to be stationary but is not in the movement.", entrant=who)
        return field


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
        return [EntrantsSet(entrants=(entrant,)), *rounds_seated(sittings)]


@record
class MovementSet(Fact):
    """What was chosen for one session. The seating itself is in the facts that follow."""

    type: Literal["movement_set"] = "movement_set"
    movements: tuple[Movement, ...]
    sections_kept: tuple[str, ...] = ()

    def apply(self, state: Tournament) -> None:
        movements, session = state.movements, self.movements[0].session
        movements.chosen = {
            at: m for at, m in movements.chosen.items() if m.session != session or m.section in self.sections_kept
        }
        movements.chosen.update({(session, movement.section): movement for movement in self.movements})


def _first_round(state: Tournament, session: int, present: Sequence[Sitting]) -> int:
    if present:
        return present[0].round
    if any(s.session > session for s in state.seating.sittings()):
        raise RefusalError("bad_movement", f"Session {session} cannot follow a later one.")
    return state.seating.last_round + 1


def _split(field: list[str], sections: int, state: Tournament) -> list[list[str]]:
    waiting = iter(field)
    return [list(islice(waiting, size)) for size in section_sizes(len(field), sections, state.form)]


def _fields_set(state: Tournament, sittings: Sequence[Sitting], two_winners: bool) -> list[Fact]:
    """Two winners are two ranking lists. One winner undoes those, and leaves any other lists alone."""
    lines = {who: line for s in sittings for line, side in (("NS", s.ns), ("EW", s.ew)) for who in side}
    changed = []
    for who, line in lines.items():
        entrant = state.entrants[who]
        field = line if two_winners else None if entrant.field in ("NS", "EW") else entrant.field
        if field != entrant.field:
            changed.append(replace(entrant, field=field))
    return [EntrantsSet(entrants=tuple(changed))] if changed else []
