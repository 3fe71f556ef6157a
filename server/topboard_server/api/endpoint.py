"""An HTTP endpoint: who may call it, what it takes and what it gives."""

import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, Literal

from fastapi import Depends
from pydantic import BeforeValidator
from starlette.requests import Request
from starlette.responses import Response

from topboard.club.addresses import FIRST_CLUB, club_of
from topboard.errors import RefusalError
from topboard.views.policy import VIEWER
from topboard_server.access.keys import club_named
from topboard_server.access.origins import address_of, bearer_key, check_origin
from topboard_server.access.rights import Roles, may
from topboard_server.api.call import Call
from topboard_server.api.responses import PublicRoute, Route, respond
from topboard_server.services import ONLY_A_COPY, Services

ALL = "/api/v1/tournaments"
ONE = ALL + "/{tournament}"
CLUBS = "/api/v1/clubs"
CLUB = CLUBS + "/{club}"
FILE = bytes  # as a request's body
YesOrNo = Literal["yes", "no"]
VERDICT_STATUS = {"accepted": 200, "held": 202, "stored": 202, "refused": 409}
# Ids that come from users or from a movement. A path is decoded before it is routed, so escaping a slash is not enough.
_MAY_HOLD_SLASHES = re.compile(r"\{(entrant|match|number|line)\}")


@dataclass(frozen=True, slots=True)
class Endpoint:
    """`answer` takes a `Call`, and then the path's and the query string's values, which FastAPI reads and checks.

    What it is declared to return is published as the shape of the answer.
    """

    method: str
    path: str  # a `{tournament}` or a `{club}` in it must exist
    summary: str
    answer: Callable[..., Awaitable[Any]]
    roles: Roles = ("director",)
    queued: bool = True  # whether all but the director wait their turn; if not, `answer` must limit its own work
    body: Any = None  # its shape, for the description: `answer` reads it, since its limit depends on the sender
    gives: Any = None  # if `answer` makes its own Response: the shape of the JSON in it, or another media type
    takes_club: bool = False  # in the query string; without it, the club is the key's, or else the first
    gives_verdict: bool = False  # whose `status` then decides the HTTP status

    @property
    def shape(self) -> Any:
        return self.gives or signature(self.answer).return_annotation

    @property
    def is_public(self) -> bool:
        """Whether it only gives what anyone may know."""
        return self.method == "GET" and "viewer" in self.roles and self.path.startswith("/api/")

    def route(self, **options: Any) -> Route:
        async def handle(call: Call, **params: object) -> Response:
            if ONE in self.path:
                del params["tournament"]
            params.pop("club", None)
            answer = await self._answer(call, params)
            return respond(answer, VERDICT_STATUS[answer["status"]] if self.gives_verdict else 200)

        handle.__signature__ = Signature(list(self._parameters()))  # type: ignore[attr-defined]
        methods = [self.method, "HEAD"] if self.method == "GET" else [self.method]
        path = _MAY_HOLD_SLASHES.sub(r"{\1:path}", self.path)
        return (PublicRoute if self.is_public else Route)(path, handle, **{"methods": methods, **options})

    def _parameters(self) -> Iterator[Parameter]:
        yield Parameter("call", Parameter.KEYWORD_ONLY, annotation=Annotated[Call, Depends(self._admit)])
        if ONE in self.path:
            yield Parameter("tournament", Parameter.KEYWORD_ONLY, annotation=str)
        if CLUB in self.path:
            yield Parameter("club", Parameter.KEYWORD_ONLY, annotation=str)
        if self.takes_club:
            yield Parameter("club", Parameter.KEYWORD_ONLY, annotation=str, default="")
        for each in list(signature(self.answer).parameters.values())[1:]:
            whole = each.annotation in (int, int | None)
            annotation = Annotated[each.annotation, BeforeValidator(_digits)] if whole else each.annotation
            yield each.replace(kind=Parameter.KEYWORD_ONLY, annotation=annotation)

    async def _answer(self, call: Call, params: Mapping[str, object]) -> Any:
        if call.who.role == "director" or not self.queued:
            return await self.answer(call, **params)
        await call.body()  # a slow sender must not hold up the queue
        tournament = call.request.path_params.get("tournament")
        async with call.services.turn(call.who, tournament, call.address, own_lane=False):
            return await self.answer(call, **params)

    async def _admit(self, request: Request) -> Call:
        services: Services = request.app.state.services
        if self.method != "GET":
            check_origin(request)
        tournament = request.path_params.get("tournament")
        key = bearer_key(request)
        if tournament is not None:
            if copy := await services.own_or_copy(tournament):
                if not self.is_public:
                    raise RefusalError("forbidden", ONLY_A_COPY)
                return Call(request, services, VIEWER, copy.club, copy)
            club = club_of(tournament)
        else:
            asked = request.query_params.get("club") if self.takes_club else request.path_params.get("club")
            if asked and not await services.clubs.exists(asked):
                raise RefusalError("not_found", "There is no such club on this server.")
            club = asked or club_named(key) or FIRST_CLUB
        who = await services.identify(club, tournament, key, address_of(request))
        if not may(who, self.roles):
            raise RefusalError("forbidden" if key else "bad_key", f"This is for: {', '.join(self.roles)}.")
        return Call(request, services, who, club)


def _digits(text: object) -> object:
    """Left to itself, pydantic would take `-1`, `1.0` and `1_0`."""
    if not re.fullmatch(r"[0-9]{1,9}", str(text)):
        raise ValueError("not a whole number")
    return text
