"""The history, newest first: changes to results, to the seating and to matches."""

from collections.abc import Iterator, Mapping
from typing import Any

from topboard.errors import InputError
from topboard.log.protocol import Stamp
from topboard.model.result import Result
from topboard.model.shapes import to_plain
from topboard.model.sitting import Sitting, Slot
from topboard.tournament.recovery.undo import Undo
from topboard.tournament.state import Tournament
from topboard.tournament.state.changes import Change
from topboard.views.queries.desk import slots_wanted
from topboard.views.query import Query, whole_number
from topboard.views.seating import sitting_view
from topboard.views.withheld import for_director

_MOST_SITTINGS = 20  # listed for one change


def changes(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    wanted, count, plain = slots_wanted(params), whole_number(params, "count") or 50, for_director(state)
    noted = state.changes
    found: dict[str, dict[str, Any]] = {}
    overtaken: set[str] = set()
    more = False
    for version, before, after in _newest_first(state):
        if after is not None and after is not state.results[after.slot]:
            overtaken.add(version)
        if not any(map(wanted, [after.slot] if after else _slots(state, noted[version]))):
            continue
        if more := version not in found and len(found) == count:
            break
        by, at = (after.by, after.at) if after else ("director", noted[version].at)
        results = found.setdefault(version, {"version": version, "by": by, "at": at, "results": []})["results"]
        if after:
            results.append({**after.slot._asdict(), "before": before and plain(before), "after": plain(after)})
    for version, entry in found.items():
        change = noted.get(version)
        entry["results"].reverse()
        entry["seating"], entry["matches"] = (_seating(change), _matches(change)) if change else ([], [])
        entry["may_undo"] = version not in overtaken and (change is None or _may_undo(state, version, who))
    return {"changes": list(found.values()), "more": more}


def _newest_first(state: Tournament) -> Iterator[tuple[str, Result | None, Result | None]]:
    """Every version of every result, after the one that it replaced; and with neither, the director's other changes."""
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


def _seating(change: Change) -> list[dict[str, Any]]:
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


def _matches(change: Change) -> list[dict[str, Any]]:
    totals = (
        {"kind": "total", "match": new.match, "teams": [new.home, new.away]}
        | {"before": old and to_plain(old), "after": to_plain(new)}
        for old, new in change.totals
    )
    rulings = (
        {
            "kind": "ruling",
            "match": new.match,
            "teams": new.teams,
            "before": to_plain(new.before),
            "after": to_plain(new.after),
        }
        for new in change.rulings
    )
    return [*totals, *rulings]


def _may_undo(state: Tournament, version: str, who: Stamp) -> bool:
    try:
        Undo(version=version).decide(state, who)
    except InputError:
        return False
    return True


QUERIES = [
    Query(
        "changes", "The latest `count` changes to results, seating and matches, by `round`, `table` or `board`", changes
    )
]
