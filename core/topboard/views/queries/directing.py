"""What the director asks: how the event is set up, and how its results came to be."""

from collections.abc import Mapping
from typing import Any

from topboard.log.protocol import Stamp
from topboard.model.entrant import Entrant
from topboard.model.record import number_order
from topboard.model.shapes import to_plain
from topboard.tournament.state import Tournament
from topboard.views.query import Query, whole_number
from topboard.views.withheld import for_director


def setup(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    knockout, current = state.knockout, state.seating.current_round or 1
    return {
        "form": state.form,
        "rules": to_plain(state.rules),
        "plan": state.plan and to_plain(state.plan),
        "knockout": knockout and to_plain(knockout),
        "draws": [{"round": number, "draw": seated.draw} for number, seated in state.seating.rounds.items()],
        "entrants": [_entrant(state, state.entrants[key], current) for key in sorted(state.entrants, key=number_order)],
    }


def _entrant(state: Tournament, entrant: Entrant, current: int) -> dict[str, Any]:
    attendance = state.attendance
    absences = attendance.absences.get(entrant.id, ())
    gone = next((each for each in absences if each.through_round is None), None)
    absence, seat = gone or attendance.absence(entrant.id, current), attendance.fixed.get(entrant.id)
    return {
        **to_plain(entrant),
        "status": absence.reason if absence else "playing",
        "absences": [{key: v for key, v in to_plain(each).items() if key != "vacated"} for each in absences],
        "stationary": seat and to_plain(seat),
    }


def history(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    number, board = whole_number(params, "round"), whole_number(params, "board")
    table, entrant = params.get("table"), params.get("entrant")
    results, plain = [], for_director(state)
    for slot in sorted(state.results, key=lambda slot: (slot.round, number_order(slot.table), slot.board)):
        versions = [*state.replaced.get(slot, ()), state.results[slot]]
        wanted = number in (None, slot.round) and table in (None, slot.table) and board in (None, slot.board)
        if wanted and (entrant is None or any(entrant in each.ns + each.ew for each in versions)):
            results.append({**slot._asdict(), "versions": [plain(each) for each in versions]})
    adjustments = [
        to_plain(each)
        for each in state.adjustments.values()
        if entrant in (None, each.entrant) and number in (None, each.round) and table is None and board is None
    ]
    return {"results": results, "adjustments": adjustments}


QUERIES = [
    Query("setup", "The rules, the plan, and each entrant's status", setup),
    Query(
        "history", "Every version of the results, by `round`, `table`, `board` or `entrant`; and adjustments", history
    ),
]
