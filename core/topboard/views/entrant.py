"""What a player's phone shows first: the place, and where to sit."""

from collections import Counter
from typing import NotRequired

from typing_extensions import TypedDict

from topboard.errors import RefusalError
from topboard.model.entrant import Entrant
from topboard.scoring.standings import Place
from topboard.tournament.state import Tournament
from topboard.views.indexes import Indexes
from topboard.views.names import Names, names_of
from topboard.views.policy import Audience
from topboard.views.ranking import ROWS, master_points_of, row_of, shared_standings
from topboard.views.seating import SeatedTable, sitting_view


class RankAfterRound(TypedDict):
    round: int
    rank: int


class RoundSeats(TypedDict):
    round: int
    sittings: list[SeatedTable]


class EntrantSummary(TypedDict):
    id: str
    place: Place | None
    history: list[RankAfterRound]
    seats: list[RoundSeats]
    names: Names
    of: NotRequired[int]  # how many are in the same ranking list
    page: NotRequired[int]  # of the ranking
    master_points: NotRequired[float]  # for each player, if the event is final and the entrant won any


def entrant_summary(audience: Audience, entrant: str) -> EntrantSummary:
    state, indexes, feed = audience.state, audience.indexes, audience.feed
    ranked, seats = known_entrant(state, entrant).ranked, _seats(indexes, entrant)
    met = (each for seat in seats for sitting in seat["sittings"] for each in (*sitting["ns"], *sitting["ew"]))
    names = names_of(state, (entrant, *met))
    summary: EntrantSummary = {"id": entrant, "place": None, "history": [], "seats": seats, "names": names}
    if feed.hidden or not ranked:
        return summary
    row, standings = row_of(audience, entrant), shared_standings(audience)
    (place,) = standings.places(row, row + 1)
    sizes = indexes.per_epoch("sizes", lambda: Counter(each.field for each in state.entrants.values() if each.ranked))
    latest = feed.latest_round()
    rounds = [number for number in state.seating.rounds if number <= latest]
    for number in rounds[:-1]:
        summary["history"].append({"round": number, "rank": int(feed.ranks_after(number)[standings.order[row]])})
    if rounds:
        summary["history"].append({"round": rounds[-1], "rank": place.rank})
    if state.final and (points := _master_points(audience).get(entrant)):
        summary["master_points"] = points
    return {**summary, "place": place, "of": sizes[place.field], "page": row // ROWS + 1}


def known_entrant(state: Tournament, entrant: str) -> Entrant:
    if entrant not in state.entrants:
        raise no_entrant(entrant)
    return state.entrants[entrant]


def no_entrant(entrant: str) -> RefusalError:
    return RefusalError("not_found", f"There is no entrant {entrant[:64]}.")


def _master_points(audience: Audience) -> dict[str, float]:
    return audience.indexes.per_revision(
        (audience.feed, "master points"), lambda: master_points_of(audience.state, shared_standings(audience).places())
    )


def _seats(indexes: Indexes, entrant: str) -> list[RoundSeats]:
    """The round that the entrant is playing, unless it is done with that, and the one after."""
    seating = indexes.state.seating
    current = indexes.state.round_in_play
    seats: list[RoundSeats] = []
    for seated in (each for number, each in seating.rounds.items() if number >= current):
        own = indexes.whereabouts.sittings_of(seated.number, entrant)
        done = any(s.slots for s in own) and seated.missing.isdisjoint(slot for s in own for slot in s.slots)
        if own and not done:
            seats.append({"round": seated.number, "sittings": [sitting_view(sitting) for sitting in own]})
        if len(seats) == 2:
            break
    return seats
