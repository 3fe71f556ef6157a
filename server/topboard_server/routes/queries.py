"""A route for each of the core's queries."""

from topboard.discovery import modules_of
from topboard.views.query import Query
from topboard_server.http import Call, Endpoint, respond
from topboard_server.routes.tournaments import ONE


def _endpoint(query: Query) -> Endpoint:
    async def answer(call: Call) -> object:
        params = {**call.request.query_params, **call.request.path_params}
        return await call.services.ask(call.tournament, lambda state: respond(query.answer(state, call.who, params)))

    return Endpoint("GET", f"{ONE}/{query.path}", query.summary, answer, query.roles)


ENDPOINTS = [_endpoint(query) for module in modules_of("topboard.views.queries") for query in module.QUERIES]
