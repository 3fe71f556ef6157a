"""Every route, message, page and command against every role. Whatever is not listed here is the director's alone."""

import random
import re

import pytest
from starlette.routing import Route

from tests.support.live import bearer, exchange, raw_socket, verdict_of
from tests.support.nonsense import Nonsense
from topboard.errors import InputError
from topboard.tournament.event.reveal import ChangeReveal
from topboard.tournament.registry import COMMANDS, command_from
from topboard.wire.client_messages import CLIENT_MESSAGES
from topboard_server.api.endpoint import ONE
from topboard_server.app import ENDPOINTS, create_app

ALL = {"viewer", "projector", "table", "director"}
DIRECTOR, TABLE, BOTH = {"director"}, {"table"}, {"director", "table"}

ROUTES = {
    "GET /healthz": ALL,
    "GET /metrics": ALL,
    "GET /api/v1/openapi.json": ALL,
    "GET /api/v1/qr": ALL,
    "POST /api/v1/qr": ALL,
    "POST /api/v1/table-code": ALL,
    "GET /api/v1/tournaments": ALL,
    "GET pages/{page:path}": ALL,
    "GET standings": ALL,
    "GET names": ALL,
    "GET players": ALL,
    "GET boards/{board}": ALL,
    "GET entrants/{entrant}": ALL,
    "GET entrants/{entrant}/scorecard": ALL,
    "GET entrants/{entrant}/explanation": ALL,
    "GET entrants/{entrant}/comparisons": ALL,
    "GET matches": ALL,
    "GET matches/{match}": ALL,
    "GET cross-table": ALL,
    "GET bracket": ALL,
    "GET addresses": {"projector", "director"},
    "GET members/{number}": BOTH,
    "POST commands": BOTH,
}
COMMAND_ROLES = {
    "submit_result": BOTH,
    "give_names": BOTH,
    "set_line_up": BOTH,
    "claim_table": TABLE,
    "finish_round": TABLE,
    "call_director": TABLE,
    "cancel_call": TABLE,
    "show_link": TABLE,
}
PUBLIC_PAGES = "event names seating ranking lists matches bracket boards edition clock announcements projectors reveal"
PAGES = {
    **dict.fromkeys(PUBLIC_PAGES.split(), ALL),
    "ceremony": ALL,
    "table/1": BOTH,
    "tables": BOTH,
    "projector": {"projector", "director"},
}
MESSAGE_ROLES = {"hello": ALL, "subscribe": ALL, "unsubscribe": ALL, "ping": ALL, "command": BOTH}


def name_of(endpoint):
    return f"{endpoint.method} {endpoint.path.removeprefix(ONE + '/')}"


async def test_the_tables_leave_nothing_out(server):
    routes = create_app(server.store, server.key).routes
    assert [route.path for route in routes if isinstance(route, Route)] == [each.path for each in ENDPOINTS]
    assert [route.path for route in routes if not isinstance(route, Route)] == [f"{ONE}/socket", ""]
    assert ROUTES.keys() <= set(map(name_of, ENDPOINTS))
    assert COMMAND_ROLES.keys() <= COMMANDS.keys()
    assert MESSAGE_ROLES.keys() == CLIENT_MESSAGES.keys()


async def test_every_route(director, http, keys):
    wrong = []
    for endpoint in ENDPOINTS:
        path = endpoint.path.replace("{tournament}", director.tournament).replace("{page:path}", "event")
        for role, key in keys.items():
            reply = await http.request(endpoint.method, re.sub(r"{\w+}", "1", path), headers=bearer(key))
            let_in = not (reply.is_client_error and reply.json()["code"] in ("bad_key", "forbidden"))
            # A code means nothing outside its tournament.
            due = role in ROUTES.get(name_of(endpoint), DIRECTOR) and (
                ONE in endpoint.path or role in ("viewer", "director")
            )
            if let_in != due or reply.is_server_error:
                wrong.append((name_of(endpoint), role, reply.status_code))
    assert wrong == []


async def test_every_page(server, director, http, keys):
    await director.do(ChangeReveal(reveal={}))
    await director.page("director/grid")
    pages = {*await server.store.page_names(director.tournament), "director/presence", "tables/x", "projector/x"}
    assert {"table/1", "table/2", "event", "director/generations"} <= pages
    for role, key in keys.items():
        async with raw_socket(director) as socket:
            await exchange(socket, {"type": "hello", "key": key})
            for page in sorted(pages):
                due = role in PAGES.get(page, PAGES.get(page.partition("/")[0], DIRECTOR))
                answer = await exchange(socket, {"type": "subscribe", "pages": [page]})
                while answer["type"] == "page" and answer["page"] != page:
                    answer = await exchange(socket, {"type": "unsubscribe", "pages": [answer["page"]]})
                assert (answer["type"] == "page") == due, (role, page)
                assert ((await http.get(f"pages/{page}", headers=bearer(key))).status_code != 403) == due, (role, page)


def well_shaped(name):
    nonsense = Nonsense(random.Random(name))
    for _ in range(1000):
        try:
            command_from(data := nonsense.command(name))
        except InputError:
            continue
        return data
    raise AssertionError(f"no {name} fits its own schema")


@pytest.mark.parametrize("role", sorted(ALL))
async def test_every_message_and_command(director, http, keys, role):
    if role == "director":  # so that the nonsense is let in, but comes to nothing
        await http.post("commands", json={"id": "f", "type": "make_final", "force": True}, headers=bearer(keys[role]))
    async with raw_socket(director) as socket:
        assert (await exchange(socket, {"type": "hello", "key": keys[role]}))["role"] == role
        assert (await exchange(socket, {"type": "subscribe", "pages": ["lists"]}))["type"] == "page"
        await socket.send('{"type": "unsubscribe", "pages": ["lists"]}')
        assert (await exchange(socket, {"type": "ping"}))["type"] == "pong"
        for name in sorted(COMMANDS, key=lambda name: name == "reopen"):
            command, due = well_shaped(name), role in COMMAND_ROLES.get(name, DIRECTOR)
            if name == "revoke_code":
                command["table"] = "4"
            answer = await verdict_of(socket, command)
            assert (answer["type"], answer["code"] == "forbidden") == ("verdict" if due else "error", not due), name
            reply = await http.post("commands", json=command, headers=bearer(keys[role]))
            assert (reply.status_code not in (401, 403)) == due, name
