"""The room as the director sees it: calls, devices, and how far each table has come."""

from collections import Counter
from itertools import islice
from typing import NotRequired

from typing_extensions import TypedDict

from topboard.model.record import number_order
from topboard.model.screens import MAIN_PROJECTOR, Programme
from topboard.tournament.state import Tournament
from topboard.tournament.state.room import DirectorCall
from topboard.tournament.state.seating import Round
from topboard.views.bridgemates.status import LinkStatus
from topboard.views.indexes.progress import Board
from topboard.views.policy import Audience

_MOST_LISTED = 1000  # of a round's missing boards; with more out, nobody is looking for the slow table


class Takeover(TypedDict):
    table: str
    at: float


class CallsPage(TypedDict):
    calls: list[DirectorCall]
    takeovers: list[Takeover]


class PresencePage(TypedDict):
    online: list[str]
    stalled: bool  # whether results are stored, and no worker is scoring them
    bridgemates: NotRequired[LinkStatus]  # while a link runs


class MissingInRound(TypedDict):
    round: int
    count: int
    tables: list[str]


class GridPage(TypedDict):
    rounds: list[MissingInRound]


class RoundProgress(TypedDict):
    """Its lists are in the order of `tables`."""

    round: int
    due: list[int]
    missing: list[int]


class TableProgress(TypedDict):
    tables: list[str]
    devices: list[str]
    boards: list[Board]
    rounds: list[RoundProgress]


def calls_page(state: Tournament) -> CallsPage:
    return {
        "calls": list(state.calls.waiting.values()),
        "takeovers": [{"table": table, "at": at} for table, at in state.tables.takeovers.items()],
    }


def projectors_page(state: Tournament) -> dict[str, Programme]:
    return {MAIN_PROJECTOR: Programme(), **state.projectors}


def grid_page(state: Tournament) -> GridPage:
    return {"rounds": [_missing(seated) for seated in state.seating.rounds.values()]}


def table_progress(audience: Audience) -> TableProgress:
    state, tables = audience.state, sorted(audience.state.seating.tables(), key=number_order)
    rounds: list[RoundProgress] = []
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


def _missing(seated: Round) -> MissingInRound:
    tables = {slot.table for slot in islice(seated.missing, _MOST_LISTED)}
    return {"round": seated.number, "count": len(seated.missing), "tables": sorted(tables)}
