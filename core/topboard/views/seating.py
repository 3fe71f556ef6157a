"""A round's seating as pages and the API give it."""

from collections.abc import Iterable
from typing import Any

from topboard.model.sitting import Sitting
from topboard.tournament.state import Tournament


def seating_view(state: Tournament, round_number: int, draw: str, sittings: Iterable[Sitting]) -> dict[str, Any]:
    """Sit-outs that only carry the score of someone absent are left out: nobody is to go to their table."""
    attendance = state.attendance
    shown = [sitting_view(sitting) for sitting in sittings if not attendance.holds_place(sitting)]
    return {"round": round_number, "draw": draw, "sittings": shown}


def sitting_view(sitting: Sitting) -> dict[str, Any]:
    view: dict[str, Any] = {"table": sitting.table_id, "ns": sitting.ns, "ew": sitting.ew, "boards": sitting.boards}
    if sitting.match or sitting.segment > 1:
        view.update(match=sitting.match, segment=sitting.segment)
    if sitting.sit_out_score:
        view["sit_out_score"] = sitting.sit_out_score
    return view
