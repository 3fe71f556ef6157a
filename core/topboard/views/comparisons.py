"""Teams: the comparison sheet. Two teams get theirs as soon as both rooms have finished a segment."""

from collections.abc import Collection, Iterator

from typing_extensions import TypedDict

from topboard.model.sitting import Sitting, Slot
from topboard.scoring.accounts import MatchAccount, SwingAccount
from topboard.scoring.teams.fixtures import Fixture
from topboard.tournament.state import Tournament
from topboard.views.entrant import known_entrant
from topboard.views.indexes import Indexes
from topboard.views.indexes.progress import is_played
from topboard.views.matches import HiddenSwing, match_view, shows_victory_points, teams_scorer
from topboard.views.names import Names, names_of
from topboard.views.policy import Audience, gives_own_boards, is_tables_round


class Comparison(TypedDict):
    """Each pair of figures has the home team's first."""

    match: str
    home: str
    away: str | None
    rounds: list[int]
    boards: list[SwingAccount | HiddenSwing]
    imps: list[float] | None  # of the boards that are compared, with any carry-over; None before the first
    points: list[float] | None  # once the match is over
    complete: bool


class Comparisons(TypedDict):
    victory_points: bool
    matches: list[Comparison]
    names: Names


def comparisons(audience: Audience, entrant: str) -> Comparisons:
    """A team's matches. With its private link, or at its table, they do not wait for the rest of the room."""
    state, indexes = audience.state, audience.indexes
    known_entrant(state, entrant)
    public, live = teams_scorer(audience.feed.scorer), teams_scorer(state.scorer)
    at_table = table_comparison(indexes, audience.who.table) if audience.who.role == "table" else None
    matches = []
    for fixture in (each for each in state.fixtures.values() if entrant in each.teams):
        if at_table and at_table[0] is fixture:
            segments = at_table[1]
        else:
            segments = compared(indexes, fixture, [entrant]) if audience.own == entrant else set()
        if segments:
            matches.append(_own(live.account(fixture.label), fixture, segments, state))
        elif (account := public.account(fixture.label))["points"] or any(map(state.results.get, fixture.deals)):
            matches.append(_open(audience, account))
    met = (team for match in matches for team in (match["home"], match["away"]))
    return {"victory_points": shows_victory_points(state), "matches": matches, "names": names_of(state, met)}


def table_comparison(indexes: Indexes, table: str) -> tuple[Fixture, set[int]] | None:
    """The match that the table has played last, and the segments of it that may be compared there."""
    state, number = indexes.state, indexes.state.tables.latest_round.get(table, 0)
    if state.form != "teams" or not gives_own_boards(state) or not is_tables_round(state, table, number):
        return None
    here = list(_sittings_from(state, table, number))
    entered = state.tables.entered[table]
    at = max((at for at, sitting in enumerate(here) if not entered.isdisjoint(sitting.slots)), default=None)
    fixture = None if at is None else state.fixture_at(here[at].slots[0])
    if at is None or fixture is None:
        return None
    present = here[at : at + 1 + indexes.whereabouts.is_over(here[at])]  # the next may have sat down
    segments = compared(indexes, fixture, [team for sitting in present for team in sitting.entrants])
    return (fixture, segments) if fixture.segments[fixture.deals[here[at].slots[0]]] in segments else None


def compared(indexes: Indexes, fixture: Fixture, readers: Collection[str]) -> set[int]:
    """The segments that both rooms have finished, and that hold no board which one of these teams is still to play."""
    state, awaited = indexes.state, indexes.progress.awaited
    segments, redealt = set(fixture.segments.values()), fixture.sittings[0].redealt
    for slot, deal in fixture.deals.items():
        if fixture.segments[deal] in segments and not _is_in(state, slot):
            segments.discard(fixture.segments[deal])
    for deal, segment in fixture.segments.items():
        others = awaited.get((deal.session, deal.board), ()) if segment in segments and not redealt else ()
        to_play = (state.seating.sitting_for(slot) for slot in others if slot not in fixture.deals)
        if any(team in readers for sitting in to_play if sitting for team in sitting.entrants):
            segments.discard(segment)
    return segments


def _is_in(state: Tournament, slot: Slot) -> bool:
    """A skipped board is over for the table, whatever the director then awards."""
    result = state.results.get(slot)
    return slot in state.seating.excused or is_played(result) or bool(result and result.outcome.status == "skipped")


def _sittings_from(state: Tournament, table: str, first: int) -> Iterator[Sitting]:
    for number, seated in state.seating.rounds.items():
        if number >= first:
            yield from sorted(seated.tables.get(table, ()), key=lambda sitting: sitting.segment)


def _own(account: MatchAccount, fixture: Fixture, segments: set[int], state: Tournament) -> Comparison:
    boards = [board for board in account["boards"] if board["segment"] in segments]
    if segments == set(fixture.segments.values()):
        return _sheet(account, [*boards], account["imps"])
    counted = [each["imps"] for each in account["segments"] if each["segment"] in segments and each["imps"]]
    carried = fixture.ruling(state.match_book).carry_over
    imps = [carried.get(team, 0) + sum(each[side] for each in counted) for side, team in enumerate(fixture.teams)]
    return {**_sheet(account, [*boards], imps), "points": None, "complete": False}


def _open(audience: Audience, account: MatchAccount) -> Comparison:
    return _sheet(account, match_view(audience, account)["boards"], account["imps"] if account["points"] else None)


def _sheet(account: MatchAccount, boards: list[SwingAccount | HiddenSwing], imps: list[float] | None) -> Comparison:
    return {
        "match": account["match"],
        "home": account["home"],
        "away": account["away"],
        "rounds": account["rounds"],
        "boards": boards,
        "imps": imps,
        "points": account["points"] if account["complete"] else None,
        "complete": account["complete"],
    }
