"""Whether results can be taken."""

from topboard.views.query import EVERYONE
from topboard_server.http import Call, Endpoint


async def health(call: Call) -> object:
    await call.services.store.check()
    return {"status": "ok"}


ENDPOINTS = [Endpoint("GET", "/healthz", "200 when results can be taken", health, EVERYONE)]
