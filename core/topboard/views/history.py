"""The history: every version of the results, and changes to the seating, to matches and to names."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal

from typing_extensions import TypedDict

from topboard.errors import InputError
from topboard.log.protocol import Stamp
from topboard.model.adjustment import Adjustment
from topboard.model.match import MatchRuling, MatchTotal
from topboard.model.record import number_order
from topboard.model.result import Result
from topboard.model.sitting import Sitting, Slot
from topboard.tournament.recovery.undo import Undo
from topboard.tournament.state import Tournament
from topboard.tournament.state.changes import Change, Naming
from topboard.views.policy import Audience
from topboard.views.results import (
    ResultChange,
    ResultView,
    SlotView,
    result_change,
    result_view,
    slot_filter,
    slot_view,
)
from topboard.views.seating import SeatedTable, sitting_view

_MOST_SITTINGS = 20  # listed for one change


class SlotVersions(SlotView):
    versions: list[ResultView]  # oldest first


class AdjustmentList(TypedDict):
    adjustments: list[Adjustment]


class ResultHistory(AdjustmentList):
    results: list[SlotVersions]


class TableChange(TypedDict):
    round: int
    table: str
    before: list[SeatedTable]
    after: list[SeatedTable]


class TotalChange(TypedDict):
    kind: Literal["total"]
    match: str
    teams: Sequence[str]
    before: MatchTotal | None
    after: MatchTotal


class MatchRulingChange(TypedDict):
    kind: Literal["ruling"]
    match: str
    teams: Sequence[str]
    before: MatchRuling
    after: MatchRuling


class ChangeView(TypedDict):
    """All that one command changed."""

    version: str
    by: Literal["table", "director"]
    at: float
    results: list[ResultChange]
    seating: list[TableChange]
    matches: list[TotalChange | MatchRulingChange]
    may_undo: bool


class LatestChanges(TypedDict):
    changes: list[ChangeView]  # newest first
    more: bool
    names: list[Naming]  # newest first, and apart from `changes`: they belong to no round or board


def adjustment_list(audience: Audience) -> AdjustmentList:
    return {"adjustments": list(audience.state.adjustments.values())}


def result_history(
    audience: Audience,
    round: int | None = None,
    table: str | None = None,
    board: int | None = None,
    entrant: str | None = None,
) -> ResultHistory:
    state, wanted = audience.state, slot_filter(round, table, board)
    results: list[SlotVersions] = []
    for slot in sorted(filter(wanted, state.results), key=lambda s: (s.round, number_order(s.table), s.board)):
        versions = [*state.replaced.get(slot, ()), state.results[slot]]
        if entrant is None or any(entrant in each.ns + each.ew for each in versions):
            results.append({**slot_view(slot), "versions": [result_view(audience, each) for each in versions]})
    adjustments = [
        each
        for each in state.adjustments.values()
        if entrant in (None, each.entrant) and round in (None, each.round) and table is None and board is None
    ]
    return {"results": results, "adjustments": adjustments}


def latest_changes(
    audience: Audience, count: int = 50, round: int | None = None, table: str | None = None, board: int | None = None
) -> LatestChanges:
    state, wanted = audience.state, slot_filter(round, table, board)
    found: dict[str, ChangeView] = {}
    overtaken: set[str] = set()
    more = False
    for version, before, after in _newest_first(state):
        if after is not None and after is not state.results[after.slot]:
            overtaken.add(version)
        if not any(map(wanted, [after.slot] if after else _slots(state, state.changes[version]))):
            continue
        if more := version not in found and len(found) == (count or 50):
            break
        if version not in found:
            found[version] = _change_view(version, after, state)
        if after:
            found[version]["results"].append(result_change(audience, before, after))
    for version, entry in found.items():
        entry["results"].reverse()
        entry["may_undo"] = version not in overtaken and (
            version not in state.changes or _may_undo(state, version, audience.who)
        )
    named = (each for each in reversed(state.namings) if table in (None, each.table) and round is board is None)
    return {"changes": list(found.values()), "more": more, "names": list(islice(named, count or 50))}


def _change_view(version: str, result: Result | None, state: Tournament) -> ChangeView:
    change = state.changes.get(version)
    return {
        "version": version,
        "by": result.by if result else "director",
        "at": (result or state.changes[version]).at,
        "results": [],
        "seating": _seating(change) if change else [],
        "matches": list(_matches(change)) if change else [],
        "may_undo": False,
    }


def _newest_first(state: Tournament) -> Iterator[tuple[str, Result | None, Result | None]]:
    """Each change's version, with the result before and after. A change that is not to a result has neither."""
    others = [(version, change) for version, change in state.changes.items() if change.reversible]
    left: dict[Slot, list[Result]] = {}
    for position in range(len(state.journal), -1, -1):
        while others and others[-1][1].results_before == position:
            yield others.pop()[0], None, None
        if position:
            slot = state.journal[position - 1]
            versions = left.setdefault(slot, [*state.replaced.get(slot, ()), state.results[slot]])
            after = versions.pop()
            yield after.version, (versions[-1] if versions else None), after


def _slots(state: Tournament, change: Change) -> Iterator[Slot]:
    """Where a change belongs, for narrowing the history."""
    labels = [total.match for _, total in change.totals] + [ruled.match for ruled in change.rulings]
    sittings = [s for label in labels if label in state.fixtures for s in state.fixtures[label].sittings]
    sittings += [s for before, after in change.rounds.values() for s in set(before).symmetric_difference(after)]
    return (Slot(s.round, s.table_id, board) for s in sittings for board in s.boards or (0,))


def _seating(change: Change) -> list[TableChange]:
    """The tables that changed, each with its sittings before and after."""
    tables: dict[tuple[int, str], tuple[list[Sitting], list[Sitting]]] = {}
    for number, (before, after) in change.rounds.items():
        changed = set(before).symmetric_difference(after)
        for side, sittings in enumerate((before, after)):
            for s in filter(changed.__contains__, sittings):
                tables.setdefault((number, s.table_id), ([], []))[side].append(s)
        if len(tables) >= _MOST_SITTINGS:
            break
    return [
        {"round": number, "table": table, "before": [*map(sitting_view, was)], "after": [*map(sitting_view, now)]}
        for (number, table), (was, now) in list(tables.items())[:_MOST_SITTINGS]
    ]


def _matches(change: Change) -> Iterator[TotalChange | MatchRulingChange]:
    for old, new in change.totals:
        yield {"kind": "total", "match": new.match, "teams": [new.home, new.away], "before": old, "after": new}
    for ruled in change.rulings:
        yield {
            "kind": "ruling",
            "match": ruled.match,
            "teams": ruled.teams,
            "before": ruled.before,
            "after": ruled.after,
        }


def _may_undo(state: Tournament, version: str, who: Stamp) -> bool:
    try:
        Undo(version=version).decide(state, who)
    except InputError:
        return False
    return True
