"""From one stage to the next: who goes through, and what each takes along."""

from dataclasses import replace

from typing_extensions import TypedDict

from topboard.errors import InputError, RefusalError
from topboard.model.entrant import Entrant, in_number_order
from topboard.model.rules import Rules
from topboard.scoring.pairs import PairsScorer
from topboard.scoring.precision import tidied
from topboard.scoring.tiebreaks.scorer import without_tiebreaks
from topboard.views.policy import Audience


class CarryOver(TypedDict):
    id: str
    carry_over: float
    carry_over_boards: float
    carry_over_percent: float | None


class CarryOvers(TypedDict):
    entrants: list[CarryOver]


def carry_overs(audience: Audience, percent: int | None = None, tables: int = 0) -> CarryOvers:
    rules = audience.state.rules
    if percent is None or percent > 100:
        raise InputError("Give `percent`, from 0 to 100: how much of this stage is carried over.")
    if rules.totals_per_board or rules.matches.knockout:
        raise InputError("Only totals are carried over, not IMPs per board or the round of a knockout.")
    feed, share, factor = audience.open_feed(), percent / 100, 1.0
    places = feed.standings().places()
    scorer = without_tiebreaks(feed.scorer)
    if isinstance(scorer, PairsScorer) and (rules.method, rules.cross_imp_divisor) == ("cross_imps", "none"):
        if tables < 2:
            raise InputError("Give `tables`, at least 2: undivided cross-IMPs grow with the tables in the final.")
        factor = (tables - 1) / (scorer.ledger.common_top or 1)
    by_percent = isinstance(scorer, PairsScorer) and rules.method == "matchpoints"
    rows: list[CarryOver] = [
        {
            "id": place.id,
            "carry_over": 0.0 if by_percent else share * factor * place.score,
            "carry_over_boards": share * place.boards,
            "carry_over_percent": place.percent if by_percent else None,
        }
        for place in places
    ]
    return {"entrants": tidied(rows)}


def qualifiers(audience: Audience, final: Rules, places: int | None = None, percent: int = 0) -> list[Entrant]:
    """Those within `places` of their ranking list, all who share the last of them included, as entrants of a final."""
    state = audience.state
    through = {
        place.id for place in audience.open_feed().standings().places() if places is None or place.rank <= places
    }
    entrants = [afresh(each) for each in in_number_order(state.entrants.values()) if each.id in through]
    if not percent:
        return entrants
    if _scale(state.rules) != _scale(final):
        raise RefusalError("other_scale", "The two events are not scored on the same scale, so nothing carries over.")
    tables = max(2, len(entrants) // (4 if state.form == "individual" else 2))
    carried = {row["id"]: row for row in carry_overs(audience, percent, tables)["entrants"]}
    return [replace(each, **carried[each.id]) for each in entrants]


def afresh(entrant: Entrant) -> Entrant:
    """Without what belongs to one event."""
    return replace(entrant, field=None, carry_over=0.0, carry_over_boards=0.0, carry_over_percent=None)


def _scale(rules: Rules) -> object:
    """A carry-over is right only between events for which this is equal. Matchpoints are carried as a percentage."""
    matches = rules.matches
    unit = {"cross_imps": rules.cross_imp_divisor, "board_a_match": matches.board_win}.get(rules.method)
    return rules.method, unit, rules.totals_per_board, (rules.method == "imps" or matches.pairs_by_vp) and matches.scale
