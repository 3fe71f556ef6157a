"""Taking a change back, whole or not at all."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import Id, record
from topboard.model.result import Result
from topboard.model.sitting import Sitting
from topboard.tournament.field.departures import AbsencesSet
from topboard.tournament.field.entrants import EntrantsSet
from topboard.tournament.matches.commands import RuleOnMatch, SubmitMatchTotal
from topboard.tournament.results.revision import await_versions, cancelled, revised, standing
from topboard.tournament.seating.changing import reseat
from topboard.tournament.seating.drafts import DraftSet
from topboard.tournament.state import Tournament
from topboard.tournament.state.changes import Change


@record
class Undo(Command):
    """Take back the command `version`: its results, seating, absence, match total or match ruling.

    Each gets its previous version again, as a new one. Refused if any has changed since.
    """

    type: Literal["undo"] = "undo"
    version: Id

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        await_versions(state, [self.version])
        for slot, versions in state.replaced.items():
            if any(result.version == self.version for result in versions):
                reason = f"Board {slot.board} at table {slot.table} has changed again. Undo that first, or correct it."
                raise RefusalError("stale", reason, round=slot.round, table=slot.table, board=slot.board)
        changed = [result for result in state.results.values() if result.version == self.version]
        change = state.changes.get(self.version)
        facts: list[Fact] = []
        if change and change.reversible and not (changed and _seated_as_before(state, change)):
            facts = self._reversed(state, change, stamp)
        else:
            _check_still_seated(state, change, changed)
        facts += [
            revised(earlier[-1], self, stamp)
            if (earlier := state.replaced.get(result.slot))
            else cancelled(result, self, stamp)
            for result in changed
        ]
        if not facts:
            raise RefusalError("no_result", "That command changed nothing that can be undone.")
        return facts

    def _reversed(self, state: Tournament, change: Change, stamp: Stamp) -> list[Fact]:
        """All but the results."""
        facts = [*_attendance(state, change), *self._seating(state, change)]
        for before, after in change.totals:
            was = before if before and {before.home, before.away} == {after.home, after.away} else None
            again = SubmitMatchTotal.of(was or replace(after, deleted=True))
            facts += replace(again, id=self.id, replaces=self.version).decide(state, stamp)
        for ruled in change.rulings:
            facts += RuleOnMatch(id=self.id, match=ruled.match, ruling=ruled.before, replaces=self.version).decide(
                state, stamp
            )
        return facts

    def _seating(self, state: Tournament, change: Change) -> Iterator[Fact]:
        if not change.rounds:
            return
        since = standing(state, set(state.journal[change.results_before :]))
        played = {(result.round, result.table) for result in since if result.version != self.version}
        ruled = (state.fixtures.get(label) for label in state.match_book.changes[change.matches_before :])
        played |= {(s.round, s.table_id) for fixture in ruled if fixture for s in fixture.sittings}
        for number, (before, after) in change.rounds.items():
            now = state.seating.rounds[number].sittings if number in state.seating.rounds else ()
            made, lost = set(after).difference(before), set(before).difference(after)
            others = set(now) - made
            newer = others.difference(before)
            if not now or not made.issubset(now) or _seats(newer) & _seats(lost):
                raise RefusalError("seating_changed", f"The seating of round {number} has changed since.", round=number)
            for table in sorted(s.table_id for s in made if (number, s.table_id) in played):
                reason = f"Table {table} has played on in round {number} since. Correct the seating instead."
                raise RefusalError("play_started", reason, round=number)
            restored = [s for s in before if s in lost or s in others] + [s for s in now if s in newer]
            yield from reseat(state, number, restored)


def _seats(sittings: set[Sitting]) -> set[tuple[str, str]]:
    return {("table", s.table_id) for s in sittings} | {("entrant", who) for s in sittings for who in s.entrants}


def _attendance(state: Tournament, change: Change) -> Iterator[Fact]:
    for who, (before, after) in change.absences.items():
        unchanged = who in state.entrants and state.attendance.absences.get(who, ()) == after
        if not unchanged or state.seating.last_round != change.last_round:
            reason = f"The event has gone on since. Reinstate {who}, or withdraw it, instead."
            raise RefusalError("seating_changed", reason, entrant=who)
        yield from (AbsencesSet(entrant=who, absences=before), DraftSet())
        if who in change.ranked:
            yield EntrantsSet(entrants=(replace(state.entrants[who], ranked=change.ranked[who]),))


def _seated_as_before(state: Tournament, change: Change) -> bool:
    """Whether the director has put the seating back by other means, so that only the results are left."""
    now = set(state.seating.sittings())
    lost = [s for before, after in change.rounds.values() for s in set(before).difference(after) if not s.sit_out]
    absences = state.attendance.absences
    return now.issuperset(lost) and all(absences.get(who) != after for who, (_, after) in change.absences.items())


def _check_still_seated(state: Tournament, change: Change | None, changed: list[Result]) -> None:
    """A result comes back only to the meeting that it was taken from."""
    for slot in (result.slot for result in changed):
        earlier, seated = state.replaced.get(slot), state.seating.rounds.get(slot.round)
        if not earlier or earlier[-1].outcome.status == "deleted":
            continue
        before = change.rounds[slot.round][0] if change and slot.round in change.rounds else ()
        was, now = next((s for s in before if slot in s.slots), None), state.seating.sitting_for(slot)
        if not (seated and slot.table in seated.tables) or (was and (not now or now.entrants != was.entrants)):
            reason = f"Table {slot.table} is no longer seated as it was in round {slot.round}. Seat it again first."
            raise RefusalError("not_seated", reason, round=slot.round, table=slot.table)
