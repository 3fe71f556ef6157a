"""A board's results, as plain data. The caller decides who may see them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from topboard.model.record import number_order
from topboard.model.result import Artificial, Outcome
from topboard.model.shapes import to_plain
from topboard.scoring.scorer import Scorer, TravellerLine
from topboard.tournament.state import Tournament
from topboard.views.play import Board, play_of

LONGEST = 100  # lines, beyond which like results share one


def lines_of(state: Tournament, scorer: Scorer, board: Board) -> list[TravellerLine]:
    """North-South's best first. A result that the scorer has not been given has no value."""
    valued = {line.result.slot: line for line in scorer.traveller(*board)}
    results = (state.results[slot] for slot in play_of(state).entered.get(board, ()) if slot in state.results)
    lines = [valued.get(r.slot) or TravellerLine(r) for r in results if r.outcome.status != "deleted"]
    return sorted(lines, key=_order)


def without_averages(lines: Iterable[TravellerLine]) -> list[TravellerLine]:
    """An average plus or minus may be worth the entrant's own percentage, which is a ranking's to tell."""
    return [
        TravellerLine(line.result)
        if any(isinstance(award, Artificial) for award in (line.result.outcome.ns_award, line.result.outcome.ew_award))
        else line
        for line in lines
    ]


def shortened(lines: list[TravellerLine], own: set[str]) -> list[dict[str, Any]]:
    """Like results on one line each, but for those of the entrants or the table named in `own`."""
    shown: dict[object, dict[str, Any]] = {}
    for line in lines:
        result = line.result
        alone = len(lines) <= LONGEST or not own.isdisjoint((*result.ns, *result.ew, f"table/{result.table}"))
        key = result.slot if alone else _likeness(result.outcome)
        if key in shown:
            shown[key].update(
                count=shown[key]["count"] + 1, round=None, table=None, ns=(), ew=(), outcome=to_plain(key)
            )
        else:
            shown[key] = line_view(line)
    return list(shown.values())


def line_view(line: TravellerLine) -> dict[str, Any]:
    result = line.result
    return {
        "round": result.round,
        "table": result.table,
        "section": result.section,
        "ns": list(result.ns),
        "ew": list(result.ew),
        "outcome": to_plain(result.outcome),
        "ns_value": line.ns_value,
        "ew_value": line.ew_value,
        "ns_percent": line.ns_percent,
        "ew_percent": line.ew_percent,
        "datum": line.datum,
        "count": 1,
    }


def names_of(state: Tournament, ids: Iterable[str]) -> dict[str, Any]:
    """A part of the `names` page, to go with an answer. Member numbers stay with the director."""
    return {
        who: {"names": state.entrants[who].names, "team": state.entrants[who].team}
        for who in ids
        if who in state.entrants
    }


def _likeness(outcome: Outcome) -> Outcome:
    return replace(outcome, lead=None, note="")


def _order(line: TravellerLine) -> tuple[Any, ...]:
    result = line.result
    score = result.outcome.score if result.outcome.status == "played" else None
    return score is None, -(score or 0), result.round, number_order(result.table)
