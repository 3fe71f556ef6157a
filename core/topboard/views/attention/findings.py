"""What the checker finds, as items of the director's list. Where one command would mend it, the item brings it."""

from collections.abc import Iterator

from topboard.model.record import number_order
from topboard.model.result import Artificial, Outcome
from topboard.model.sitting import Slot
from topboard.movements.checker import Fault
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.results.mishaps import RecordSitting
from topboard.tournament.state import Tournament
from topboard.views.attention.items import AttentionDetails, AttentionItem, board_item, new_item
from topboard.views.indexes import Indexes


def replays(indexes: Indexes) -> Iterator[AttentionItem]:
    """Law 15B: the board is cancelled for both sides, and the director awards an artificial score."""
    state, by_slot = indexes.state, dict[Slot, list[Fault]]()
    for fault in (fault for fault in indexes.findings if fault.kind == "replayed_board"):
        by_slot.setdefault(Slot(fault.round, fault.table, fault.board), []).append(fault)
    for slot, found in by_slot.items():
        result, (who,), first = state.results.get(slot), found[0].entrants, found[0].earlier_round
        got = result.outcome if result else Outcome()
        if got.ns_award or got.ew_award or got.status == "not_played":
            continue
        version = result.version if result else None
        details: AttentionDetails = {"entrant": who, "played_in": first, "version": version}
        if sides := result if result and got.status != "deleted" else state.seating.sitting_for(slot):
            had_it = {each for fault in found for each in fault.entrants}
            ns, ew = (
                Artificial(grade="average_plus" if had_it.isdisjoint(side) else "average_minus")
                for side in (sides.ns, sides.ew)
            )
            award = Outcome(ns_award=ns, ew_award=ew)
            details["mend"] = SubmitResult(id="mend", **slot._asdict(), outcome=award, replaces=version)
        yield board_item(
            "needs_award", slot, f"needs an award: {who} played it in round {first}", dismissable=True, **details
        )


def seating_faults(indexes: Indexes) -> Iterator[AttentionItem]:
    state, told = indexes.state, set[object]()
    for fault in indexes.findings:
        # One item for each entrant with no place, and for each round that is short of boards
        once = (fault.kind, fault.entrants or fault.round) if fault.kind in ("no_place", "too_few_copies") else fault
        if fault.kind != "replayed_board" and once not in told and _still_matters(state, fault):
            told.add(once)
            key = "/".join(map(str, (fault.round, fault.table, *fault.entrants)))
            again = "partners_again" if state.form == "individual" else "already_met"
            code = again if fault.kind == "rematch" else fault.kind
            yield new_item(code, key, fault.message, dismissable=True, **_details(state, fault))


def _still_matters(state: Tournament, fault: Fault) -> bool:
    if fault.kind in ("no_place", "too_few_copies"):
        seated = state.seating.rounds.get(fault.round)
        return seated is None or bool(seated.missing)
    if fault.kind == "rematch" and (advice := state.advice.get(f"rematch/{fault.round}")):  # the draw has said so
        forced = str(advice.details["meetings"]).split(", ")
        return all("-".join(way) not in forced for way in (fault.entrants, fault.entrants[::-1]))
    return True


def _details(state: Tournament, fault: Fault) -> AttentionDetails:
    details: AttentionDetails = {"round": fault.round, "table": fault.table}
    if fault.kind == "rematch":
        details.update({"ns": fault.entrants[:1], "ew": fault.entrants[1:], "met_in": fault.earlier_round})
    elif fault.entrants:
        details["entrant"] = fault.entrants[0]
    if fault.kind == "two_places":
        details["tables"] = [fault.earlier_table, fault.table]
        if mend := _other_tables_mend(state, fault):
            details["mend"] = mend
    return details


def _other_tables_mend(state: Tournament, fault: Fault) -> RecordSitting | None:
    """One who was recorded at another table has most likely changed places with whoever was seated there."""
    (who,), seated = fault.entrants, state.seating.rounds.get(fault.round)
    for change in reversed(state.changes.values()) if seated else ():
        before, after = change.parts.get(("round", fault.round), (None, None))
        taken = (
            [s for s in set(after.sittings).difference(before.sittings) if who in s.entrants]
            if before and after
            else []
        )
        if seated and taken:
            was = {each for s in before.sittings if s.table_id == taken[0].table_id for each in s.entrants}
            displaced = sorted(was.difference(taken[0].entrants), key=number_order)
            other = fault.table if taken[0].table_id == fault.earlier_table else fault.earlier_table
            there = next(s for s in seated.tables[other] if who in s.entrants)
            if len(displaced) != 1:
                return None
            ns, ew = (tuple(displaced[0] if each == who else each for each in side) for side in (there.ns, there.ew))
            seen = tuple(result.version for result in state.entered(fault.round) if result.table == other)
            return RecordSitting(
                id="mend", round=fault.round, table=other, segment=there.segment, ns=ns, ew=ew, seen=seen
            )
    return None
