"""Entrants' names, and finding an entrant by them. Member numbers are never among them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NotRequired

from typing_extensions import TypedDict

from topboard.model.entrant import Entrant, in_number_order
from topboard.model.names import searchable
from topboard.tournament.state import Tournament
from topboard.views.policy import Audience

_MOST_FOUND = 40


class Named(TypedDict):
    names: list[str]
    team: str


class NamedThroughout(Named):
    """With a substitute, the names are also given for each round and session in which they differ."""

    by_round: NotRequired[dict[str, list[str]]]
    by_session: NotRequired[dict[str, list[str]]]


class FoundEntrant(NamedThroughout):
    id: str


class FoundEntrants(TypedDict):
    entrants: list[FoundEntrant]
    more: int


Names = dict[str, NamedThroughout]  # by entrant


def names_of(state: Tournament, ids: Iterable[str | None]) -> Names:
    """Of those ids that are entrants'."""
    entrants = (state.entrants[who] for who in ids if who in state.entrants)
    return {each.id: _named(state, each) for each in entrants}


def among(names: Names, ids: Iterable[str]) -> Names:
    return {each: names[each] for each in ids if each in names}


def substitutes_of(entrant: Entrant) -> list[str]:
    return list(dict.fromkeys(each.player.shown for each in entrant.substitutes if each.player.name))


def _named(state: Tournament, entrant: Entrant) -> NamedThroughout:
    named: NamedThroughout = {"names": entrant.names, "team": entrant.team}
    if entrant.substitutes:
        sessions = state.seating.sessions().items()
        by_round = ((n, entrant.in_round(session, n).names) for session, rounds in sessions for n in rounds)
        by_session = ((session, entrant.in_rounds(session, rounds).names) for session, rounds in sessions)
        named["by_round"] = {str(n): names for n, names in by_round if names != entrant.names}
        named["by_session"] = {str(n): names for n, names in by_session if names != entrant.names}
    return named


def find_entrants(audience: Audience, find: str = "") -> FoundEntrants:
    return found_in(entrant_directory(audience), find, partial(names_of, audience.state))


def entrant_directory(audience: Audience) -> dict[str, str]:
    """What a search looks in, by entrant."""
    return audience.indexes.per_revision("directory", lambda: _directory(audience.state))


def found_in(directory: dict[str, str], find: str, names: Callable[[list[str]], Names]) -> FoundEntrants:
    text = find.strip()[:100]
    words = searchable(text).split()
    found = [each for each, called in directory.items() if all(word in called for word in words)]
    found.sort(key=lambda each: each != text)
    listed = names(found[:_MOST_FOUND])
    return {"entrants": [{"id": each, **named} for each, named in listed.items()], "more": len(found) - len(listed)}


def _directory(state: Tournament) -> dict[str, str]:
    entrants = in_number_order(state.entrants.values())
    return {
        each.id: searchable(" ".join((each.id, each.team, *each.names, *substitutes_of(each)))) for each in entrants
    }
