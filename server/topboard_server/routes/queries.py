"""A route for each of the core's queries."""

from dataclasses import replace
from hashlib import sha256

from starlette.responses import Response

from topboard.discovery import modules_of
from topboard.errors import RefusalError
from topboard.views.query import Query
from topboard_server.http import Call, Endpoint, respond
from topboard_server.routes.tournaments import ONE


def _endpoint(query: Query) -> Endpoint:
    async def answer(call: Call) -> object:
        services, who, tournament = call.services, call.who, call.tournament
        params = {**call.request.query_params, **call.request.path_params}

        async def make() -> Response:
            async with services.turn(who, tournament, call.address):
                return await services.ask(tournament, lambda state: respond(query.answer(state, who, params)))

        if who.role == "director":
            return await make()
        if query.path.startswith("members/") and not services.member_lookups.of((tournament, who.table)).take():
            raise RefusalError("too_fast", "Too many numbers have been looked up. Type the name.", retry_after=10)
        position = replace(await services.store.cursor(tournament), pages=0)
        asked = sha256(ascii((query.path, sorted(params.items()))).encode()).digest()
        return await services.answers.get((tournament, position, who, asked), make)

    return Endpoint("GET", f"{ONE}/{query.path}", query.summary, answer, query.roles, queued=False)


ENDPOINTS = [_endpoint(query) for module in modules_of("topboard.views.queries") for query in module.QUERIES]
