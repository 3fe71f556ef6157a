"""One board: its deal and its traveller."""

from collections.abc import Iterable
from dataclasses import replace

from typing_extensions import TypedDict

from topboard.errors import RefusalError
from topboard.model.record import number_order
from topboard.model.result import Artificial, Outcome
from topboard.scoring.scorer import Scorer, TravellerLine
from topboard.views.deals import DealView, deal_view
from topboard.views.indexes import Indexes
from topboard.views.indexes.progress import Board
from topboard.views.names import Names, among, names_of
from topboard.views.policy import Audience, public_may_see

LONGEST = 100  # lines, beyond which like results share one


class TravellerRow(TypedDict):
    """With a `count` above 1 it stands for several like results, and names no table."""

    round: int | None
    table: str | None
    section: str
    ns: list[str]
    ew: list[str]
    outcome: Outcome
    ns_value: float | None
    ew_value: float | None
    ns_percent: float | None
    ew_percent: float | None
    datum: float | None
    count: int


class BoardView(TypedDict):
    session: int
    board: int
    deal: DealView | None
    lines: list[TravellerRow]
    names: Names


def board_view(audience: Audience, board: int, session: int = 1, entrant: str = "") -> BoardView:
    whole = whole_board(audience, board, session)
    return whole if audience.is_director else shortened(whole, entrant, audience.who.table)


def not_open(board: int) -> RefusalError:
    return RefusalError("hidden", f"Board {board} is not open yet.", board=board)


def whole_board(audience: Audience, board: int, session: int) -> BoardView:
    state, indexes, feed, key = audience.state, audience.indexes, audience.feed, (session or 1, board)
    redealt = (state.results[slot] for slot in indexes.progress.entered.get(key, ()) if key in indexes.progress.redealt)
    if not audience.sees_board(*key) and not any(map(audience.sees_board_of, redealt)):
        raise not_open(board)
    # Those who have just played a board, and the director, can work out its points from its scores anyway.
    at_table = audience.who.role == "table" and not public_may_see(indexes, key)
    if not audience.sees_live_ranking and (at_table or audience.is_director):
        lines = _without_averages(_lines(indexes, state.scorer, key))
    else:
        lines = indexes.per_revision((feed, "traveller", key), lambda: _lines(indexes, feed.scorer, key))
    shown = [traveller_row(line) for line in lines if audience.sees_result(line.result)]
    deal = state.deals.get(*key)
    return {
        "session": key[0],
        "board": board,
        "deal": deal_view(deal) if deal and audience.sees_deal(*key) else None,
        "lines": shown,
        "names": names_of(state, _entrants_on(shown)),
    }


def traveller_row(line: TravellerLine) -> TravellerRow:
    result = line.result
    return {
        "round": result.round,
        "table": result.table,
        "section": result.section,
        "ns": list(result.ns),
        "ew": list(result.ew),
        "outcome": result.outcome,
        "ns_value": line.ns_value,
        "ew_value": line.ew_value,
        "ns_percent": line.ns_percent,
        "ew_percent": line.ew_percent,
        "datum": line.datum,
        "count": 1,
    }


def _lines(indexes: Indexes, scorer: Scorer, board: Board) -> list[TravellerLine]:
    """North-South's best first. A result that the scorer has not been given has no value."""
    valued = {line.result.slot: line for line in scorer.traveller(*board)}
    results = (indexes.state.results[slot] for slot in indexes.progress.entered.get(board, ()))
    lines = [valued.get(r.slot) or TravellerLine(r) for r in results if r.outcome.status != "deleted"]
    return sorted(lines, key=_order)


def _without_averages(lines: Iterable[TravellerLine]) -> list[TravellerLine]:
    """An average plus or minus may be worth the entrant's own percentage, which is a ranking's to tell."""
    return [
        TravellerLine(line.result)
        if any(isinstance(award, Artificial) for award in (line.result.outcome.ns_award, line.result.outcome.ew_award))
        else line
        for line in lines
    ]


def shortened(board: BoardView, entrant: str, table: str = "") -> BoardView:
    """On a long traveller like results share a line, but for those of this entrant or table."""
    if len(board["lines"]) <= LONGEST:
        return board
    shown: dict[object, TravellerRow] = {}
    for at, line in enumerate(board["lines"]):
        alike = _likeness(line["outcome"])
        key = at if entrant in (*line["ns"], *line["ew"]) or table == line["table"] else alike
        if first := shown.get(key):
            count = first["count"] + 1
            shown[key] = {**first, "count": count, "round": None, "table": None, "ns": [], "ew": [], "outcome": alike}
        else:
            shown[key] = line
    lines = list(shown.values())
    return {**board, "lines": lines, "names": among(board["names"], _entrants_on(lines))}


def _entrants_on(lines: Iterable[TravellerRow]) -> list[str]:
    return [each for line in lines for each in (*line["ns"], *line["ew"])]


def _likeness(outcome: Outcome) -> Outcome:
    return replace(outcome, lead=None, note="")


def _order(line: TravellerLine) -> tuple[bool, int, int, tuple[str | int, ...]]:
    result = line.result
    score = result.outcome.score if result.outcome.status == "played" else None
    return score is None, -(score or 0), result.round, number_order(result.table)
