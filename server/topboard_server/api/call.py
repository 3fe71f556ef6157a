"""One HTTP request whose sender is known."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any, TypeVar

from starlette.requests import Request

from topboard.club.state import Club
from topboard.errors import InputError, RefusalError
from topboard.log.protocol import Stamp
from topboard.views.club.audience import ClubAudience
from topboard.wire.codec import decode
from topboard_server.access.limits import MAX_BODY_BYTES, MAX_BODY_S, MAX_SMALL_BYTES
from topboard_server.access.origins import address_of
from topboard_server.copies.club import MergedClub
from topboard_server.copies.index import CopiedTournament
from topboard_server.services import Services
from topboard_server.upkeep import Upkeep

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Call:
    request: Request
    services: Services
    who: Stamp
    club: str  # that the request is about
    copy: CopiedTournament | None = None  # if the tournament is not this server's own

    @property
    def tournament(self) -> str:
        return str(self.request.path_params["tournament"])

    @property
    def address(self) -> str:
        return address_of(self.request)

    @property
    def upkeep(self) -> Upkeep:
        upkeep: Upkeep = self.request.app.state.upkeep
        return upkeep

    async def merged_club(self) -> MergedClub | None:
        """The club with its copies, if it has any. Staff work with its own events alone."""
        return await self.services.merged.of(self.club) if self.who.role == "viewer" else None

    async def show_club(self, view: Callable[[ClubAudience], T], club: Club | None = None) -> T:
        """Answer from the club as it stands, in a thread."""
        club = club or await self.services.clubs.club(self.club)
        return await asyncio.to_thread(view, ClubAudience(club, self.who, time.time(), date.today()))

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
