"""The arithmetic of an entrant's place, with all that the viewer may not know taken out."""

from dataclasses import replace
from typing import Literal, NotRequired

import numpy as np
from typing_extensions import TypedDict

from topboard.model.adjustment import Adjustment
from topboard.scoring.accounts import (
    Account,
    AdjustmentAccount,
    BoardAccount,
    BoardSeat,
    PairsAccount,
    PairsMatchAccount,
    TiebreakAccount,
    TotalAccount,
)
from topboard.scoring.methods import method_for
from topboard.scoring.standings import Place, Standings
from topboard.views.entrant import known_entrant
from topboard.views.matches import MatchView, match_view
from topboard.views.names import Names, names_of
from topboard.views.policy import Audience
from topboard.views.ranking import row_of, shared_standings


class HiddenBoard(BoardSeat):
    hidden: Literal[True]


class PlayExplanation(TypedDict):
    method: str
    boards: list[BoardAccount | HiddenBoard]
    adjustments: list[AdjustmentAccount]
    total: TotalAccount


class _Placing(TypedDict):
    id: str
    names: Names
    team: str
    handicap: float
    above: Place | None
    place: Place | None
    below: Place | None
    lists: dict[str, Place]
    tiebreaks: NotRequired[list[TiebreakAccount]]


class _ByMatches(_Placing):
    method: str
    ranked_by: Literal["points", "round_reached"]
    carry_over: float
    adjustments: list[Adjustment]
    score: float


class PairsExplanation(_Placing, PlayExplanation):
    """For pairs or individuals who are ranked on their boards."""


class TeamsExplanation(_ByMatches):
    matches: list[MatchView]
    match_points: float


class VictoryPointExplanation(_ByMatches):
    play: PlayExplanation
    matches: list[PairsMatchAccount]


Explanation = PairsExplanation | TeamsExplanation | VictoryPointExplanation


def explanation(audience: Audience, entrant: str, round: int | None = None) -> Explanation:
    rules = audience.state.rules
    known_entrant(audience.state, entrant)
    feed = audience.open_feed()
    through = feed.limited(round)
    account = feed.scorer.explain(entrant, through)
    placing = _placing(audience, entrant, through, account)
    if "boards" in account:
        if rules.method == "matchpoints":
            total = account["total"]
            total["average"] = method_for(rules).average * total["played_for"]
            total["most"] = total["average"] + total["played_for"] / 2
        return PairsExplanation({**placing, **_play(audience, account)})
    by_matches: _ByMatches = {
        **placing,
        "method": account["method"],
        "ranked_by": account["ranked_by"],
        "carry_over": account["carry_over"],
        "adjustments": [each if audience.sees_reasons else replace(each, reason="") for each in account["adjustments"]],
        "score": account["score"],
    }
    if "play" in account:
        return VictoryPointExplanation(
            {**by_matches, "play": _play(audience, account["play"]), "matches": account["matches"]}
        )
    matches = [match_view(audience, match) for match in account["matches"]]
    return TeamsExplanation({**by_matches, "matches": matches, "match_points": account["match_points"]})


def _play(audience: Audience, account: PairsAccount) -> PlayExplanation:
    return {
        "method": account["method"],
        "boards": [
            row if audience.sees_board(row["session"], row["board"]) else _hidden(row) for row in account["boards"]
        ],
        "adjustments": [each if audience.sees_reasons else {**each, "reason": ""} for each in account["adjustments"]],
        "total": account["total"],
    }


def _hidden(row: BoardSeat) -> HiddenBoard:
    """What is kept is listed, so that a field added later is hidden too."""
    return {
        "session": row["session"],
        "round": row["round"],
        "table": row["table"],
        "board": row["board"],
        "direction": row["direction"],
        "partner": row["partner"],
        "opponents": row["opponents"],
        "hidden": True,
    }


def _placing(audience: Audience, entrant: str, through: int | None, account: Account) -> _Placing:
    own, overall = audience.state.entrants[entrant], shared_standings(audience, through)
    around: list[Place | None] = [None] * 3  # the place above, its own, and the one below
    if own.ranked:
        row = row_of(audience, entrant, through)
        for at, place in enumerate(overall.places(max(0, row - 1), row + 2), start=int(row == 0)):
            around[at] = place if place.field == own.field else None
    lists = audience.indexes.lists.all_pushed(audience.feed.scorer, overall, through)
    places = {name: _place(each, entrant) for name, each in lists.items()}
    met: list[str | None] = [entrant, *(place.id for place in around if place)]
    if "matches" in account:
        met += [team for match in account["matches"] for team in (match["home"], match["away"])]
    for trial in account.get("tiebreaks", ()):
        met += [each["id"] for each in (*trial["behind"], *trial["level_with"], *trial["ahead_of"])]
    placing: _Placing = {
        "id": entrant,
        "names": names_of(audience.state, met),
        "team": own.team,
        "handicap": own.handicap,
        "above": around[0],
        "place": around[1],
        "below": around[2],
        "lists": {name: place for name, place in places.items() if place},
    }
    if "tiebreaks" in account:
        placing["tiebreaks"] = account["tiebreaks"]
    return placing


def _place(standings: Standings, entrant_id: str) -> Place | None:
    column = next(column for column, entrant in enumerate(standings.entrants) if entrant.id == entrant_id)
    rows = np.flatnonzero(standings.order == column).tolist()
    return standings.places(rows[0], rows[0] + 1)[0] if rows else None
