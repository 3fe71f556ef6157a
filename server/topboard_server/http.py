"""The shape of an HTTP endpoint: who may call it, and how its answers and errors are written."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, unquote

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from topboard.errors import InputError, RefusalError
from topboard.store.interface import StoreError
from topboard.tournament.protocol import Role, Stamp
from topboard.views.query import Download
from topboard.wire.codec import decode, to_json
from topboard_server.services import Services

MAX_BODY_BYTES = 16_000_000
_STATUS = {"bad_key": 401, "forbidden": 403, "hidden": 403, "no_tournament": 404, "not_found": 404, "too_large": 413}


@dataclass(frozen=True, slots=True)
class Call:
    request: Request
    services: Services
    who: Stamp

    @property
    def tournament(self) -> str:
        return str(self.request.path_params["tournament"])

    async def body(self) -> bytes:
        body = bytearray()
        async for chunk in self.request.stream():
            body += chunk
            if len(body) > MAX_BODY_BYTES:
                raise RefusalError("too_large", f"A request holds at most {MAX_BODY_BYTES // 1_000_000} MB.")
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

    def route(self) -> Route:
        return Route(self.path, self._handle, methods=[self.method])

    async def _handle(self, request: Request) -> Response:
        try:
            return respond(await self.answer(await self._admit(request)))
        except RefusalError as refusal:
            return _failure(_STATUS.get(refusal.code, 400), refusal.code, str(refusal), refusal.details)
        except InputError as error:
            return _failure(400, "malformed", str(error), {})
        except StoreError:
            return _failure(503, "store_down", "The store is not answering. Try again shortly.", {})
        except ClientDisconnect:
            return Response(status_code=400)

    async def _admit(self, request: Request) -> Call:
        services: Services = request.app.state.services
        tournament = request.path_params.get("tournament")
        if tournament is not None:
            await services.require(tournament)
        key = unquote(request.headers.get("authorization", "").removeprefix("Bearer "))
        who = await services.identify(tournament, key)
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
    return respond({"code": code, "reason": reason.encode(errors="replace").decode(), "details": details}, status)
