"""A round's seating."""

from collections.abc import Iterable, Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from topboard.model.sitting import SitOutScore, Sitting
from topboard.tournament.state import Tournament


class SeatedTable(TypedDict):
    table: str
    ns: Sequence[str]
    ew: Sequence[str]
    boards: Sequence[int]
    match: NotRequired[str]
    segment: NotRequired[int]
    sit_out_score: NotRequired[SitOutScore]


class SeatingPage(TypedDict):
    round: int
    draw: str
    sittings: list[SeatedTable]


def seating_page(state: Tournament, round_number: int, draw: str, sittings: Iterable[Sitting]) -> SeatingPage:
    """Sit-outs that only carry the score of someone absent are left out: nobody is to go to their table."""
    attendance = state.attendance
    shown = [sitting_view(sitting) for sitting in sittings if not attendance.holds_place(sitting)]
    return {"round": round_number, "draw": draw, "sittings": shown}


def sitting_view(sitting: Sitting) -> SeatedTable:
    view: SeatedTable = {"table": sitting.table_id, "ns": sitting.ns, "ew": sitting.ew, "boards": sitting.boards}
    if sitting.match or sitting.segment > 1:
        view["match"], view["segment"] = sitting.match, sitting.segment
    if sitting.sit_out_score:
        view["sit_out_score"] = sitting.sit_out_score
    return view
