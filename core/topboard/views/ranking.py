"""Rankings: whole, or fifty rows to a page. A page's rows are bare lists and names travel apart, to keep it small."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import fields

import numpy as np
from typing_extensions import TypedDict

from topboard.errors import InputError
from topboard.model.entrant import Entrant
from topboard.model.publication import master_points
from topboard.scoring.master_points.scales import SCALES
from topboard.scoring.standings import Place, PlaceRow, Standings
from topboard.tournament.state import Tournament
from topboard.views.indexes import Indexes
from topboard.views.indexes.feed import Feed
from topboard.views.indexes.lists import session_of
from topboard.views.names import Named, Names, names_of, substitutes_of
from topboard.views.policy import Audience
from topboard.views.scale_awards import scale_awards

ROWS = 50
COLUMNS = tuple(column.name for column in fields(Place))


class RankingPage(TypedDict):
    page: int
    pages: int
    final: bool
    columns: Sequence[str]
    rows: list[PlaceRow]


class PlacePage(TypedDict):
    """One entrant's row of the public ranking."""

    place: Place
    page: int  # of the ranking


class EarlierRanksPage(TypedDict):
    """The ranks after the round before, for the arrows on a projector."""

    round: int
    ranks: dict[str, dict[str, int]]  # by list, then by entrant


class ListsPage(TypedDict):
    lists: list[str]


class StandingsRow(Named):
    id: str
    field: str | None
    rank: int
    shared: bool
    score: float
    percent: float | None
    boards: int
    tiebreaks: dict[str, float]


class RankingRow(StandingsRow):
    handicap: float
    master_points: float | None  # for each player; only the main ranking has them, and only with a scale or a table
    substitutes: list[str]  # who played some of the rounds that the list counts


class WholeRanking(TypedDict):
    final: bool
    lists: list[str]
    standings: list[RankingRow]


class NamesOnPage(TypedDict):
    names: Names


HIDDEN_RANKING: RankingPage = {"page": 1, "pages": 1, "final": False, "columns": COLUMNS, "rows": []}


def page_count(standings: Standings) -> int:
    return max(1, -(-len(standings) // ROWS))


def ranking_page(standings: Standings, number: int, *, final: bool) -> RankingPage:
    return {
        "page": number,
        "pages": page_count(standings),
        "final": final,
        "columns": COLUMNS,
        "rows": standings.rows((number - 1) * ROWS, number * ROWS),
    }


def pushed_rankings(indexes: Indexes, feed: Feed, through_round: int | None = None) -> dict[str, Standings]:
    """By the names of their pages."""
    overall = feed.standings(through_round)
    lists = indexes.lists.all_pushed(feed.scorer, overall, through_round)
    return {"ranking": overall, **{f"lists/{name}": each for name, each in lists.items()}}


def earlier_ranks_page(indexes: Indexes, feed: Feed) -> EarlierRanksPage:
    before = max(0, feed.latest_round() - 1)
    earlier = pushed_rankings(indexes, feed, before) if before else {}
    ranks = {name: dict(zip(each.ids(), each.ranks.tolist(), strict=True)) for name, each in earlier.items()}
    return {"round": before, "ranks": ranks}


def entrants_in(state: Tournament, list_name: str) -> dict[str, Entrant]:
    """A session's lists name those who played that session."""
    session = session_of(list_name)
    if session is None:
        return state.entrants
    rounds = state.seating.sessions().get(session, [])
    return {who: each.in_rounds(session, rounds) for who, each in state.entrants.items()}


def standings_rows(state: Tournament, standings: Standings, list_name: str = "") -> list[StandingsRow]:
    entrants = entrants_in(state, list_name)
    return [
        {
            "id": place.id,
            "names": entrants[place.id].names,
            "team": entrants[place.id].team,
            "field": place.field,
            "rank": place.rank,
            "shared": place.shared,
            "score": place.score,
            "percent": place.percent,
            "boards": place.boards,
            "tiebreaks": place.tiebreaks,
        }
        for place in standings.places()
    ]


def whole_ranking(audience: Audience, round: int | None = None, list: str = "") -> WholeRanking:
    check_round_of(list, round)
    state, lists, feed = audience.state, audience.indexes.lists, audience.open_feed()
    ranking = feed.standings(round)
    if list:
        ranking = lists.standings(list, feed.scorer, ranking)
    entrants = entrants_in(state, list)
    awarded = (state.publication.award_scale or state.publication.awards) and not list and round is None
    awards = master_points_of(state, ranking.places()) if awarded else {}
    return {
        "final": state.final,
        "lists": lists.names,
        "standings": [
            {
                **row,
                "handicap": state.entrants[row["id"]].handicap,
                "master_points": awards.get(row["id"]),
                "substitutes": substitutes_of(entrants[row["id"]]),
            }
            for row in standings_rows(state, ranking, list)
        ],
    }


def check_round_of(list_name: str, round_number: int | None) -> None:
    if session_of(list_name) and round_number is not None:
        raise InputError("A session's list counts all of its rounds: leave out `round`.")


def master_points_of(state: Tournament, places: Sequence[Place]) -> dict[str, float]:
    """For each player of an entrant. Empty with no table or scale, or if the scale does not cover the event."""
    if state.publication.award_scale:
        return scale_awards(state, places).points
    awards = state.publication.awards
    sizes = Counter(place.field for place in places)
    level = Counter((place.field, place.rank) for place in places)
    return {
        place.id: master_points(awards, sizes[place.field], place.rank, level[place.field, place.rank])
        for place in (places if awards else ())
    }


def master_point_kind(state: Tournament) -> str:
    """Points of one kind may be added together: `ebu`, `abf-green`, `abf-red`, `acbl`, or `own` (the club's)."""
    name = state.publication.award_scale
    return SCALES[name].kind if name else "own"


def names_on_page(audience: Audience, page: int = 1, list: str = "") -> NamesOnPage:
    indexes, feed, last = audience.indexes, audience.feed, (page or 1) * ROWS
    if feed.hidden:
        return {"names": {}}
    ranking = overall = shared_standings(audience)
    if list:
        ranking = indexes.per_revision(
            (feed, "list", list), lambda: indexes.lists.standings(list, feed.scorer, overall)
        )
    return {"names": names_of(audience.state, (place.id for place in ranking.places(last - ROWS, last)))}


def shared_standings(audience: Audience, through_round: int | None = None) -> Standings:
    """Ranked once for all the phones that ask."""
    feed = audience.feed
    return audience.indexes.per_revision((feed, "standings", through_round), lambda: feed.standings(through_round))


def row_of(audience: Audience, entrant: str, through_round: int | None = None) -> int:
    """Where a ranked entrant stands in `shared_standings`, counted from 0."""
    standings = shared_standings(audience, through_round)
    columns = audience.indexes.per_epoch("columns", lambda: {each.id: n for n, each in enumerate(standings.entrants)})
    return int(np.flatnonzero(standings.order == columns[entrant])[0])
