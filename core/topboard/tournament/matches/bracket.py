"""A knockout's bracket, read from its plan, its seating and its results."""

from dataclasses import dataclass

from topboard.draws.knockout import KnockoutPlan, Tie, first_ties, tie_label
from topboard.model.sitting import Sitting
from topboard.scoring.match_result import MatchResult
from topboard.scoring.scorer import Scorer
from topboard.tournament.state import Tournament


@dataclass(frozen=True, slots=True)
class BracketMatch:
    match: str
    home: str | None
    away: str | None
    decided: bool = False
    winner: str | None = None  # None in a decided match if both teams have left
    imps: tuple[float, float] | None = None  # once every board is in

    @property
    def tied(self) -> bool:
        return self.imps is not None and not self.decided


def bracket(state: Tournament, plan: KnockoutPlan, scorer: Scorer) -> dict[int, list[BracketMatch]]:
    """Every round to the final. A round that is seated shows who sits there, whoever should."""
    scored = {result.match: result for result in scorer.matches()}
    rounds: dict[int, list[BracketMatch]] = {}
    ties = first_ties(plan.seeds)
    for number in plan.rounds:
        seated = state.seating.rounds.get(number)
        firsts: dict[str, Sitting] = {}
        for sitting in seated.sittings if seated else ():
            firsts.setdefault(sitting.match, sitting)
        labels = [tie_label(number, position) for position in range(len(ties))]
        rounds[number] = [
            _played(state, label, firsts.get(label), scored.get(label)) if seated else BracketMatch(label, *tie)
            for label, tie in zip(labels, ties, strict=True)
        ]
        ties = ties_after(rounds[number])
    return rounds


def ties_after(matches: list[BracketMatch]) -> list[Tie]:
    return [(upper.winner, lower.winner) for upper, lower in zip(matches[::2], matches[1::2], strict=False)]


def _played(state: Tournament, label: str, first: Sitting | None, result: MatchResult | None) -> BracketMatch:
    if first is None:
        return BracketMatch(label, None, None, decided=True)
    if first.sit_out:
        return BracketMatch(label, first.entrants[0], None, decided=True, winner=first.entrants[0])
    home, away = first.ns[0], first.ew[0]
    staying = [team for team in (home, away) if not state.attendance.absence(team, first.round)]
    if len(staying) < 2:  # conceded
        return BracketMatch(label, home, away, decided=True, winner=next(iter(staying), None))
    if result is None or not result.complete:
        return BracketMatch(label, home, away)
    imps = result.home_imps, result.away_imps
    return BracketMatch(label, home, away, decided=result.winner is not None, winner=result.winner, imps=imps)
