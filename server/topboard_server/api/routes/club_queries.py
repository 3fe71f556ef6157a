"""Questions about one club. Each is a function in `topboard.views.club`, whose parameters are the route's."""

from functools import partial, wraps

from starlette.responses import Response

from topboard.views.club.events import club_events, one_event
from topboard.views.club.front import club_settings, front_page
from topboard.views.club.ladders import all_series, ladder_line, ladder_page, series_events
from topboard.views.club.master_points import points_table
from topboard.views.club.people import like_people, people, person_record, staff_list
from topboard.views.club.players import find_players, player_page, player_results
from topboard.views.policy import EVERYONE
from topboard_server.access.rights import READERS, STAFF
from topboard_server.api.call import Call
from topboard_server.api.endpoint import CLUB, Endpoint
from topboard_server.api.responses import respond
from topboard_server.api.routes.queries import Query
from topboard_server.copies.club_answers import EVENT_LISTS, HISTORY_ANSWERS

QUERIES = [
    Query("front", front_page, "Tonight's events, the latest results and the ladders' leaders", EVERYONE),
    Query("events", club_events, "One `page` of the events whose name or day holds `find`, newest first", EVERYONE),
    Query("events/{event}", one_event, "One event, and how it is filed", STAFF),
    Query("series", all_series, "The series and their rules", EVERYONE),
    Query("series/{series}", ladder_page, "One `page` of a ladder, or of its lines whose names hold `find`", EVERYONE),
    Query("series/{series}/lines/{line}", ladder_line, "Every evening of one line, and which counted", EVERYONE),
    Query("series/{series}/events", series_events, "The events of a series", EVERYONE),
    Query("players", find_players, "Players whose names have words that begin with those of `find`", EVERYONE),
    Query("players/{person}", player_page, "A player's form, partners, ladder places and master points", EVERYONE),
    Query("players/{person}/results", player_results, "One `page` of a player's results", EVERYONE),
    Query("master-points", points_table, "The master points of one `kind` in one `season`", EVERYONE),
    Query("people", people, "One `page` of the register and the guests, by name or number", READERS),
    Query("people/{person}", person_record, "A person, with the name and number of each result", READERS),
    Query("like-people", like_people, "People who may be the same"),
    Query("settings", club_settings, "The club's name, season and handicap formula", STAFF),
    Query("staff", staff_list, "Who has a key", ("owner",)),
]


def _endpoint(query: Query) -> Endpoint:
    @wraps(query.view)  # so the route has the view's parameters and shape
    async def answer(call: Call, **params: object) -> Response:
        merged = await call.merged_club()
        if merged and merged.history and query.path in HISTORY_ANSWERS:
            return respond(await HISTORY_ANSWERS[query.path](merged.history[0], **params))
        if merged and query.path in EVENT_LISTS:
            view = partial(EVENT_LISTS[query.path], merged)
            return await call.show_club(lambda audience: respond(view(audience, **params)), merged.club)
        return await call.show_club(lambda audience: respond(query.view(audience, **params)))

    return Endpoint("GET", f"{CLUB}/{query.path}", query.summary, answer, query.roles)


ENDPOINTS = [_endpoint(query) for query in QUERIES]
