"""What the director's page asks during play: how far the tables are, and the lines to enter."""

from collections import Counter
from collections.abc import Callable, Mapping

from topboard.errors import InputError
from topboard.log.protocol import Stamp
from topboard.model.record import number_order
from topboard.model.shapes import to_plain
from topboard.model.sitting import Slot
from topboard.tournament.state import Tournament
from topboard.views.query import Query, whole_number
from topboard.views.withheld import for_director


def progress(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    tables, rounds = sorted(state.seating.tables(), key=number_order), []
    for number, seated in state.seating.rounds.items():
        missing = Counter(slot.table for slot in seated.missing)
        due = [sum(len(s.boards) for s in seated.tables.get(table, ()) if not s.sit_out) for table in tables]
        rounds.append({"round": number, "due": due, "missing": [missing[table] for table in tables]})
    sets = {(s.session, s.boards) for s in state.seating.sittings() if not s.sit_out}
    return {
        "tables": tables,
        "devices": list(state.tables.holders),
        "boards": sorted({(session, board) for session, boards in sets for board in boards}),
        "rounds": rounds,
    }


def sheet(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    if "board" not in params and not ("round" in params and "table" in params):
        raise InputError("Give `round` and `table`, or `board`.")
    wanted, session, plain = slots_wanted(params), whole_number(params, "session"), for_director(state)
    due = [slot for sitting in state.seating.sittings() for slot in sitting.slots if wanted(slot)]
    slots = dict.fromkeys([*due, *filter(wanted, state.results)])  # a board may have been played out of turn
    lines = []
    for slot in sorted(slots, key=lambda slot: (slot.round, number_order(slot.table))):
        result, sitting = state.results.get(slot), state.seating.sitting_for(slot)
        seats = result if result and result.outcome.status != "deleted" else sitting
        if seats is None or session not in (None, seats.session):
            continue
        seated, outcome = state.seating.rounds.get(slot.round), plain(result)["outcome"] if result else None
        lines.append(
            {
                **slot._asdict(),
                "session": seats.session,
                "segment": sitting and sitting.segment,
                "draw": seated and seated.draw,
                "ns": seats.ns,
                "ew": seats.ew,
                "version": result and result.version,
                "outcome": outcome,
                "hidden": result is not None and outcome is None,
                "due": seated is not None and slot in seated.missing,
            }
        )
    return {"lines": lines}


def adjustments(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    return {"adjustments": [to_plain(each) for each in state.adjustments.values()]}


def slots_wanted(params: Mapping[str, str]) -> Callable[[Slot], bool]:
    number, table, board = whole_number(params, "round"), params.get("table"), whole_number(params, "board")
    return lambda slot: number in (None, slot.round) and table in (None, slot.table) and board in (None, slot.board)


QUERIES = [
    Query("progress", "The boards due and missing at each table in each round", progress),
    Query("sheet", "What is due and entered at `table` in `round`, or on `board` in `session`", sheet),
    Query("adjustments", "The fines and bonuses that stand", adjustments),
]
