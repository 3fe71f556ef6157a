"""How answers and errors are written."""

import asyncio
import re
from collections.abc import Callable, Coroutine, Mapping
from typing import Any
from urllib.parse import quote

from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from topboard.errors import InputError, RefusalError
from topboard.exports.kinds import Download
from topboard.store.interface import DamagedError, StoreError
from topboard.wire.codec import to_json
from topboard.wire.server_messages import Failure
from topboard_server.metrics import count_refusal

HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_TO_ANY_ORIGIN = {"Access-Control-Allow-Origin": "*"}
_STATUS = {
    "bad_key": 401,
    "forbidden": 403,
    "bad_origin": 403,
    "hidden": 403,
    "no_tournament": 404,
    "not_found": 404,
    "changed": 409,
    "too_slow": 408,
    "too_large": 413,
    "not_scoring": 503,
}


class Route(APIRoute):
    """Every error has a `Failure` for its body."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def handle(request: Request) -> Response:
            try:
                return await handler(request)
            except RefusalError as refusal:
                status = 429 if "retry_after" in refusal.details else _STATUS.get(refusal.code, 400)
                return _failure(status, refusal.code, str(refusal), refusal.details)
            except RequestValidationError as error:
                return _failure(400, "malformed", _about_parameter(error.errors()[0]), {})
            except InputError as error:
                return _failure(400, "malformed", str(error), dict(error.details))
            except DamagedError as error:
                return _failure(503, "store_down", str(error), {})
            except StoreError:
                return _failure(503, "store_down", "The store is not answering. Try again shortly.", {})
            except asyncio.CancelledError:  # uvicorn's way of ending what is still waiting; it would answer 500
                return _failure(503, "stopping", "The server is stopping. Try again shortly.", {})
            except ClientDisconnect:
                return Response(status_code=400)

        return handle


class PublicRoute(Route):
    """A page of any site may read it, without a key. With one the browser asks first, and is never told yes."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def handle(request: Request) -> Response:
            response = await handler(request)
            if "authorization" in request.headers:
                return response
            # The response itself may be a cached one, which others share.
            return Response(response.body, response.status_code, {**response.headers, **_TO_ANY_ORIGIN})

        return handle


def respond(answer: object, status: int = 200) -> Response:
    if isinstance(answer, Response):
        return answer
    if isinstance(answer, Download):
        headers = {**HEADERS, "Content-Disposition": f"attachment; filename*=UTF-8''{quote(answer.name, safe='')}"}
        headers["Content-Security-Policy"] = "sandbox"  # a copy's file is a stranger's
        return Response(answer.content, status, headers, answer.media_type)
    return Response(to_json(answer), status, HEADERS, "application/json")


def _failure(status: int, code: str, reason: str, details: dict[str, str | int]) -> Response:
    count_refusal(code)
    response = respond(Failure(code=code, reason=reason, details=details), status)
    if status == 429:
        response.headers["Retry-After"] = str(details["retry_after"])
    return response


def _about_parameter(fault: Mapping[str, Any]) -> str:
    name, given = f"`{fault['loc'][1]}`", str(fault["input"])[:20]
    if fault["type"] == "missing":
        return f"Give {name}."
    if fault["type"] != "literal_error":
        return f"{name} must be a whole number, not {given!r}."
    choices = re.findall(r"'(\w+)'", fault["ctx"]["expected"])
    return (
        f"{name} is {' or '.join(choices)}."
        if len(choices) == 2
        else f"{name} is one of {', '.join(choices)}, not {given!r}."
    )
