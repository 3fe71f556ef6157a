"""From one stage to the next: who goes through, and what each takes along."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from typing_extensions import TypedDict

from topboard.errors import InputError, RefusalError
from topboard.model.entrant import Entrant, in_number_order
from topboard.model.qualifier import Qualifier
from topboard.model.record import MAX_ENTRANTS, MAX_ROUNDS
from topboard.model.rules import Rules
from topboard.scoring.carry_over import unit_of
from topboard.scoring.pairs import PairsScorer
from topboard.scoring.precision import tidied
from topboard.scoring.standings import Place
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
    ranking = audience.open_feed().standings().places()
    return _carrying(
        audience, final, {place.id for place in ranking if places is None or place.rank <= places}, percent
    )


def finalists(audience: Audience, final: Rules, wanted: Qualifier) -> Qualifier:
    """With the entrants that it gives now. All who are level at a cut play the higher final."""
    state = audience.state
    gone = state.attendance.absent(MAX_ROUNDS)
    playing = [place for place in audience.open_feed().standings().places() if place.id not in gone]
    last = wanted.last_place or MAX_ENTRANTS
    through = {who for who, position in _positions(playing).items() if wanted.first_place <= position <= last}
    return replace(wanted, entrants=tuple(_carrying(audience, final, through, wanted.percent)))


def _positions(places: Sequence[Place]) -> dict[str, int]:
    """In one order. Several ranking lists take turns, the better score first, so each sends as many on."""
    ranks: dict[str, int] = {}
    for _, listed in groupby(places, lambda place: place.field):
        first: dict[int, int] = {}  # counted again, without those who have gone
        ranks.update((place.id, first.setdefault(place.rank, at)) for at, place in enumerate(listed))
    best = {(p.field, ranks[p.id]): p.score if p.percent is None else p.percent for p in reversed(places)}
    merits = {place.id: (ranks[place.id], -best[place.field, ranks[place.id]]) for place in places}
    order = sorted(merits.values())
    return {who: bisect_left(order, merit) + 1 for who, merit in merits.items()}


def _carrying(audience: Audience, final: Rules, through: Collection[str], percent: int) -> list[Entrant]:
    state = audience.state
    entrants = [each.afresh() for each in in_number_order(state.entrants.values()) if each.id in through]
    if not percent:
        return entrants
    if _unit(state.rules) != _unit(final):
        raise RefusalError("other_scale", "The two events are not scored on the same scale, so nothing carries over.")
    tables = max(2, len(entrants) // (4 if state.form == "individual" else 2))
    carried = {row["id"]: row for row in carry_overs(audience, percent, tables)["entrants"]}
    return [replace(each, **carried[each.id]) for each in entrants]


def _unit(rules: Rules) -> object:
    """Matchpoints are carried as a percentage, which is the same on every scale."""
    return unit_of(replace(rules, matchpoint_scale="2/1/0")), rules.totals_per_board
