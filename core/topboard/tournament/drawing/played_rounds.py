"""The rounds that stay as they are when a pairs movement is changed in play."""

from collections.abc import Sequence
from itertools import groupby

from topboard.log.protocol import Fact
from topboard.model.record import number_order
from topboard.model.result import Result
from topboard.model.sitting import SitOutScore, Sitting
from topboard.tournament.field.absences import with_places_held
from topboard.tournament.field.departures import AbsencesSet
from topboard.tournament.state import Tournament
from topboard.tournament.state.attendance import Absence


def rounds_to_keep(
    state: Tournament,
    present: Sequence[Sitting],
    results: Sequence[Result],
    fresh: Sequence[Sitting],
    from_round: int | None,
) -> list[Sitting]:
    """None need be kept while the first round goes on and the `fresh` movement fits it: newcomers then join it."""
    last = max([(from_round or 1) - 1, *(result.round for result in results)])
    kept = [sitting for sitting in present if sitting.round <= last]
    if kept and last == kept[0].round >= (from_round or 0) and state.seating.rounds[last].missing:
        seats = {(slot, frozenset(s.entrants)) for s in fresh for slot in s.slots}
        if all((result.slot, frozenset(result.ns + result.ew)) in seats for result in results):
            return []
    return kept


def with_newcomers(
    state: Tournament, kept: Sequence[Sitting], rest: Sequence[Sitting], score: SitOutScore
) -> tuple[list[Sitting], list[Fact]]:
    """Those who have no seat in the kept rounds are late, and have `score` for each."""
    if not kept:
        return [], []
    first, last, attendance = kept[0].round, kept[-1].round, state.attendance
    new = {who for s in rest for who in s.entrants} - {who for s in kept for who in s.entrants}
    late = [
        Absence(entrant=who, reason="late", from_round=first, through_round=last, score=score)
        for who in sorted(new, key=number_order)
        if not attendance.absence(who, last)
    ]
    rounds = (list(seated) for _, seated in groupby(kept, key=lambda sitting: sitting.round))
    return [sitting for seated in rounds for sitting in with_places_held(seated, late)], [
        AbsencesSet(entrant=each.entrant, absences=(*attendance.absences.get(each.entrant, ()), each)) for each in late
    ]
