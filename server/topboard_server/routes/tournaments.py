"""Creating and listing tournaments, sending commands, and reading pages and codes."""

import hashlib
from typing import Any

from starlette.responses import Response

from topboard.errors import RefusalError
from topboard.tournament.offline import play
from topboard.tournament.registry import command_from
from topboard.views.audience import may_watch
from topboard.views.query import EVERYONE
from topboard.wire.codec import unpack
from topboard_server.access import PROJECTOR
from topboard_server.http import Call, Endpoint, respond

_STATUS = {"accepted": 200, "held": 202, "stored": 202, "refused": 409}


def verdict_response(verdict: dict[str, Any]) -> Response:
    return respond(verdict, _STATUS[verdict["status"]])


async def create_tournament(call: Call, data: dict[str, Any]) -> dict[str, Any]:
    """The verdict, with the new tournament's id. That follows from the command's, so a retry makes no second one."""
    command = command_from(data)
    play([command])  # a refusal leaves nothing behind
    tournament = hashlib.sha256(command.id.encode()).hexdigest()[:10]
    await call.services.store.register(tournament)
    return {**await call.services.carry_out(tournament, data, call.who), "tournament": tournament}


async def create(call: Call) -> object:
    return verdict_response(await create_tournament(call, {**await call.json(), "type": "create_tournament"}))


async def listing(call: Call) -> object:
    store = call.services.store
    found = []
    for tournament in reversed(await store.tournaments()):
        (page,) = await store.read_pages(tournament, ["event"])
        if page:
            found.append({"id": tournament, **unpack(page)})
    return {"tournaments": found}


async def command(call: Call) -> object:
    return verdict_response(await call.services.carry_out(call.tournament, await call.json(), call.who))


async def page(call: Call) -> object:
    name = call.request.path_params["page"]
    if not may_watch(call.who, name):
        raise RefusalError("forbidden", f"A {call.who.role} may not see this page.")
    (body,) = await call.services.store.read_pages(call.tournament, [name])
    if body is None:
        raise RefusalError("not_found", "There is no such page.")
    return unpack(body)


async def codes(call: Call) -> object:
    tables, generations = await call.services.ask(
        call.tournament, lambda s: (s.seating.tables(), dict(s.tables.generations))
    )
    found = {t: call.services.keys.code(call.tournament, t, generations.get(t, 0)) for t in (PROJECTOR, *tables)}
    return {"projector": found.pop(PROJECTOR), "tables": found}


ALL = "/api/v1/tournaments"
ONE = ALL + "/{tournament}"
ENDPOINTS = [
    Endpoint("GET", ALL, "The tournaments, newest first", listing, EVERYONE),
    Endpoint("POST", ALL, "Create a tournament", create),
    Endpoint(
        "POST",
        f"{ONE}/commands",
        "Send a command and wait for its verdict",
        command,
        ("director", "table"),
        queued=False,
    ),
    Endpoint("GET", ONE + "/pages/{page:path}", "A page as it stands", page, EVERYONE),
    Endpoint("GET", f"{ONE}/codes", "The codes of the tables and the projectors", codes),
]
