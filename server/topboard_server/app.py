"""The ASGI application."""

from starlette.applications import Starlette
from starlette.routing import BaseRoute, Mount, WebSocketRoute

from topboard.discovery import modules_of
from topboard.store.interface import Store
from topboard_server.http import Endpoint
from topboard_server.routes.tournaments import ONE
from topboard_server.services import Services
from topboard_server.session import serve_socket
from topboard_server.web import WebPages

ENDPOINTS: list[Endpoint] = [e for module in modules_of("topboard_server.routes") for e in module.ENDPOINTS]


def create_app(store: Store, director_key: str) -> Starlette:
    routes: list[BaseRoute] = [WebSocketRoute(f"{ONE}/socket", serve_socket)]
    routes += [endpoint.route() for endpoint in ENDPOINTS]
    app = Starlette(routes=[*routes, Mount("/", WebPages())])
    app.state.services = Services(store, director_key)
    return app
