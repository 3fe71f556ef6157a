"""The OpenAPI description. FastAPI describes the routes; the socket's messages and pages are added to that."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter

from topboard import __version__
from topboard.club.changes.registry import CLUB_COMMANDS
from topboard.exports.kinds import Download
from topboard.tournament.registry import COMMANDS, AnyCommand
from topboard.views.pages import PAGES, AnyPage
from topboard.wire.client_messages import CLIENT_MESSAGES
from topboard.wire.codec import SUBPROTOCOLS
from topboard.wire.server_messages import SERVER_MESSAGES, Failure
from topboard_server.access.rights import senders_of
from topboard_server.api.endpoint import FILE, ONE, Endpoint

_REF = "#/components/schemas/"


def describe(endpoints: Sequence[Endpoint]) -> dict[str, Any]:
    routes = [
        each.route(methods=[each.method], summary=each.summary, operation_id=_operation_id(each)) for each in endpoints
    ]
    described = get_openapi(
        title="Topboard", version=__version__, description="Live scoring for duplicate bridge.", routes=routes
    )
    paths, schemas = described["paths"], _Schemas(endpoints)
    for endpoint, route in zip(endpoints, routes, strict=True):
        paths[route.path_format][endpoint.method.lower()] |= _access(endpoint) | _bodies(endpoint, schemas)
    paths[f"{ONE}/socket"] = {"get": _socket(schemas)}
    key = {
        "type": "http",
        "scheme": "bearer",
        "description": "The server's key, a staff key or a code, percent-encoded",
    }
    components = {"schemas": schemas.named, "securitySchemes": {"key": key}}
    return {**described, "paths": dict(sorted(paths.items())), "components": components}


class _Schemas:
    """Made in one pass over the routes' shapes and the socket's, so that a shape which they share is named once."""

    def __init__(self, endpoints: Sequence[Endpoint]) -> None:
        bodies = [shape for each in endpoints for shape in (each.shape, each.body) if is_json(shape)]
        messages = [*CLIENT_MESSAGES.values(), *SERVER_MESSAGES.values(), Failure]
        shapes = dict.fromkeys([AnyCommand, *messages, *PAGES.values(), *bodies])
        self._by_shape, found = TypeAdapter.json_schemas(
            [(shape, "validation", TypeAdapter(shape)) for shape in shapes], ref_template=_REF + "{model}"
        )
        self.named: dict[str, Any] = found["$defs"]
        self._add_unions()

    def of(self, shape: Any) -> dict[str, Any]:
        return self._by_shape[shape, "validation"]

    def _add_unions(self) -> None:
        named = self.named
        unions: dict[str, Mapping[str, type]] = {
            "Command": COMMANDS,
            "ClientMessage": CLIENT_MESSAGES,
            "ServerMessage": SERVER_MESSAGES,
        }
        for name, kinds in unions.items():
            mapping = {wire: _REF + kind.__name__ for wire, kind in kinds.items()}
            named[name] = {
                "oneOf": [{"$ref": each} for each in mapping.values()],
                "discriminator": {"propertyName": "type", "mapping": mapping},
            }
            for kind in kinds.values():  # Python fills these in, but on the wire they must be given
                own = named[kind.__name__]
                own["required"] = ["type", *(["id"] if name == "Command" else []), *own.get("required", ())]
        for command in COMMANDS.values():
            named[command.__name__]["x-roles"] = list(senders_of(command))
        for change in CLUB_COMMANDS.values():
            own = named[change.__name__]
            own |= {"x-roles": list(change.roles), "required": ["type", "id", *own.get("required", ())]}
        named["Send"]["properties"]["command"] = {"$ref": _REF + "Command"}
        named["Page"]["properties"]["data"] = {"anyOf": [*self.of(AnyPage)["anyOf"], {"type": "null"}]}


def is_json(shape: object) -> bool:
    return shape not in (None, FILE, Download) and not isinstance(shape, str)


def _operation_id(endpoint: Endpoint) -> str:
    path = endpoint.path.removeprefix("/api/v1").replace(":path", "")
    return "_".join([endpoint.method.lower(), *re.findall(r"[a-z]+", path)])


def _access(endpoint: Endpoint) -> dict[str, Any]:
    security: list[dict[str, list[str]]] = [{}, {"key": []}] if "viewer" in endpoint.roles else [{"key": []}]
    return {"x-roles": list(endpoint.roles), "security": security}


def _bodies(endpoint: Endpoint, schemas: _Schemas) -> dict[str, Any]:
    def content(shape: Any) -> dict[str, Any]:
        if is_json(shape):
            return {"content": {"application/json": {"schema": schemas.of(shape)}}}
        media_type = shape if isinstance(shape, str) else "application/octet-stream"
        return {"content": {media_type: {"schema": {"type": "string", "contentMediaType": media_type}}}}

    verdicts = {"200": "Accepted", "202": "Held; or `stored`, with no verdict yet", "409": "Refused"}
    answers = verdicts if endpoint.gives_verdict else {"200": endpoint.summary}
    responses = {status: {"description": text, **content(endpoint.shape)} for status, text in answers.items()}
    responses["default"] = {"description": "Refused", **content(Failure)}
    return {"responses": responses} | ({"requestBody": content(endpoint.body)} if endpoint.body else {})


def _socket(schemas: _Schemas) -> dict[str, Any]:
    return {
        "operationId": "socket",
        "summary": "The websocket: pages as they change, and commands with their verdicts",
        "parameters": [
            {"name": "tournament", "in": "path", "required": True, "schema": {"type": "string"}},
            {"name": "public", "in": "query", "schema": {"enum": ["yes"]}, "description": "From any site, with no key"},
        ],
        "responses": {"101": {"description": "The socket is open"}, "403": {"description": "Another site's page"}},
        "x-websocket": {
            "subprotocols": list(SUBPROTOCOLS),
            "client": {"$ref": _REF + "ClientMessage"},
            "server": {"$ref": _REF + "ServerMessage"},
            "pages": {name: schemas.of(shape) for name, shape in PAGES.items()},
        },
    }
