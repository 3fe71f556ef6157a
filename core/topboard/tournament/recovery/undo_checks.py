"""An undo must leave an event that holds together, whatever has happened in between."""

from collections.abc import Sequence

from topboard.errors import RefusalError
from topboard.log.protocol import Fact
from topboard.model.result import Result
from topboard.tournament.event.prizes import PrizesSet, check_none_revealed
from topboard.tournament.event.reveal import RevealSet
from topboard.tournament.event.settings import RulesSet, check_rules
from topboard.tournament.field.arrivals import StationarySet
from topboard.tournament.field.departures import AbsencesSet
from topboard.tournament.matches.commands import MatchTotalRecorded, check_has_imps
from topboard.tournament.recovery.outlook import SEATING_AND_FIELD, outlook
from topboard.tournament.recovery.undo_seating import played_on, seating_changed
from topboard.tournament.results.adjustments import Adjusted, AdjustmentCancelled
from topboard.tournament.results.entry import ResultRecorded
from topboard.tournament.state import Tournament
from topboard.tournament.state.changes import Change


def check_sound(state: Tournament, change: Change | None, facts: Sequence[Fact]) -> None:
    if any(isinstance(fact, PrizesSet) for fact in facts):
        check_none_revealed(state)
    results = [fact.result for fact in facts if isinstance(fact, ResultRecorded)]
    after = outlook(state, facts) if any(isinstance(f, (*SEATING_AND_FIELD, RulesSet)) for f in facts) else state
    for result in (result for result in results if result.outcome.status != "deleted"):
        _check_seated(after, change, result)
    if any(isinstance(fact, MatchTotalRecorded) and not fact.total.deleted for fact in facts):
        check_has_imps(after.rules)
    _check_known(after, facts, results)
    if after is state:
        return
    since = set(state.journal[change.results_before if change else 0 :]) - {result.slot for result in results}
    for slot in sorted((after.irregularities.misfits - state.irregularities.misfits) & since):
        raise played_on(slot.table, slot.round)
    ruled = state.matches_changed_since(change.matches_after if change else 0)
    for slot in (slot for fixture in ruled for slot in fixture.excused(state.match_book)):
        if slot.round not in after.seating.rounds:
            raise played_on(slot.table, slot.round)
    if change is not next(reversed(state.changes.values()), None):
        _check_present(state, after)
    check_rules(after, after.rules)
    named = {who for sitting in (*after.seating.sittings(), *after.draft.sittings) for who in sitting.entrants}
    if state.entrants.keys() - after.entrants.keys():
        cancelled = {fact.adjustment for fact in facts if isinstance(fact, AdjustmentCancelled)}
        named.update(each.entrant for each in state.adjustments.values() if each.id not in cancelled)
        named.update(who for result in after.entered() for who in result.ns + result.ew)
        named.update(after.knockout.seeds if after.knockout else (), filter(None, [state.reveal.playing_director]))
    for who in sorted(named - after.entrants.keys()):
        state.entrant(who)
        reason = f"Number {who} has a seat, a result or a fine. Withdraw it, or clear the seating."
        raise RefusalError("entrant_in_play", reason, entrant=who)


def _check_present(state: Tournament, after: Tournament) -> None:
    """A meeting does not come back for one who has left since."""
    for sitting in set(after.seating.sittings()).difference(state.seating.sittings()):
        gone = [who for who in sitting.entrants if after.attendance.absence(who, sitting.round)]
        if gone and not after.seating.rounds[sitting.round].missing.isdisjoint(sitting.slots):
            raise seating_changed(sitting.round)


def _check_known(after: Tournament, facts: Sequence[Fact], results: Sequence[Result]) -> None:
    """What comes back may name an entrant who has been taken off the list."""
    named = [who for result in results if result.outcome.status != "deleted" for who in result.ns + result.ew]
    for fact in facts:
        if isinstance(fact, Adjusted):
            named.append(fact.adjustment.entrant)
        elif (isinstance(fact, AbsencesSet) and fact.absences) or (isinstance(fact, StationarySet) and fact.seat):
            named.append(fact.entrant)
        elif isinstance(fact, RevealSet) and fact.reveal.playing_director:
            named.append(fact.reveal.playing_director)
    for who in named:
        after.entrant(who)


def _check_seated(after: Tournament, change: Change | None, result: Result) -> None:
    """A result comes back only to the meeting that it was taken from."""
    slot, seated = result.slot, after.seating.rounds.get(result.round)
    before = change.parts.get(("round", slot.round), (None,))[0] if change else None
    was, now = (
        next((s for s in before.sittings if slot in s.slots), None) if before else None,
        after.seating.sitting_for(slot),
    )
    if not (seated and slot.table in seated.tables) or (was and (not now or now.entrants != was.entrants)):
        reason = f"Table {slot.table} is no longer seated as it was in round {slot.round}. Seat it again first."
        raise RefusalError("not_seated", reason, round=slot.round, table=slot.table)
