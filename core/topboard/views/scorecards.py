"""An entrant's boards, by sitting."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from topboard.bridge.board import Direction
from topboard.model.result import Outcome
from topboard.model.sitting import Slot
from topboard.scoring.pairs import PairsScorer
from topboard.scoring.pairs_by_vp import VictoryPointScorer
from topboard.scoring.scorer import Scorer
from topboard.scoring.tiebreaks.scorer import without_tiebreaks
from topboard.views.entrant import known_entrant
from topboard.views.matches import teams_scorer
from topboard.views.names import Names, names_of
from topboard.views.policy import Audience


class ScorecardBoard(TypedDict):
    """A board that is not open has no outcome. It has a value only if the viewer's ranking counts it."""

    session: int
    board: int
    outcome: Outcome | None
    value: float | None
    percent: float | None


class ScorecardSitting(TypedDict):
    round: int
    table: str
    direction: Direction
    partner: str | None
    against: Sequence[str]
    boards: list[ScorecardBoard]


class Scorecard(TypedDict):
    sittings: list[ScorecardSitting]
    names: Names


def scorecard(audience: Audience, entrant: str) -> Scorecard:
    known_entrant(audience.state, entrant)
    feed = audience.feed
    values = _values(without_tiebreaks(feed.scorer), entrant, feed.through)
    sittings: dict[object, ScorecardSitting] = {}
    for result in audience.indexes.entrant_results.of(entrant):
        direction: Direction = "NS" if entrant in result.ns else "EW"
        own, against = (result.ns, result.ew) if direction == "NS" else (result.ew, result.ns)
        partner = next((each for each in own if each != entrant), None)
        sitting: ScorecardSitting = {
            "round": result.round,
            "table": result.table,
            "direction": direction,
            "partner": partner,
            "against": against,
            "boards": [],
        }
        shown = audience.sees_result(result)
        value, percent = values.get(result.slot, (None, None)) if shown else (None, None)
        outcome = result.outcome if shown else None
        sittings.setdefault((result.round, result.table, direction, partner, against), sitting)["boards"].append(
            {"session": result.session, "board": result.board, "outcome": outcome, "value": value, "percent": percent}
        )
    met = (each for sitting in sittings.values() for each in (sitting["partner"], *sitting["against"]))
    return {"sittings": list(sittings.values()), "names": names_of(audience.state, (entrant, *met))}


def _values(scorer: Scorer, entrant: str, through: int | None) -> dict[Slot, tuple[float | None, float | None]]:
    """Each board's value and percentage."""
    if isinstance(scorer, PairsScorer | VictoryPointScorer):
        return (scorer if isinstance(scorer, PairsScorer) else scorer.pairs).board_values(entrant, through)
    return {
        Slot(at["round"], at["table"], board["board"]): (board["values"][entrant != match["home"]], None)
        for match in teams_scorer(scorer).explain(entrant, through)["matches"]
        for board in match["boards"]
        if board["values"]
        for at in board["results"]
    }
