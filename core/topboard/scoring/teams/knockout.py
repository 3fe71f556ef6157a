"""Places in a knockout: by the round reached, and among those beaten in it by any play-off."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence

import numpy as np

from topboard.scoring.standings import Floats
from topboard.scoring.teams.match import MatchScore


def rounds_reached(scores: Sequence[MatchScore], column: Mapping[str, int]) -> tuple[Floats, Floats]:
    """Each team's round, the winner's being one past the final, and its merit. `scores` are in order of play."""
    stages = sorted({score.fixture.first_round for score in scores if score.fixture.away})
    reached, bonus = np.zeros((2, len(column)))
    play_offs: dict[str, int] = {}  # of each team that has been beaten
    went_on = _went_on_instead(scores)
    for score in scores:
        winner = went_on.get(score.fixture.label, score.winner)
        stage = max(1, bisect_right(stages, score.fixture.first_round))
        decided = winner is not None or len(score.ruling.defaulted) == 2
        for team in score.fixture.teams if score.fixture.away or decided else ():
            if team in play_offs:
                if score.fixture.away:
                    play_offs[team] += 1
                    bonus[column[team]] += (winner == team) / 2 ** (play_offs[team] + 1)
            elif decided and winner != team:
                play_offs[team], reached[column[team]], bonus[column[team]] = 0, stage, 0
            else:
                reached[column[team]], bonus[column[team]] = stage + decided, 0.5
    return reached, reached + bonus


def _went_on_instead(scores: Sequence[MatchScore]) -> dict[str, str]:
    """By match, a team that plays on in the winner's place, as after a late correction. What was played then counts."""
    following: dict[str, MatchScore] = {}
    after: dict[str, dict[str, MatchScore]] = {}  # by match, its teams' next ones
    for score in reversed(scores):
        after[score.fixture.label] = {team: following[team] for team in score.fixture.teams if team in following}
        following.update(dict.fromkeys(score.fixture.teams, score))
    play_offs = {
        then.fixture.label
        for score in scores
        if score.winner in after[score.fixture.label]
        for team, then in after[score.fixture.label].items()
        if team != score.winner
    }
    return {
        score.fixture.label: team
        for score in scores
        for team, then in after[score.fixture.label].items()
        if len(after[score.fixture.label]) == 1 and team != score.winner and then.fixture.label not in play_offs
    }
