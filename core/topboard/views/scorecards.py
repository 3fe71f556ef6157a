"""An entrant's boards and the arithmetic of its place, with all that the viewer may not know taken out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from topboard.log.protocol import Stamp
from topboard.model.result import Result
from topboard.model.shapes import to_plain
from topboard.model.sitting import Slot
from topboard.tournament.state import Tournament
from topboard.views.feed import Feed
from topboard.views.reveal import may_see_board

Seen = Callable[[int, int], bool]

# What is kept of a hidden board is listed, so that a field added later is hidden too.
_ALWAYS = ("session", "round", "table", "board", "segment", "direction", "partner", "opponents")


def seen_by(state: Tournament, who: Stamp) -> Seen:
    return cache(lambda session, board: may_see_board(state, who, (session, board)))


def censored(state: Tournament, who: Stamp, account: Any) -> Any:
    """A scorer's explanation, or a match's card. The director's reasons may name a contract, so they wait too."""
    seen, reasons = seen_by(state, who), who.role == "director" or state.final

    def walk(part: Any) -> Any:
        if isinstance(part, list | tuple):
            return [walk(each) for each in part]
        if not isinstance(part, dict):
            return part
        if "board" in part and "session" in part and not seen(part["session"], part["board"]):
            return {**{key: part[key] for key in _ALWAYS if key in part}, "hidden": True}
        return {key: "" if key == "reason" and not reasons else walk(value) for key, value in part.items()}

    return walk(account)


def scorecard(state: Tournament, who: Stamp, feed: Feed, entrant: str) -> list[dict[str, Any]]:
    """By sitting. A board has a value only if the viewer's ranking counts it."""
    seen, values = seen_by(state, who), _values(feed.scorer.explain(entrant, feed.through), entrant)
    sittings: dict[object, dict[str, Any]] = {}
    for result in _results_of(state, entrant):
        direction, own, against = ("NS", result.ns, result.ew) if entrant in result.ns else ("EW", result.ew, result.ns)
        partner = next((each for each in own if each != entrant), None)
        seat = {"round": result.round, "table": result.table, "direction": direction, "partner": partner}
        sitting = sittings.setdefault((*seat.values(), against), {**seat, "against": against, "boards": []})
        shown = seen(result.session, result.board)
        value, percent = values.get(result.slot, (None, None)) if shown else (None, None)
        outcome = to_plain(result.outcome) if shown else None
        sitting["boards"].append(
            {"session": result.session, "board": result.board, "outcome": outcome, "value": value, "percent": percent}
        )
    return list(sittings.values())


def _values(account: dict[str, Any], entrant: str) -> dict[Slot, tuple[float | None, float | None]]:
    rows = account.get("play", account).get("boards", ())
    values = {Slot(row["round"], row["table"], row["board"]): (row["value"], row["percent"]) for row in rows}
    for match in account.get("matches", ()):
        for board in match.get("boards", ()):
            value = board["values"] and board["values"][entrant != match["home"]]
            values.update({Slot(at["round"], at["table"], board["board"]): (value, None) for at in board["results"]})
    return values


@dataclass(slots=True)
class _Index:
    slots: dict[str, set[Slot]] = field(default_factory=dict)  # by everyone who has been recorded there
    read: int = 0


def _results_of(state: Tournament, entrant: str) -> list[Result]:
    index = state.part(_Index)
    for result in filter(None, map(state.results.get, state.journal[index.read :])):
        for who in result.ns + result.ew:
            index.slots.setdefault(who, set()).add(result.slot)
    index.read = len(state.journal)
    results = filter(None, map(state.results.get, sorted(index.slots.get(entrant, ()))))
    return [result for result in results if entrant in result.ns + result.ew and result.outcome.status != "deleted"]
