"""A knockout's bracket, read from its plan, its seating and its results."""

from collections import Counter
from collections.abc import Iterator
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


@dataclass(frozen=True, slots=True)
class Conflict:
    """After a correction, a team is seated in `round` although it has not won its match of the round before."""

    match: str
    round: int
    team: str

    @property
    def message(self) -> str:
        return f"{self.team} plays in round {self.round}, but has not won its match of the round before."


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
        # A team that was recorded at a wrong table could win two matches, and go on to meet itself.
        wins = Counter(tie.winner for tie in rounds[number] if tie.winner)
        rounds[number] = [
            BracketMatch(t.match, t.home, t.away) if wins[t.winner or ""] > 1 else t for t in rounds[number]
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
    winner = _let_through(state, label, first.round) or result.winner
    return BracketMatch(label, home, away, decided=winner is not None, winner=winner, imps=imps)


def _let_through(state: Tournament, label: str, round_number: int) -> str | None:
    """A team that has gone on to the next round, and whose place there the director has upheld."""
    named = state.fixtures[label].ruling(state.match_book).winner
    following = state.seating.rounds.get(round_number + 1)
    return named if following and any(named in sitting.entrants for sitting in following.sittings) else None


def tied_matches(state: Tournament) -> list[BracketMatch]:
    """Those of the round in play."""
    rounds = bracket(state, state.knockout, state.scorer) if state.knockout else {}
    return [tie for tie in rounds.get(state.seating.last_round, ()) if tie.tied]


def conflicts(state: Tournament) -> Iterator[Conflict]:
    rounds = bracket(state, state.knockout, state.scorer) if state.knockout else {}
    for number, matches in rounds.items():
        following = state.seating.rounds.get(number + 1)
        there = {team for sitting in following.sittings for team in sitting.entrants} if following else set()
        for tie in matches:
            went_on = there.intersection((tie.home, tie.away))
            if went_on and tie.winner not in there:
                yield Conflict(tie.match, number + 1, min(went_on))
