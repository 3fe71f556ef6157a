"""Teams matches as plain data. Each view shows what its `scorer` has been given, so an audience can have its own."""

from typing import Any

from topboard.errors import InputError
from topboard.scoring.scorer import Scorer
from topboard.scoring.teams.scorer import TeamsScorer
from topboard.tournament.state import Tournament


def teams_scorer(scorer: Scorer) -> TeamsScorer:
    inner = getattr(scorer, "inner", scorer)  # tie-breaks wrap it
    if not isinstance(inner, TeamsScorer):
        raise InputError("This is not a teams event.")
    return inner


def round_matches(state: Tournament, scorer: Scorer, number: int) -> dict[str, Any]:
    """The matches and byes of a round, with their running scores."""
    teams = teams_scorer(scorer)
    converted = state.rules.method != "board_a_match" and state.rules.matches.scale != "imps"
    return {"round": number, "victory_points": converted, "matches": teams.cards(teams.labels(number))}


def match_card(state: Tournament, scorer: Scorer, match: str) -> dict[str, Any]:
    """One match in full: boards, segments, line-ups, and how its points came about."""
    teams = teams_scorer(scorer)
    if match not in state.fixtures:
        raise InputError(f"There is no match {match[:64]}.")
    seats = ((s.round, s.table_id, s.segment, team) for s in state.fixtures[match].sittings for team in s.entrants)
    line_ups = [
        {
            "round": line_up.round,
            "table": line_up.table,
            "segment": line_up.segment,
            "team": line_up.team,
            "players": line_up.players,
        }
        for seat in seats
        if (line_up := state.match_book.line_ups.get(seat))
    ]
    return {**teams.cards([match], boards=True)[0], "line_ups": line_ups}


def cross_table(state: Tournament, scorer: Scorer) -> dict[str, Any]:
    """A row for each team in order of rank, with each of its matches as that team sees it."""
    teams = teams_scorer(scorer)
    met: dict[str, list[dict[str, Any]]] = {team: [] for team in state.entrants}
    for card in teams.cards(teams.labels()):
        for side, (team, other) in enumerate(((card["home"], card["away"]), (card["away"], card["home"]))):
            if team is not None:
                met[team].append(
                    {
                        "match": card["match"],
                        "round": card["rounds"][-1],
                        "opponent": other,
                        "imps": card["imps"][:: -1 if side else 1] if other and card["points"] else None,
                        "points": card["points"] and card["points"][side],
                        "complete": card["complete"],
                    }
                )
    places = scorer.standings().places()
    return {
        "rows": [{"id": p.id, "field": p.field, "rank": p.rank, "score": p.score, "matches": met[p.id]} for p in places]
    }


def bracket(state: Tournament, scorer: Scorer) -> dict[str, Any]:
    """The knockout's stages. `after` names the matches that each match's teams came from."""
    teams, rules = teams_scorer(scorer), state.rules.matches
    stages: dict[int, list[dict[str, Any]]] = {}
    latest: dict[str, str] = {}
    for card in teams.cards(teams.labels() if rules.knockout else ()):
        if card["rounds"][0] >= rules.knockout_from:
            sides = [team for team in (card["home"], card["away"]) if team]
            stages.setdefault(card["rounds"][0], []).append({**card, "after": [latest.get(team) for team in sides]})
            latest.update(dict.fromkeys(sides, card["match"]))
    return {"stages": [{"round": number, "matches": matches} for number, matches in stages.items()]}
