"""Teams matches, one by one and round by round."""

from dataclasses import replace
from typing import Literal

from typing_extensions import TypedDict

from topboard.errors import InputError
from topboard.model.match import LineUp, MatchTotal
from topboard.scoring.accounts import MatchAccount, MatchSummary, MatchWorkings, SwingAccount
from topboard.scoring.scorer import Scorer
from topboard.scoring.teams.scorer import TeamsScorer
from topboard.scoring.tiebreaks.scorer import without_tiebreaks
from topboard.tournament.state import Tournament
from topboard.views.policy import Audience


class MatchesPage(TypedDict):
    round: int
    victory_points: bool
    matches: list[MatchSummary]


class HiddenSwing(TypedDict):
    board: int
    session: int
    segment: int | None
    hidden: Literal[True]


class MatchView(MatchWorkings):
    boards: list[SwingAccount | HiddenSwing]


class MatchCard(MatchView):
    line_ups: list[LineUp]


class DirectorsMatchCard(MatchCard):
    total_versions: list[MatchTotal]
    ruling_version: str | None


def teams_scorer(scorer: Scorer) -> TeamsScorer:
    inner = without_tiebreaks(scorer)
    if not isinstance(inner, TeamsScorer):
        raise InputError("This is not a teams event.")
    return inner


def shows_victory_points(state: Tournament) -> bool:
    return state.rules.method != "board_a_match" and state.rules.matches.scale != "imps"


def matches_page(state: Tournament, scorer: Scorer, number: int) -> MatchesPage:
    """The matches and byes of a round, with their running scores."""
    teams = teams_scorer(scorer)
    return {
        "round": number,
        "victory_points": shows_victory_points(state),
        "matches": teams.summaries(teams.labels(number)),
    }


def round_matches(audience: Audience, round: int | None = None) -> MatchesPage:
    return matches_page(audience.state, audience.feed.scorer, round or audience.state.round_in_play)


def match_card(audience: Audience, match: str) -> MatchCard | DirectorsMatchCard:
    """One match in full: boards, segments, line-ups, and how its points came about."""
    state, book = audience.state, audience.state.match_book
    # A director who enters totals and rulings must see them, whatever the ranking counts.
    sees_all = audience.is_director and state.reveal.playing_director is None
    teams = teams_scorer(state.scorer if sees_all else audience.feed.scorer)
    if match not in state.fixtures:
        raise InputError(f"There is no match {match[:64]}.")
    fixture = state.fixtures[match]
    seats = ((s.round, s.table_id, s.segment, team) for s in fixture.sittings for team in s.entrants)
    line_ups = [book.line_ups[seat] for seat in seats if seat in book.line_ups]
    card: MatchCard = {**match_view(audience, teams.account(match)), "line_ups": line_ups}
    if not audience.is_director:
        return card
    versions = [*book.replaced.get(match, ()), *book.totals.get(match, {}).values()]
    return DirectorsMatchCard({**card, "total_versions": versions, "ruling_version": fixture.ruling_version(book)})


def match_view(audience: Audience, match: MatchAccount) -> MatchView:
    own = match["match"] if audience.state.fixtures[match["match"]].sittings[0].redealt else ""
    return {
        **match,
        "ruling": match["ruling"] if audience.sees_reasons else replace(match["ruling"], reason=""),
        "boards": [b if audience.sees_board(b["session"], b["board"], own) else _hidden(b) for b in match["boards"]],
    }


def _hidden(swing: SwingAccount) -> HiddenSwing:
    """What is kept is listed, so that a field added later is hidden too."""
    return {"board": swing["board"], "session": swing["session"], "segment": swing["segment"], "hidden": True}
