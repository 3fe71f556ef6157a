"""The seating's share of an undo. Tables that were reseated since stay as they are."""

from collections.abc import Iterator, Mapping
from typing import Any

from topboard.errors import RefusalError
from topboard.log.protocol import Fact
from topboard.model.sitting import Sitting
from topboard.tournament.drawing.rounds import RoundDrawn
from topboard.tournament.recovery.parts import value_of
from topboard.tournament.seating.changing import reseat
from topboard.tournament.seating.drafts import DraftSet, RoundsDropped
from topboard.tournament.seating.publishing import RoundSeated
from topboard.tournament.state import Tournament
from topboard.tournament.state.changes import Change, Key, SeatedRound

_BEHIND_A_DRAFT = ("absence", "stationary", "plans")


def seating_put_back(state: Tournament, change: Change, values: Mapping[Key, Any]) -> list[Fact]:
    """`values` are what the other parts are to become."""
    dropped, facts = _outdated(state, change, values), list[Fact]()
    for number, (before, after) in sorted(change.of("round").items()):
        now = None if number in dropped else value_of(state, ("round", number))
        if now == before:
            continue
        if before and after and now:
            facts += _tables_put_back(state, change, number, before, after, now)
        elif now != after:
            raise seating_changed(number)
        elif before is None:
            dropped.append(number)
        else:
            facts += [] if before.drawn_on is None else [RoundDrawn(round=number, through_round=before.drawn_on)]
            facts.append(RoundSeated(round=number, draw=before.draw, sittings=before.sittings))
    if dropped:
        facts.insert(0, RoundsDropped(rounds=tuple(sorted(dropped))))
    return [*facts, *_draft(state, change, values, reseated=bool(facts))]


def _outdated(state: Tournament, change: Change, values: Mapping[Key, Any]) -> list[int]:
    """The rounds that were drawn since, and that the undo takes the ground from. They are drawn again."""
    later = [number for number in state.seating.rounds if number > change.last_round]
    first = next((number for number in later if _rests_on(state, change, values, number)), None)
    outdated = [number for number in later if first and number >= first]
    for number in outdated:
        if state.play_started(number) or number not in state.draw_bases:
            reason = f"Round {number} has been seated since, and rests on this. Make a new change instead."
            raise RefusalError("seating_changed", reason, round=number)
    return outdated


def _rests_on(state: Tournament, change: Change, values: Mapping[Key, Any], number: int) -> bool:
    if any(None in both for both in change.of("round").values()):
        return True
    seated = {who for sitting in state.seating.rounds[number].sittings for who in sitting.entrants}
    for (name, which), value in values.items():
        if name == "entrant" and value is None and which in seated:
            return True
        if name == "absence" and any(each.covers(number) for each in value) != bool(
            state.attendance.absence(which, number)
        ):
            return True
        if name == "plans" and number in state.draw_bases:
            planned = value.plan is not None and number <= value.plan.rounds
            if not planned and not (value.knockout and number in value.knockout.rounds):
                return True
    return False


def _tables_put_back(
    state: Tournament, change: Change, number: int, before: SeatedRound, after: SeatedRound, now: SeatedRound
) -> Iterator[Fact]:
    made, lost = set(after.sittings).difference(before.sittings), set(before.sittings).difference(after.sittings)
    wanted = {s for s in lost if not s.sit_out} or lost
    if made.isdisjoint(now.sittings) and wanted.issubset(now.sittings):
        return  # it has been put back by other means
    others = set(now.sittings) - made
    newer = others.difference(before.sittings)
    if not made.issubset(now.sittings) or _seats(newer) & _seats(lost):
        raise seating_changed(number)
    ruled = state.matches_changed_since(change.matches_after)
    for sitting in (s for fixture in ruled for s in fixture.sittings if s in made):
        if not state.seating.excused.isdisjoint(sitting.slots):
            raise played_on(sitting.table_id, number)
    if now == after:
        yield RoundSeated(round=number, draw=before.draw, sittings=before.sittings)
    else:
        restored = [s for s in before.sittings if s in lost or s in others] + [s for s in now.sittings if s in newer]
        yield from reseat(state, number, restored)


def _draft(state: Tournament, change: Change, values: Mapping[Key, Any], *, reseated: bool) -> Iterator[Fact]:
    """A draft comes back if nothing that it rests on has changed since. Otherwise a new one is drawn."""
    now = state.pending_draft
    field_changes = any(
        name in _BEHIND_A_DRAFT or (name == "entrant" and value is None) for (name, _), value in values.items()
    )
    if ("draft", None) not in change.parts:
        yield from [DraftSet()] if now and field_changes else ()
        return
    before, after = change.parts["draft", None]
    if not (reseated or field_changes) and now not in (before, after):
        raise seating_changed(change.last_round + 1)
    if not (reseated or field_changes) or change is next(reversed(state.changes.values())):
        yield from [DraftSet(sittings=before.sittings if before else ())] if reseated or now != before else ()
    else:
        yield DraftSet()


def _seats(sittings: set[Sitting]) -> set[tuple[str, str]]:
    return {("table", s.table_id) for s in sittings} | {("entrant", who) for s in sittings for who in s.entrants}


def seating_changed(number: int) -> RefusalError:
    return RefusalError("seating_changed", f"The seating of round {number} has changed since.", round=number)


def played_on(table: str, number: int) -> RefusalError:
    reason = f"Table {table} has played on in round {number} since. Correct the seating instead."
    return RefusalError("play_started", reason, round=number)
