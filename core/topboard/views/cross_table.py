"""Who has met whom in a teams event, and with what result."""

from typing_extensions import TypedDict

from topboard.scoring.scorer import Scorer
from topboard.tournament.state import Tournament
from topboard.views.matches import teams_scorer
from topboard.views.policy import Audience


class CrossTableMatch(TypedDict):
    """As the row's own team sees it."""

    match: str
    round: int
    opponent: str | None
    imps: list[float] | None
    points: float | None
    complete: bool


class CrossTableRow(TypedDict):
    id: str
    field: str | None
    rank: int
    score: float
    matches: list[CrossTableMatch]


class CrossTable(TypedDict):
    rows: list[CrossTableRow]  # in order of rank


def cross_table(audience: Audience) -> CrossTable:
    feed = audience.open_feed()
    return audience.indexes.per_revision((feed, "cross table"), lambda: _cross_table(audience.state, feed.scorer))


def _cross_table(state: Tournament, scorer: Scorer) -> CrossTable:
    teams = teams_scorer(scorer)
    met: dict[str, list[CrossTableMatch]] = {team: [] for team in state.entrants}
    for card in teams.summaries(teams.labels()):
        for side, (team, other) in enumerate(((card["home"], card["away"]), (card["away"], card["home"]))):
            if team is not None:
                met[team].append(
                    {
                        "match": card["match"],
                        "round": card["rounds"][-1],
                        "opponent": other,
                        "imps": card["imps"][:: -1 if side else 1] if other and card["points"] else None,
                        "points": card["points"][side] if card["points"] else None,
                        "complete": card["complete"],
                    }
                )
    places = scorer.standings().places()
    return {
        "rows": [{"id": p.id, "field": p.field, "rank": p.rank, "score": p.score, "matches": met[p.id]} for p in places]
    }
