"""The shape of an HTTP endpoint: who may call it, and how its answers and errors are written."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, unquote

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from topboard.errors import InputError, RefusalError
from topboard.log.protocol import Role, Stamp
from topboard.store.interface import StoreError
from topboard.views.query import Download
from topboard.wire.codec import decode, to_json
from topboard_server.limits import MAX_BODY_BYTES as MAX_BODY_BYTES
from topboard_server.limits import MAX_BODY_S, MAX_SMALL_BYTES
from topboard_server.metrics import count_refusal
from topboard_server.origins import address_of, check_origin
from topboard_server.services import Services

_STATUS = {
    "bad_key": 401,
    "forbidden": 403,
    "bad_origin": 403,
    "hidden": 403,
    "no_tournament": 404,
    "not_found": 404,
    "too_slow": 408,
    "too_large": 413,
}


@dataclass(frozen=True, slots=True)
class Call:
    request: Request
    services: Services
    who: Stamp

    @property
    def tournament(self) -> str:
        return str(self.request.path_params["tournament"])

    @property
    def address(self) -> str:
        return address_of(self.request)

    async def body(self) -> bytes:
        if not hasattr(self.request.state, "body"):
            try:
                async with asyncio.timeout(MAX_BODY_S * (10 if self.who.role == "director" else 1)):
                    self.request.state.body = await self._read()
            except TimeoutError:
                raise RefusalError("too_slow", "The request's body took too long to arrive.") from None
        body: bytes = self.request.state.body
        return body

    async def _read(self) -> bytes:
        most = MAX_BODY_BYTES if self.who.role == "director" else MAX_SMALL_BYTES
        body = bytearray()
        async for chunk in self.request.stream():
            body += chunk
            if len(body) > most:
                raise RefusalError("too_large", f"A {self.who.role}'s request holds at most {most:,} bytes.")
        return bytes(body)

    async def json(self) -> dict[str, Any]:
        data = decode(await self.body(), "json")
        if not isinstance(data, dict):
            raise InputError("The request's body must be a JSON object.")
        return data


@dataclass(frozen=True, slots=True)
class Endpoint:
    method: str
    path: str  # a `{tournament}` in it must exist
    summary: str
    answer: Callable[[Call], Awaitable[object]]  # a Response, a Download, or plain data
    roles: tuple[Role, ...] = ("director",)
    queued: bool = True  # whether all but the director wait their turn; if not, `answer` must limit its own work

    def route(self) -> Route:
        return Route(self.path, self._handle, methods=[self.method])

    async def _handle(self, request: Request) -> Response:
        try:
            call = await self._admit(request)
            if call.who.role == "director" or not self.queued:
                return respond(await self.answer(call))
            await call.body()  # a slow sender must not hold up the line
            async with call.services.turn(call.who, request.path_params.get("tournament"), call.address):
                return respond(await self.answer(call))
        except RefusalError as refusal:
            status = 429 if "retry_after" in refusal.details else _STATUS.get(refusal.code, 400)
            return _failure(status, refusal.code, str(refusal), refusal.details)
        except InputError as error:
            return _failure(400, "malformed", str(error), {})
        except StoreError:
            return _failure(503, "store_down", "The store is not answering. Try again shortly.", {})
        except asyncio.CancelledError:  # uvicorn's way of ending what is still waiting; it would answer 500
            return _failure(503, "stopping", "The server is stopping. Try again shortly.", {})
        except ClientDisconnect:
            return Response(status_code=400)

    async def _admit(self, request: Request) -> Call:
        services: Services = request.app.state.services
        if self.method != "GET":
            check_origin(request)
        tournament = request.path_params.get("tournament")
        if tournament is not None:
            await services.require(tournament)
        key = unquote(request.headers.get("authorization", "").removeprefix("Bearer "))
        who = await services.identify(tournament, key, address_of(request))
        if who.role not in self.roles:
            raise RefusalError("forbidden" if key else "bad_key", f"This is for: {', '.join(self.roles)}.")
        return Call(request, services, who)


def respond(answer: object, status: int = 200) -> Response:
    if isinstance(answer, Response):
        return answer
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    if isinstance(answer, Download):
        headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(answer.name, safe='')}"
        return Response(answer.content, status, headers, answer.media_type)
    return Response(to_json(answer), status, headers, "application/json")


def _failure(status: int, code: str, reason: str, details: dict[str, str | int]) -> Response:
    count_refusal(code)
    response = respond({"code": code, "reason": reason, "details": details}, status)
    if status == 429:
        response.headers["Retry-After"] = str(details["retry_after"])
    return response
