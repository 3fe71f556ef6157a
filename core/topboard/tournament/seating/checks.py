"""What is asked of any new seating."""

from collections import Counter
from collections.abc import Collection, Iterable

from topboard.errors import RefusalError
from topboard.model.sitting import Side, Sitting, check_size
from topboard.movements.checker import Copies, FaultKind, faults
from topboard.scoring.match_checks import check_matches
from topboard.tournament.state import Tournament


def check_sides(state: Tournament, ns: Side, ew: Side) -> None:
    size = 2 if state.form == "individual" else 1
    for who in ns + ew:
        state.entrant(who)
    if len(set(ns + ew)) < len(ns + ew):
        raise RefusalError("bad_sides", f"{'+'.join(ns)} against {'+'.join(ew)} seats someone twice.")
    if not (ns or ew) or (ns and ew and (len(ns), len(ew)) != (size, size)):
        raise RefusalError("bad_sides", f"Each side is {'two players' if size == 2 else 'one entrant'} in this event.")


def check_seating(
    state: Tournament,
    sittings: Collection[Sitting],
    allow: Collection[FaultKind] = (),
    *,
    dropped: Collection[int] = (),
    copies: Copies | None = None,
) -> None:
    """Refuse new seating for some rounds if it is faulty, alone or beside the rounds that stay.

    Faults that the published seating already has are let through. `copies` stands in for those of the movements set.
    """
    sessions: dict[int, int] = {}
    for sitting in sittings:
        check_sides(state, sitting.ns, sitting.ew)
        if sessions.setdefault(sitting.round, sitting.session) != sitting.session:
            raise RefusalError("bad_seating", f"Round {sitting.round} is in two sessions.")
    staying = [s for s in state.seating.sittings() if s.round not in sessions and s.round not in dropped]
    check_size(sum(len(sitting.boards) for sitting in (*staying, *sittings)))
    for slot, count in Counter(slot for sitting in sittings for slot in sitting.slots).most_common(1):
        if count > 1:
            raise RefusalError("bad_seating", f"Table {slot.table} has board {slot.board} twice in round {slot.round}.")
    check_matches(state.rules, state.form, [*staying, *sittings])
    _check_match_totals(state, [*staying, *sittings])
    had = state.movements.copies()
    found = faults([*staying, *sittings], state.form, had if copies is None else copies)
    unmeant = [fault for fault in found if fault.kind not in allow]
    known = set(faults(state.seating.sittings(), state.form, had)) if unmeant else set()
    for fault in unmeant:
        if fault not in known:
            raise RefusalError(fault.kind, fault.message, round=fault.round)


def _check_match_totals(state: Tournament, sittings: Iterable[Sitting]) -> None:
    """A match total or a default stands for boards with no result, so those boards must stay with their match."""
    if not state.seating.excused:
        return
    seats = {slot: (s.ns, s.ew, s.match) for s in sittings for slot in s.slots}
    for slot in sorted(state.seating.excused):
        was = state.seating.sitting_for(slot)
        if was and seats.get(slot) != (was.ns, was.ew, was.match):
            reason = (
                f"The match at table {slot.table} in round {slot.round} has a total, which this seating does not fit."
            )
            raise RefusalError("play_started", reason, round=slot.round)
