"""The pairs of a teams event, ranked by Butler across all its tables."""

from collections.abc import Iterable
from dataclasses import replace

from typing_extensions import TypedDict

from topboard.errors import InputError
from topboard.model.entrant import Entrant
from topboard.model.match_rules import MatchRules
from topboard.model.result import Result
from topboard.scoring.methods import method_for
from topboard.scoring.pairs import PairsScorer
from topboard.scoring.scorer import Sheet
from topboard.tournament.state import Tournament
from topboard.views.names import Named
from topboard.views.policy import Audience

_APART = 16_000  # above every board's number


class ButlerPair(Named):
    id: str
    rank: int
    shared: bool
    imps: float
    boards: int
    imps_per_board: float


class ButlerRanking(TypedDict):
    pairs: list[ButlerPair]


def butler_ranking(audience: Audience, round: int | None = None) -> ButlerRanking:
    last = audience.open_feed().limited(round)
    counted = (result for result in audience.state.entered() if last is None or result.round <= last)
    return {"pairs": pairs_butler(audience.state, filter(audience.sees_board_of, counted))}


def pairs_butler(state: Tournament, results: Iterable[Result]) -> list[ButlerPair]:
    """In order of IMPs a board. Without a line-up, a team's pair is known only by its direction."""
    if state.form != "teams":
        raise InputError("This is not a teams event.")
    pairs: dict[str, Entrant] = {}
    played = [
        replace(result, ns=(_pair(state, result, "NS", pairs),), ew=(_pair(state, result, "EW", pairs),))
        for result in results
        if result.outcome.status == "played"
    ]
    # A redealt board is compared within its match alone, under a number with the same vulnerability.
    offsets = {label: _APART * n for n, label in enumerate(("", *state.fixtures))}
    played = [replace(result, board=result.board + offsets[state.redealt_for(result.slot)]) for result in played]
    rules = replace(state.rules, method="butler", factor_totals=False, matches=MatchRules(), tiebreaks=())
    scorer = PairsScorer(Sheet(rules, pairs.values(), {}), method_for(rules))
    scorer.seat([])
    for result in played:
        scorer.replace(None, result)
    return [
        {
            "id": place.id,
            "team": pairs[place.id].team,
            "names": pairs[place.id].names,
            "rank": place.rank,
            "shared": place.shared,
            "imps": place.score,
            "boards": place.boards,
            "imps_per_board": round(place.score / place.boards, 6) if place.boards else 0.0,
        }
        for place in scorer.standings().places()
    ]


def _pair(state: Tournament, result: Result, direction: str, pairs: dict[str, Entrant]) -> str:
    team = state.entrants[(result.ns if direction == "NS" else result.ew)[0]]
    sitting = state.seating.sitting_for(result.slot)
    line_up = state.match_book.line_ups.get((result.round, result.table, sitting.segment if sitting else 1, team.id))
    places = sorted(line_up.players) if line_up else []
    name = f"{team.id}/{'+'.join(map(str, places)) or direction}"
    if name not in pairs:
        players = tuple(team.players[place - 1] for place in places if place <= len(team.players))
        pairs[name] = Entrant(id=name, team=team.id, players=players)
    return name
