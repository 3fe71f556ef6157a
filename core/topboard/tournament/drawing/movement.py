"""Choosing a movement, and changing it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Annotated, Literal

from annotated_types import Len

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.entrant import Entrant
from topboard.model.record import MAX_ENTRANTS, MAX_NEWCOMERS, MAX_ROUNDS, Id, RoundNumber, number_order, record
from topboard.model.sitting import SitOutScore, Sitting, check_size
from topboard.movements.adviser import with_nearest_choices
from topboard.movements.build import build, slots_needed, starts_of
from topboard.movements.checker import FaultKind
from topboard.movements.crossover import crossed_over
from topboard.movements.plan import Movement, SectionName
from topboard.movements.refit import refitted_rounds
from topboard.movements.sections import MAX_SECTIONS, section_sizes
from topboard.scoring.match_checks import match_lengths
from topboard.tournament.drawing.played_rounds import rounds_to_keep, with_newcomers
from topboard.tournament.field.arrivals import check_new
from topboard.tournament.field.departures import without_the_absent
from topboard.tournament.field.directions import fields_set, lines_by_session
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.results.set_aside import refitted
from topboard.tournament.seating.changing import reseat
from topboard.tournament.seating.checks import check_seating
from topboard.tournament.seating.publishing import RoundsUnseated, rounds_seated
from topboard.tournament.state import Tournament

Ids = Annotated[tuple[Id, ...], Len(0, MAX_ENTRANTS)]


@record
class SetMovement(Command):
    """Seat a session, or one section of it, by a movement, in place of any seating that it had.

    `entrants` take the movement's numbers in order; by default they are all who play on in no other section, and
    the absent miss their rounds. `sections` splits them evenly over several sections that play the same movement. The
    `stationary` keep their table and direction. A new session follows the rounds already seated. With `crossover`,
    its numbers are given out so that as many opponents as possible are new.

    With `keep_starts`, which is the default once a result is in, everyone starts where they now do. For pairs, rounds
    that are played then stay as they are, and the movement is renumbered to follow them. `newcomers` are added to the
    field. They miss the rounds that are played, and any others before `from_round`, with `score` for each.

    Results that still fit are kept. If any does not, the command is refused unless `set_aside` is true, which takes
    those out of the scores and lists them.
    """

    type: Literal["set_movement"] = "set_movement"
    movement: Movement
    entrants: Ids = ()
    sections: Annotated[tuple[SectionName, ...], Len(0, MAX_SECTIONS)] = ()
    stationary: Ids = ()
    keep_starts: bool | None = None
    set_aside: bool = False
    allow: tuple[FaultKind, ...] = ()
    newcomers: Annotated[tuple[Entrant, ...], Len(0, MAX_NEWCOMERS)] = ()
    from_round: RoundNumber | None = None
    score: SitOutScore = "none"
    crossover: bool = False

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        if not self.newcomers:
            return self._seat(state, stamp)
        check_new(state, self.newcomers)
        added = SetEntrants(entrants=self.newcomers).decide(state, stamp)
        return added + self._seat(replace(state, entrants=state.entrants | {e.id: e for e in self.newcomers}), stamp)

    def _seat(self, state: Tournament, stamp: Stamp) -> list[Fact]:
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
        played = [r for r in state.entered() if r.session == session and r.section not in sections]
        lengths = match_lengths(state.rules, state.form)
        chosen: list[Movement] = []
        kept: list[Sitting] = []
        new: list[Sitting] = []
        groups = _split(self._field(state, staying, last_round), len(names), state)
        check_size(sum(count * self._slots(state, size, lengths) for size, count in Counter(map(len, groups)).items()))
        for name, group in zip(names, groups, strict=True):
            movement = replace(self.movement, section=name)
            starts = starts_of([s for s in present if s.section == name]) if keep_starts else None
            stationary = [who for who in self.stationary if who in group]
            with with_nearest_choices(movement, state.form, len(group), lengths):
                seated = build(movement, state.form, group, first_round, stationary, starts)
            if keep_starts and state.form == "pairs" and len(names) == 1:
                own = [s for s in present if s.section == name]
                kept = rounds_to_keep(state, own, played, seated.sittings, self.from_round)
                following = refitted_rounds(movement, group, kept, stationary) if kept else None
                seated, kept = (following, kept) if following else (seated, [])
            chosen.append(replace(movement, copies=seated.copies, sittings=()))
            new += seated.sittings
        others = [s for s in state.seating.sittings() if s.session != session]
        if self.crossover and others and not (keep_starts and present):
            new = crossed_over(new, others, self.stationary)
        movements = state.movements.chosen | {(session, each.section): each for each in chosen}
        lines = lines_by_session(state, others + staying + new, movements)
        fields = fields_set(state, lines, (who for group in groups for who in group))
        new, absences = without_the_absent(state, new)
        kept, late = with_newcomers(state, kept, new, self.score)
        sittings = staying + kept + new
        rounds = {s.round for s in sittings}
        if any(s.round in rounds and s.session != session for s in state.seating.sittings()):
            raise RefusalError("bad_movement", f"Session {session} would run into the rounds of the next one.")
        dropped = tuple(sorted({s.round for s in present} - rounds))
        copies = {(s, name): n for (s, name), n in state.movements.copies().items() if s != session or name in sections}
        copies.update({(session, movement.section): movement.copies or 1 for movement in chosen})
        # After rounds that are played there may be no other way. The director's list then has them.
        meant: tuple[FaultKind, ...] = ("rematch",) if kept or self.movement.kind == "double_round_robin" else ()
        check_seating(state, sittings, self.allow + meant, dropped=dropped, copies=copies)
        return [
            MovementSet(movements=tuple(chosen), sections_kept=sections),
            *fields,
            *absences,
            *late,
            *([RoundsUnseated(rounds=dropped)] if dropped else []),
            *(_reseated(state, sittings) if kept else rounds_seated(sittings)),
            *(() if kept else refitted(played, new, self.id, stamp, self.set_aside)),
        ]

    def _slots(self, state: Tournament, entrants: int, lengths: tuple[int, ...] | None) -> int:
        with with_nearest_choices(self.movement, state.form, entrants, lengths):
            return slots_needed(self.movement, state.form, entrants)

    def _field(self, state: Tournament, staying: Sequence[Sitting], last_round: int) -> list[str]:
        elsewhere = {who for s in staying for who in s.entrants}
        gone = {who for who, absence in state.attendance.absent(MAX_ROUNDS).items() if absence.covers(last_round)}
        field = list(self.entrants) or sorted(state.entrants.keys() - elsewhere - gone, key=_starting_order)
        for who, count in Counter(field).items():
            state.entrant(who)
            if count > 1:
                raise RefusalError("duplicate_entrant", f"Number {who} is given twice.", entrant=who)
        for who in sorted(set(self.stationary) - set(field)):
            raise RefusalError("unknown_entrant", f"{who} is to be stationary but is not in the movement.", entrant=who)
        return field


@record
class MovementSet(Fact):
    """What was chosen for one session. The seating itself is in the facts that follow."""

    type: Literal["movement_set"] = "movement_set"
    movements: tuple[Movement, ...]
    sections_kept: tuple[str, ...] = ()

    def apply(self, state: Tournament) -> None:
        movements, session = state.movements, self.movements[0].session
        state.seating.dropped.clear()
        movements.chosen = {
            at: m for at, m in movements.chosen.items() if m.session != session or m.section in self.sections_kept
        }
        movements.chosen.update({(session, movement.section): movement for movement in self.movements})


def _reseated(state: Tournament, sittings: Sequence[Sitting]) -> list[Fact]:
    """A round that stays keeps its draw, which results on their way from the tables name."""
    return [fact for each in rounds_seated(sittings) for fact in reseat(state, each.round, each.sittings)]


def _first_round(state: Tournament, session: int, present: Sequence[Sitting]) -> int:
    if present:
        return present[0].round
    if any(s.session > session for s in state.seating.sittings()):
        raise RefusalError("bad_movement", f"Session {session} cannot follow a later one.")
    return state.seating.last_round + 1


def _split(field: list[str], sections: int, state: Tournament) -> list[list[str]]:
    waiting = iter(field)
    return [list(islice(waiting, size)) for size in section_sizes(len(field), sections, state.form)]


def _starting_order(entrant: str) -> tuple[object, ...]:
    """By number, but `1EW` comes after all of its section's North-South pairs, as a Mitchell numbers them."""
    section, *rest = number_order(entrant)
    return section, entrant.endswith("EW"), *rest
