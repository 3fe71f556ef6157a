"""A knockout's bracket. A match shows its IMPs only when every board is in and counts."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from topboard.draws.knockout import KnockoutPlan
from topboard.scoring.accounts import MatchSummary
from topboard.scoring.scorer import Scorer
from topboard.tournament.matches.bracket import BracketMatch, bracket
from topboard.tournament.state import Tournament
from topboard.views.matches import teams_scorer
from topboard.views.policy import Audience


class BracketRound(TypedDict):
    round: int
    matches: list[BracketMatch]


class BracketPage(TypedDict):
    seeds: Sequence[str]
    rounds: list[BracketRound]  # to the final, seated or not
    winner: str | None


class KnockoutMatch(MatchSummary):
    after: list[str | None]  # the matches that its teams came from


class KnockoutStage(TypedDict):
    round: int
    matches: list[KnockoutMatch]


class KnockoutStages(TypedDict):
    stages: list[KnockoutStage]


def bracket_page(state: Tournament, plan: KnockoutPlan, scorer: Scorer) -> BracketPage:
    rounds = bracket(state, plan, scorer)
    return {
        "seeds": plan.seeds,
        "rounds": [{"round": number, "matches": ties} for number, ties in rounds.items()],
        "winner": rounds[plan.rounds[-1]][0].winner,
    }


def knockout_stages(audience: Audience) -> KnockoutStages:
    feed = audience.open_feed()
    return audience.indexes.per_revision((feed, "stages"), lambda: _stages(audience.state, feed.scorer))


def _stages(state: Tournament, scorer: Scorer) -> KnockoutStages:
    teams, rules = teams_scorer(scorer), state.rules.matches
    stages: dict[int, list[KnockoutMatch]] = {}
    latest: dict[str, str] = {}
    for card in teams.summaries(teams.labels() if rules.knockout else ()):
        if card["rounds"][0] >= rules.knockout_from:
            sides = [team for team in (card["home"], card["away"]) if team]
            stages.setdefault(card["rounds"][0], []).append({**card, "after": [latest.get(team) for team in sides]})
            latest.update(dict.fromkeys(sides, card["match"]))
    return {"stages": [{"round": number, "matches": matches} for number, matches in stages.items()]}
