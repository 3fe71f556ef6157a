"""Every route, message, page and command against every role. A new one fails here until it is listed."""

import random
import re
from functools import cache

import pytest
from starlette.routing import Route

from tests.support.club import club_api
from tests.support.live import bearer, exchange, raw_socket, verdict_of
from tests.support.nonsense import Nonsense
from topboard.club.changes.registry import CLUB_COMMANDS
from topboard.errors import InputError
from topboard.tournament.event.reveal import ChangeReveal
from topboard.tournament.registry import COMMANDS, command_from
from topboard.views.pages import PAGES as PUBLISHED_PAGES
from topboard.wire.client_messages import CLIENT_MESSAGES
from topboard_server.access.rate_limits import Rate
from topboard_server.api.endpoint import CLUB, ONE
from topboard_server.app import ENDPOINTS, create_app

SERVER = {"server"}
OWNERS = SERVER | {"owner"}
DIRECTORS = OWNERS | {"director"}
SCORERS, READERS = DIRECTORS | {"scorer"}, DIRECTORS | {"reader"}
STAFF, TABLE = SCORERS | READERS, {"table"}
ALL = STAFF | {"viewer", "projector", "table"}
STRANGER = "another club's owner"


def table(*rows):
    listed = [(name.strip(), roles) for roles, names in rows for name in re.split(r"[,\n]", names) if name.strip()]
    assert len(dict(listed)) == len(listed)
    return dict(listed)


# From `/` a route is the server's own, from `club/` a club's, and otherwise a tournament's.
ROUTES = table(
    (
        ALL,
        """GET /healthz, GET /metrics, GET /openapi.json, GET /qr, POST /qr, POST /table-code, GET /tournaments
        GET /clubs, GET club/front, GET club/events, GET club/master-points
        GET club/series, GET club/series/{series}, GET club/series/{series}/events
        GET club/series/{series}/lines/{line}
        GET club/players, GET club/players/{person}, GET club/players/{person}/results
        GET pages/{page:path}, GET standings, GET names, GET players, GET boards/{board}, GET handicaps
        GET entrants/{entrant}, GET entrants/{entrant}/scorecard, GET entrants/{entrant}/explanation
        GET entrants/{entrant}/review
        GET entrants/{entrant}/comparisons, GET matches, GET matches/{match}, GET cross-table, GET bracket
        GET exports/{format}, GET public-address, GET club/copy, GET solver, GET boards/{board}/play""",
    ),
    (
        STAFF,
        """GET /key, GET club/settings, GET club/events/{event}
        GET adjustments, GET butler, GET changes, GET history, GET movement, GET progress, GET setup, GET sheet
        GET sheets, GET stages, GET finals""",
    ),
    (
        READERS,
        """GET club/people, GET club/people/{person}
        GET carry-over, GET dealing, GET deals, GET entry-list, GET prizes, GET publication""",
    ),
    (SCORERS, "POST preview"),
    (SCORERS | TABLE, "POST commands"),
    (DIRECTORS | TABLE, "GET members/{number}, GET suggestions, GET entrants/{entrant}/link"),
    (DIRECTORS | {"projector"}, "GET addresses"),
    (
        DIRECTORS,
        """POST /tournaments, GET /backup, POST /restore, POST /imports, POST /imports/preview, GET /addresses
        GET /movements/advice, POST /movements/read
        POST /previews/entries, POST /previews/members, POST /previews/columns, POST /previews/vp-table
        POST club/commands, POST club/previews/people, POST club/old-files, GET club/like-people, GET club/cards
        GET codes, GET backup, GET advice, GET offered, GET other-movements, GET template, POST awards
        POST deals, POST deals/preview, GET analysis, POST analysis, POST previews/entries, GET qualifiers
        POST dealing, GET dealing/file, GET dealing/fingerprints/{fingerprint}
        GET club/bridgewebs, GET club/events/{event}/bridgewebs, POST club/events/{event}/bridgewebs
        GET club/bridgemates, POST bridgemates/start, POST bridgemates/stop, POST bridgemates/status
        POST bridgemates/plan, GET bridgemates/members, POST bridgemates/batches
        GET club/publishing, GET club/sources
        POST club/site, GET club/site.zip
        GET federation-check, GET previews/finals, POST finals, GET correction""",
    ),
    (OWNERS, "GET club/staff, POST club/staff, POST club/people/{person}/erase, POST club/sources/{source}/remove"),
    (OWNERS, "POST club/bridgewebs, POST club/bridgewebs/remove"),
    (SERVER, "POST /clubs, POST club/publishing, POST club/publishing/stop, POST club/bridgemates"),
)
COMMAND_ROLES = table(
    (SCORERS | TABLE, "submit_result, set_line_up"),
    (SCORERS, "submit_match_total, swap_sides, record_sitting, move_result"),
    (DIRECTORS | TABLE, "give_names"),
    (TABLE, "claim_table, finish_round, call_director, cancel_call, show_link"),
    (
        DIRECTORS,
        """add_extra_boards, add_time, adjust, adopt_seating, announce, answer_call, cancel_adjustment, change_form
        change_plan, change_reveal, change_rules, clear_seating, consult_club, create_tournament, describe, dismiss
        dismiss_suspect, dismiss_takeover, draw_now, edit_draw, enter_late, fill_half_table, give_up_held, make_final
        pause_clock, publish_draft, publish_seating, record_analysis, redraw, reinstate, remove_deals, remove_entrants
        reopen, reveal_prizes, revoke_code, rule_on_match, set_away, set_clock, set_deals, set_entrants, set_finals
        set_last_round, set_members, set_movement, set_prizes, set_projector, set_publication, set_qualifier
        set_session_date, set_stationary, set_substitutes, settle_offered, start_clock, start_knockout, start_monrad
        undo, use_handicaps, withdraw, withdraw_announcement, use_bridgemates, prepare_units, enter_from_unit""",
    ),
)
CLUB_COMMAND_ROLES = table(
    (
        DIRECTORS,
        """add_person, edit_person, merge_people, split_person, keep_apart, import_people
        change_settings, set_series, remove_series, file_event""",
    ),
    (OWNERS, "replace_cards, revoke_staff"),
)
PAGES = table(
    (
        ALL,
        """event, names, seating/{round}, lists, boards, edition, clock, announcements, projectors, ceremony, reveal
        played/{entrant}, place/{entrant}, ranking/before, ranking/{page}, lists/{list}/{page}, matches/{round}, bracket
        copy, answers, fingerprints""",
    ),
    (STAFF | TABLE, "table/{table}"),
    (
        STAFF,
        """director/attention, director/calls, director/ceremony, director/draft, director/grid, director/revision
        director/suspects, director/generations, director/progress, director/presence, director/bridgemates""",
    ),
)
OTHERS_PAGES = {
    "table/2": STAFF,
    "tables/ranking/1": STAFF | TABLE,
    "projector/ranking/1": STAFF | {"projector"},
    "director/ranking/1": STAFF,
    "director/snapshot": set(),
}
MESSAGE_ROLES = {"hello": ALL, "subscribe": ALL, "unsubscribe": ALL, "ping": ALL, "command": SCORERS | TABLE}


@pytest.fixture
async def keys(server, keys):
    async with club_api(server.url, server.key) as club:
        staff = {role: await club.invite(role, role) for role in STAFF - SERVER}
        club.club = (await club.post("/clubs", {"id": "other", "name": "The other club"}))["id"]
        return {**keys, "server": server.key, **staff, STRANGER: await club.invite("Stranger", "owner")}


def name_of(endpoint):
    path = endpoint.path.removeprefix(ONE + "/").replace(CLUB, "club").removeprefix("/api/v1")
    return f"{endpoint.method} {path}"


def is_let_in(reply):
    assert not reply.is_server_error, reply.text
    return not (reply.is_client_error and reply.json()["code"] in ("bad_key", "forbidden"))


def test_the_tables_leave_nothing_out():
    routes = create_app(None, "a-key-that-is-long-enough").routes
    served = sorted(route.path_format for route in routes if isinstance(route, Route))
    assert served == sorted(each.path.replace(":path", "") for each in ENDPOINTS)
    assert [route.path for route in routes if not isinstance(route, Route)] == [
        f"{ONE}/socket",
        f"{CLUB}/publisher",
        "/manual",
        "",
    ]
    assert sorted(ROUTES) == sorted(map(name_of, ENDPOINTS))
    assert COMMAND_ROLES.keys() == COMMANDS.keys()
    assert CLUB_COMMAND_ROLES.keys() == CLUB_COMMANDS.keys()
    assert PAGES.keys() == PUBLISHED_PAGES.keys()
    assert MESSAGE_ROLES.keys() == CLIENT_MESSAGES.keys()


@pytest.fixture
def patient(monkeypatch):
    """So many wrong keys would have to queue."""
    monkeypatch.setattr("topboard_server.access.throttle.WRONG_GUESSES", Rate(burst=10_000, per_second=1))


async def test_every_route(patient, director, http, keys):
    wrong = []
    entrant = (await director.page("table/1"))["sittings"][0]["ns"][0]
    show_link = {"id": "s", "type": "show_link", "entrant": entrant, "round": 1}
    assert (await http.post("commands", json=show_link, headers=bearer(keys["table"]))).is_success
    for endpoint in ENDPOINTS:
        path = endpoint.path.replace("{tournament}", director.tournament).replace("{page:path}", "event")
        path = re.sub(r"{\w+}", "1", path.replace("{club}", "main").replace("{entrant}", entrant))
        names_the_club = ONE in endpoint.path or CLUB in endpoint.path or endpoint.takes_club
        for role, key in keys.items():
            reply = await http.request(endpoint.method, path, params={"club": "main"}, headers=bearer(key))
            roles = ROUTES[name_of(endpoint)]
            if role == STRANGER:  # elsewhere the key acts on its own club
                due = not names_the_club and "owner" in roles
            else:  # a code means nothing outside its tournament
                due = role in roles and (ONE in endpoint.path or role not in ("table", "projector"))
            if is_let_in(reply) != due:
                wrong.append((name_of(endpoint), role, reply.status_code))
    assert wrong == []


async def test_every_page(patient, server, director, http, keys):
    await director.do(ChangeReveal(reveal={}))
    await director.page("director/grid")
    patterns = [re.sub(r"{\w+}", ".+", each) for each in PAGES]
    written = await server.store.page_names(director.tournament)
    assert [page for page in written if not any(re.fullmatch(each, page) for each in patterns)] == []
    pages = {re.sub(r"{\w+}", "1", name): roles for name, roles in PAGES.items()} | OTHERS_PAGES
    for role, key in keys.items():
        for page, roles in pages.items():
            assert is_let_in(await http.get(f"pages/{page}", headers=bearer(key))) == (role in roles), (role, page)
        async with raw_socket(director) as socket:
            greeting = await exchange(socket, {"type": "hello", "key": key})
            assert (greeting.get("code") == "bad_key") == (role == STRANGER)
            for page, roles in pages.items() if role != STRANGER else ():
                answer = await exchange(socket, {"type": "subscribe", "pages": [page]})
                while answer["type"] == "page" and answer["page"] != page:
                    answer = await exchange(socket, {"type": "unsubscribe", "pages": [answer["page"]]})
                assert (answer["type"] == "page") == (role in roles), (role, page)


@cache
def well_shaped(name):
    nonsense = Nonsense(random.Random(name))
    for _ in range(1000):
        try:
            command_from(data := nonsense.command(name))
        except InputError:
            continue
        return data | ({"table": "4"} if name == "revoke_code" else {})
    raise AssertionError(f"no {name} fits its own schema")


async def test_every_message_and_command(patient, server, director, http, keys):
    """The event is final, so that the nonsense is let in, but comes to little."""
    await http.post("commands", json={"id": "f", "type": "make_final", "force": True}, headers=bearer(server.key))
    names = sorted(COMMANDS, key=lambda name: name == "reopen")
    for name in names:
        reply = await http.post("commands", json=well_shaped(name), headers=bearer(keys[STRANGER]))
        assert not is_let_in(reply), name
    for role in sorted(ALL):
        async with raw_socket(director) as socket:
            welcome = await exchange(socket, {"type": "hello", "key": keys[role]})
            assert welcome["role"] == ("director" if role in STAFF else role)
            assert (await exchange(socket, {"type": "subscribe", "pages": ["lists"]}))["type"] == "page"
            await socket.send('{"type": "unsubscribe", "pages": ["lists"]}')
            assert (await exchange(socket, {"type": "ping"}))["type"] == "pong"
            for name in names:
                command, due = well_shaped(name), role in COMMAND_ROLES[name]
                answer = await verdict_of(socket, command)
                got = answer["type"], answer["code"] == "forbidden"
                assert got == ("verdict" if due else "error", not due), (role, name)
                for route in ("commands", "preview") if role == "scorer" else ("commands",):
                    reply = await http.post(route, json=command, headers=bearer(keys[role]))
                    assert is_let_in(reply) == due, (role, name)


async def test_every_club_command(patient, http, keys):
    someone = {"person": "p", "version": "", "details": {"name": "Ann Ace"}}
    fields = {
        "add_person": {"details": {"name": "Ann Ace"}},
        "edit_person": someone,
        "merge_people": {"person": "p", "version": "", "other": "q", "other_version": ""},
        "split_person": {**someone, "events": ["e"]},
        "keep_apart": {"person": "p", "other": "q"},
        "import_people": {"people": [{"name": "Bo Void"}]},
        "change_settings": {"version": "stale"},
        "set_series": {"rules": {"name": "Ladder"}},
        "remove_series": {"series": "s", "version": ""},
        "file_event": {"event": "e"},
        "replace_cards": {},
        "revoke_staff": {"staff": "s"},
    }
    for name, roles in CLUB_COMMAND_ROLES.items():
        for role, key in keys.items():
            command = {"id": name, "type": name, **fields[name]}
            reply = await http.post("/api/v1/clubs/main/commands", json=command, headers=bearer(key))
            assert is_let_in(reply) == (role in roles), (role, name)
            assert reply.is_success or reply.json()["code"] != "malformed"
