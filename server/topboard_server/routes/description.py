"""The API's own description."""

import asyncio
from functools import cache

from starlette.responses import Response

from topboard.views.query import EVERYONE
from topboard_server.http import Call, Endpoint, respond
from topboard_server.openapi import describe


@cache
def _described() -> Response:
    from topboard_server.app import ENDPOINTS  # which holds this module's own

    return respond(describe(ENDPOINTS))


async def description(call: Call) -> object:
    return await asyncio.to_thread(_described)


ENDPOINTS = [Endpoint("GET", "/api/v1/openapi.json", "This description", description, EVERYONE)]
