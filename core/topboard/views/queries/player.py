"""What a player's phone asks. Each answer brings the few names that it needs."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np

from topboard.errors import RefusalError
from topboard.log.protocol import Stamp
from topboard.model.record import number_order
from topboard.model.sitting import Sitting
from topboard.scoring.methods import method_for
from topboard.scoring.standings import Standings
from topboard.tournament.state import Tournament
from topboard.views import explanations
from topboard.views.feed import Feed
from topboard.views.feeds import feed_for, open_feed
from topboard.views.lists import lists_of
from topboard.views.pages.ranking import ROWS
from topboard.views.query import EVERYONE, Query, whole_number
from topboard.views.scorecards import censored, scorecard
from topboard.views.travellers import names_of

_MOST_FOUND = 40
_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "ł": "l", "đ": "d", "ð": "d"})


def find(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    text = params.get("find", "").strip()[:100]
    words = _folded(text).split()
    directory = feed_for(state, who.role).kept("directory", lambda: _directory(state))
    found = [each for each, called in directory.items() if all(word in called for word in words)]
    found.sort(key=lambda each: each != text)
    entrants = [{"id": each, **named} for each, named in names_of(state, found[:_MOST_FOUND]).items()]
    return {"entrants": entrants, "more": len(found) - len(entrants)}


def names(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    feed, last = feed_for(state, who.role), (whole_number(params, "page") or 1) * ROWS
    if feed.hidden:
        return {"names": {}}
    standings = overall = _standings(feed)
    if name := params.get("list"):
        standings = feed.kept(("list", name), lambda: lists_of(state).standings(name, feed.scorer, overall))
    return {"names": names_of(state, (place.id for place in standings.places(last - ROWS, last)))}


def summary(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    entrant, feed = _named(state, params), feed_for(state, who.role)
    seats = _seats(state, feed, entrant)
    met = (each for seat in seats for sitting in seat["sittings"] for each in (*sitting["ns"], *sitting["ew"]))
    answer = {"id": entrant, "place": None, "history": [], "seats": seats, "names": names_of(state, (entrant, *met))}
    if feed.hidden or not state.entrants[entrant].ranked:
        return answer
    standings, row = _standings(feed), _row(feed, entrant)
    (place,) = standings.places(row, row + 1)
    sizes = feed.kept("sizes", lambda: Counter(each.field for each in state.entrants.values() if each.ranked))
    rounds = [number for number in state.seating.rounds if number <= feed.latest_round()]
    history = [{"round": r, "rank": int(_standings(feed, r).ranks[_row(feed, entrant, r)])} for r in rounds[:-1]]
    history += [{"round": r, "rank": place.rank} for r in rounds[-1:]]
    return answer | {"place": asdict(place), "of": sizes[place.field], "page": row // ROWS + 1, "history": history}


def card(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    entrant = _named(state, params)
    sittings = scorecard(state, who, feed_for(state, who.role), entrant)
    met = (each for sitting in sittings for each in (sitting["partner"], *sitting["against"]) if each)
    return {"sittings": sittings, "names": names_of(state, (entrant, *met))}


def explanation(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    entrant, feed = _named(state, params), open_feed(state, who.role)
    through = feed.limited(whole_number(params, "round"))
    account = censored(state, who, explanations.scorecard(state, feed.scorer, entrant, through))
    if state.rules.method == "matchpoints" and (total := account.get("total")):
        total["average"] = method_for(state.rules).average * total["played_for"]
        total["most"] = total["average"] + total["played_for"] / 2
    around: dict[str, Any] = dict.fromkeys(("above", "place", "below"))
    if state.entrants[entrant].ranked:
        row, standings = _row(feed, entrant, through), _standings(feed, through)
        for at, place in enumerate(standings.places(max(0, row - 1), row + 2), start=int(row == 0)):
            if place.field == state.entrants[entrant].field:
                around[("above", "place", "below")[at]] = asdict(place)
    met = [place["id"] for place in around.values() if place]
    met += [team for match in account.get("matches", ()) for team in (match["home"], match["away"])]
    for trial in account.get("tiebreaks", ()):
        met += [each["id"] for group in ("behind", "level_with", "ahead_of") for each in trial[group]]
    return {**account, **around, "id": entrant, "names": names_of(state, (entrant, *met))}


def _named(state: Tournament, params: Mapping[str, str]) -> str:
    if params["entrant"] not in state.entrants:
        raise RefusalError("not_found", f"There is no entrant {params['entrant'][:64]}.")
    return params["entrant"]


def _standings(feed: Feed, through: int | None = None) -> Standings:
    return feed.kept(("standings", through), lambda: feed.standings(through))


def _row(feed: Feed, entrant: str, through: int | None = None) -> int:
    standings = _standings(feed, through)
    columns = feed.kept("columns", lambda: {each.id: column for column, each in enumerate(standings.entrants)})
    return int(np.flatnonzero(standings.order == columns[entrant])[0])


def _seats(state: Tournament, feed: Feed, entrant: str) -> list[dict[str, Any]]:
    """The round that the entrant is playing, unless it is done with that, and the one after."""
    current, seats = state.seating.current_round, []
    for seated in (each for number, each in state.seating.rounds.items() if number >= current):
        own = feed.kept(("seats", seated.number), partial(_by_entrant, seated.sittings)).get(entrant, [])
        done = any(s.slots for s in own) and seated.missing.isdisjoint(slot for s in own for slot in s.slots)
        if own and not done:
            sittings = [{"table": s.table_id, "ns": s.ns, "ew": s.ew, "boards": s.boards} for s in own]
            seats.append({"round": seated.number, "sittings": sittings})
        if len(seats) == 2:
            break
    return seats


def _by_entrant(sittings: tuple[Sitting, ...]) -> dict[str, list[Sitting]]:
    index: dict[str, list[Sitting]] = {}
    for sitting in sittings:
        for each in sitting.entrants:
            index.setdefault(each, []).append(sitting)
    return index


def _directory(state: Tournament) -> dict[str, str]:
    entrants = sorted(state.entrants.values(), key=lambda each: number_order(each.id))
    return {each.id: _folded(" ".join((each.id, each.team, *each.names))) for each in entrants}


def _folded(text: str) -> str:
    """Without case or accents, so that `Sørum` is found from any keyboard."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


QUERIES = [
    Query("players", "Entrants whose number or names hold the words of `find`", find, EVERYONE),
    Query("names", "The names of those on one `page` of the ranking, or of a `list`", names, EVERYONE),
    Query("entrants/{entrant}", "An entrant's place, now and by round, and its next seats", summary, EVERYONE),
    Query("entrants/{entrant}/scorecard", "An entrant's boards, by sitting", card, EVERYONE),
    Query("entrants/{entrant}/explanation", "The arithmetic of a place, now or after `round`", explanation, EVERYONE),
]
