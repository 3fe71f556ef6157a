"""The OpenAPI description, made from the endpoints and from the records that the server itself validates with."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import TypeAdapter

from topboard import __version__
from topboard.log.protocol import Verdict
from topboard.model.publication import Publication
from topboard.model.reveal import Reveal
from topboard.model.rules import Rules
from topboard.tournament.registry import COMMANDS
from topboard.wire.answers import ANSWERS, Failure
from topboard.wire.codec import SUBPROTOCOLS
from topboard.wire.messages import MESSAGES
from topboard_server.http import Endpoint
from topboard_server.routes.tournaments import ALL, ONE

_REF = "#/components/schemas/"
# A summary names its query string's values in backticks.
_WHOLE_NUMBERS = "round session board page entrants boards copies winners tables".split()
_TEXTS = "find list entrant table form text language percent".split()
_FILE: dict[str, Any] = {"application/octet-stream": {}}


def describe(endpoints: Sequence[Endpoint]) -> dict[str, Any]:
    paths: dict[str, dict[str, Any]] = {}
    for endpoint in endpoints:
        paths.setdefault(endpoint.path.replace(":path", ""), {})[endpoint.method.lower()] = _operation(endpoint)
    paths[f"{ONE}/socket"] = {"get": _socket()}
    key = {"type": "http", "scheme": "bearer", "description": "The director's key or a code, percent-encoded"}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Topboard", "version": __version__, "description": "Live scoring for duplicate bridge."},
        "paths": dict(sorted(paths.items())),
        "components": {"schemas": _schemas(), "securitySchemes": {"key": key}},
    }


def _operation(endpoint: Endpoint) -> dict[str, Any]:
    path = endpoint.path.replace(":path", "")
    in_path = re.findall(r"{(\w+)}", path)
    named = [name for name in dict.fromkeys(re.findall(r"`(\w+)`", endpoint.summary)) if name not in in_path]
    operation: dict[str, Any] = {
        "operationId": "_".join([endpoint.method.lower(), *re.findall(r"[a-z]+", path.removeprefix("/api/v1"))]),
        "summary": endpoint.summary,
        "x-roles": list(endpoint.roles),
        "security": [{}, {"key": []}] if "viewer" in endpoint.roles else [{"key": []}],
        "parameters": [
            *map(_in_path, in_path),
            *(
                {"name": name, "in": "query", "schema": {"type": "integer" if name in _WHOLE_NUMBERS else "string"}}
                for name in named
                if name in _WHOLE_NUMBERS + _TEXTS
            ),
        ],
        "responses": {"200": {"description": endpoint.summary}, "default": _answer("Refused", "Failure")},
    }
    if endpoint.method == "POST":
        operation["requestBody"] = {"content": _body(path)}
    if (endpoint.method, path) in (("POST", ALL), ("POST", f"{ONE}/commands")):
        operation["responses"] |= {
            "200": _answer("Accepted", "Verdict"),
            "202": _answer("Held; or `stored`, with no verdict yet", "Verdict"),
            "409": _answer("Refused", "Verdict"),
        }
    return operation


def _body(path: str) -> dict[str, Any]:
    shapes = {
        ALL: _ref("CreateTournament"),
        f"{ONE}/commands": _ref("Command"),
        f"{ONE}/preview": _ref("Command"),
        "/api/v1/table-code": {"type": "object", "properties": {"code": {"type": "string"}}, "required": ["code"]},
    }
    return {"application/json": {"schema": shapes[path]}} if path in shapes else _FILE


def _socket() -> dict[str, Any]:
    return {
        "operationId": "socket",
        "summary": "The websocket: pages as they change, and commands with their verdicts",
        "parameters": [_in_path("tournament")],
        "responses": {"101": {"description": "The socket is open"}, "403": {"description": "Another site's page"}},
        "x-websocket": {
            "subprotocols": list(SUBPROTOCOLS),
            "client": _ref("ClientMessage"),
            "server": _ref("ServerMessage"),
        },
    }


def _schemas() -> dict[str, Any]:
    settings = (Rules, Reveal, Publication)  # commands take any of their fields
    shapes = [*COMMANDS.values(), *MESSAGES.values(), *ANSWERS.values(), Verdict, Failure, *settings]
    _, found = TypeAdapter.json_schemas(
        [(shape.__name__, "validation", TypeAdapter(shape)) for shape in shapes], ref_template=_REF + "{model}"
    )
    schemas: dict[str, Any] = found["$defs"]
    for name, kinds in (("Command", COMMANDS), ("ClientMessage", MESSAGES), ("ServerMessage", ANSWERS)):
        schemas[name] = _one_of(kinds)
        for kind in kinds.values():  # Python fills these in, but on the wire they must be given
            own = schemas[kind.__name__]
            own["required"] = ["type", *(["id"] if kinds is COMMANDS else []), *own.get("required", ())]
    for command in COMMANDS.values():
        schemas[command.__name__]["x-roles"] = list(command.roles)
    schemas["Send"]["properties"]["command"] = _ref("Command")
    verdict = schemas["Verdict"]["properties"]
    verdict["status"]["enum"].append("stored")
    verdict["tournament"] = {"type": "string", "description": "The id of the tournament that was created"}
    return schemas


def _one_of(kinds: Mapping[str, type]) -> dict[str, Any]:
    return {
        "oneOf": [_ref(kind.__name__) for kind in kinds.values()],
        "discriminator": {"propertyName": "type", "mapping": {n: _REF + kind.__name__ for n, kind in kinds.items()}},
    }


def _in_path(name: str) -> dict[str, Any]:
    return {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}


def _answer(description: str, shape: str) -> dict[str, Any]:
    return {"description": description, "content": {"application/json": {"schema": _ref(shape)}}}


def _ref(name: str) -> dict[str, str]:
    return {"$ref": _REF + name}
