"""The ASGI application."""

import asyncio
from functools import cache

from fastapi import FastAPI
from starlette.responses import Response
from starlette.routing import Mount, WebSocketRoute
from starlette.types import Receive, Scope, Send

from topboard.store.interface import Store
from topboard.views.policy import EVERYONE
from topboard.wire.publishing import PATH as PUBLISHER_PATH
from topboard_server.analysis.analyst import Analyst
from topboard_server.analysis.play_queue import PlayQueue
from topboard_server.api.call import Call
from topboard_server.api.endpoint import ONE, Endpoint
from topboard_server.api.manual import Manual
from topboard_server.api.openapi import describe
from topboard_server.api.publisher_socket import serve_publisher
from topboard_server.api.responses import respond
from topboard_server.api.routes import (
    addresses,
    backups,
    bridgemates,
    bridgewebs,
    club_changes,
    club_queries,
    clubs,
    deals,
    finals,
    health,
    imports,
    key,
    lists,
    movements,
    old_files,
    play,
    preview,
    publishing,
    qr,
    queries,
    register,
    static_site,
    table_code,
    tournaments,
)
from topboard_server.api.session import serve_socket
from topboard_server.api.web_pages import WebPages
from topboard_server.bridgemates.links import Links
from topboard_server.bridgewebs.uploader import Uploader
from topboard_server.publishing.publishers import Publishers
from topboard_server.services import Services
from topboard_server.upkeep import Upkeep


async def description(call: Call) -> Response:
    return await asyncio.to_thread(_description)


ENDPOINTS = [
    *tournaments.ENDPOINTS,
    *queries.ENDPOINTS,
    *clubs.ENDPOINTS,
    *club_queries.ENDPOINTS,
    *club_changes.ENDPOINTS,
    *register.ENDPOINTS,
    *static_site.ENDPOINTS,
    *addresses.ENDPOINTS,
    *backups.ENDPOINTS,
    *bridgemates.ENDPOINTS,
    *bridgewebs.ENDPOINTS,
    *deals.ENDPOINTS,
    *play.ENDPOINTS,
    *health.ENDPOINTS,
    *imports.ENDPOINTS,
    *old_files.ENDPOINTS,
    *key.ENDPOINTS,
    *lists.ENDPOINTS,
    *finals.ENDPOINTS,
    *movements.ENDPOINTS,
    *preview.ENDPOINTS,
    *publishing.ENDPOINTS,
    *qr.ENDPOINTS,
    *table_code.ENDPOINTS,
    Endpoint("GET", "/api/v1/openapi.json", "This description", description, EVERYONE, gives=dict[str, object]),
]
# An id may hold slashes, so `entrants/{entrant}` would also match `entrants/{entrant}/scorecard` if it came first.
_ROUTES = [endpoint.route() for endpoint in sorted(ENDPOINTS, key=lambda each: each.path.endswith("}"))]


class _App(FastAPI):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":  # the middleware does nothing for a socket, but costs memory for each
            scope["app"] = self
            await self.router(scope, receive, send)
        else:
            await super().__call__(scope, receive, send)


def create_app(store: Store, director_key: str) -> FastAPI:
    sockets = [WebSocketRoute(f"{ONE}/socket", serve_socket), WebSocketRoute(PUBLISHER_PATH, serve_publisher)]
    app = _App(routes=[*sockets, *_ROUTES, Mount("/manual", Manual()), Mount("/", WebPages())], openapi_url=None)
    app.state.services = Services(store, director_key)
    app.state.upkeep = Upkeep(app.state.services)
    app.state.analyst = Analyst(app.state.services)
    app.state.publishers = Publishers(app.state.services)
    app.state.bridgewebs = Uploader(app.state.services)
    app.state.bridgemates = Links(app.state.services)
    app.state.play_queue = PlayQueue()
    return app


@cache
def _description() -> Response:
    return respond(describe(ENDPOINTS))
