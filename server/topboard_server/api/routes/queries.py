"""Questions about one tournament. Each is a function in `topboard.views`, whose parameters are the route's."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial, wraps
from hashlib import sha256

from starlette.responses import Response

from topboard.exports.federation import federation_check
from topboard.exports.kinds import export
from topboard.views.comparisons import comparisons
from topboard.views.cross_table import cross_table
from topboard.views.deals import all_deals
from topboard.views.entrant import entrant_summary
from topboard.views.explanations import explanation
from topboard.views.field import field_list, setup
from topboard.views.handicaps import event_handicaps
from topboard.views.history import adjustment_list, latest_changes, result_history
from topboard.views.knockout import knockout_stages
from topboard.views.matches import match_card, round_matches
from topboard.views.movement import movement_cards
from topboard.views.names import find_entrants
from topboard.views.other_movements import other_movements
from topboard.views.policy import EVERYONE
from topboard.views.preparing import publication, stages, template
from topboard.views.prizes import prize_list
from topboard.views.qualifying import carry_overs
from topboard.views.ranking import names_on_page, whole_ranking
from topboard.views.results import entry_sheet, offered_commands
from topboard.views.review import review
from topboard.views.room import table_progress
from topboard.views.scorecards import scorecard
from topboard.views.sheets import whole_seating
from topboard.views.team_pairs import butler_ranking
from topboard.views.travellers import board_view
from topboard_server.access.rights import READERS, STAFF, Roles
from topboard_server.api.call import Call
from topboard_server.api.endpoint import ONE, Endpoint
from topboard_server.api.responses import respond
from topboard_server.copies.event_answers import EVENT_ANSWERS
from topboard_server.copies.folder import Folder
from topboard_server.services import SEARCH_SIZE


@dataclass(frozen=True, slots=True)
class Query:
    path: str  # below the tournament's own, or the club's
    view: Callable[..., object]
    summary: str
    roles: Roles = ("director",)


QUERIES = [
    Query("standings", whole_ranking, "The standings, now or after `round`; `list` names one of `lists`", EVERYONE),
    Query("names", names_on_page, "The names of those on one `page` of the ranking, or of a `list`", EVERYONE),
    Query("players", find_entrants, "Entrants whose number or names hold the words of `find`", EVERYONE),
    Query("entrants/{entrant}", entrant_summary, "An entrant's place, now and by round, and its next seats", EVERYONE),
    Query("entrants/{entrant}/scorecard", scorecard, "An entrant's boards, by sitting", EVERYONE),
    Query("entrants/{entrant}/comparisons", comparisons, "A team's matches, with both rooms side by side", EVERYONE),
    Query("entrants/{entrant}/explanation", explanation, "The arithmetic of a place, now or after `round`", EVERYONE),
    Query("entrants/{entrant}/review", review, "A pair's open boards at matchpoints and at cross-IMPs", EVERYONE),
    Query(
        "boards/{board}",
        board_view,
        "A board's deal and traveller, in `session`. If it is long, like results share a line, but for `entrant`'s",
        EVERYONE,
    ),
    Query("matches", round_matches, "The teams matches of `round`, or of the current one", EVERYONE),
    Query(
        "matches/{match}", match_card, "One teams match: its boards, segments, line-ups and victory points", EVERYONE
    ),
    Query("cross-table", cross_table, "Every team's matches, in order of rank", EVERYONE),
    Query("bracket", knockout_stages, "The stages of a knockout", EVERYONE),
    Query("handicaps", event_handicaps, "How each handicap, or that of one `entrant`, was worked out", EVERYONE),
    Query("adjustments", adjustment_list, "The fines and bonuses that stand", STAFF),
    Query("butler", butler_ranking, "The pairs of a teams event by Butler, now or after `round`", STAFF),
    Query(
        "carry-over",
        carry_overs,
        "What `percent` of each entrant's score is worth in a final of `tables` tables",
        READERS,
    ),
    Query("changes", latest_changes, "The latest `count` changes of any kind, by `round`, `table` or `board`", STAFF),
    Query("deals", all_deals, "Every deal, with its analysis if it has one", READERS),
    Query(
        "entry-list",
        field_list,
        "The entrants and the member list, as `set_entrants` and `set_members` take them",
        READERS,
    ),
    Query(
        "exports/{format}",
        export,
        "A file of the event or of one `session`: usebio, usebio-flat, pbn, html, csv, results-csv or json; "
        "`language` is en or nb",
        EVERYONE,
    ),
    Query("federation-check", federation_check, "Who lacks a member number, and why no awards, in all or a `session`"),
    Query(
        "history",
        result_history,
        "Every version of the results, by `round`, `table`, `board` or `entrant`; and adjustments",
        STAFF,
    ),
    Query("movement", movement_cards, "Table cards, guide cards, relays, balance, faults and results set aside", STAFF),
    Query("offered", offered_commands, "What devices have offered again since the event went back to a backup"),
    Query("other-movements", other_movements, "Movements that could take over in play, with so many `newcomers`"),
    Query("prizes", prize_list, "The prize list as `set_prizes` takes it, and who wins each prize", READERS),
    Query("progress", table_progress, "The boards due and missing at each table in each round", STAFF),
    Query("publication", publication, "The club number, codes and master point table that exports carry", READERS),
    Query("setup", setup, "The rules, the plan, and each entrant's status", STAFF),
    Query("sheet", entry_sheet, "What is due and entered at `table` in `round`, or on `board` in `session`", STAFF),
    Query("sheets", whole_seating, "Every sitting, with what is due and entered on its boards", STAFF),
    Query(
        "stages", stages, "The movements, Monrad and knockout that have been chosen, and whether play has begun", STAFF
    ),
    Query("template", template, "The settings and commands that make a new event like this one"),
]
_LONG = {"exports/{format}": 0, "federation-check": 0, "other-movements": SEARCH_SIZE}  # with the least that each costs


async def from_copy(
    call: Call, folder: Folder, answer: Callable[..., Awaitable[object]], params: Mapping[str, object]
) -> Response:
    async def make() -> Response:
        async with call.services.turn(call.who, None, call.address):
            return respond(await answer(folder, **params))

    return await call.services.responses.get((folder.key, await folder.state(), answer, _digest("", params)), make)


def _digest(path: str, params: Mapping[str, object]) -> bytes:
    """A question may be long, and this is what is kept of it."""
    return sha256(ascii((path, sorted(params.items()))).encode()).digest()


def _endpoint(query: Query) -> Endpoint:
    @wraps(query.view)  # so the route has the view's parameters and shape
    async def answer(call: Call, **params: object) -> Response:
        services, who, tournament = call.services, call.who, call.tournament

        async def make() -> Response:
            if query.path in _LONG:
                view = partial(query.view, **params)
                return respond(await services.show_long(tournament, who, call.address, view, _LONG[query.path]))
            async with services.turn(who, tournament, call.address):
                return await services.show(tournament, who, lambda audience: respond(query.view(audience, **params)))

        if call.copy:
            return await from_copy(call, call.copy.folder, EVENT_ANSWERS[query.path], params)
        if who.role == "director":
            return await make()
        position = replace(await services.store.cursor(tournament), pages=0)
        return await services.responses.get((tournament, position, who, _digest(query.path, params)), make)

    return Endpoint("GET", f"{ONE}/{query.path}", query.summary, answer, query.roles, queued=False)


ENDPOINTS = [_endpoint(query) for query in QUERIES]
