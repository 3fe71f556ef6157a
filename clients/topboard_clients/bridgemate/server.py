"""The event's server, as the link calls it."""

import secrets
from typing import Any
from urllib.parse import quote, urlencode

import httpx

from topboard.errors import RefusalError
from topboard.log.protocol import Command
from topboard.model.member import Member
from topboard.model.shapes import from_stored, to_plain
from topboard.views.bridgemates.batch import UnitBatch
from topboard.views.bridgemates.plan import UnitPlan
from topboard.views.bridgemates.status import LinkStatus
from topboard_clients.api import call_with


class Server:
    """Every method raises ConnectionError at once if the server is away."""

    def __init__(self, http: httpx.AsyncClient, url: str, tournament: str) -> None:
        self._http, self._url, self._path = http, url, f"tournaments/{quote(tournament, safe='')}"
        self._name = secrets.token_hex(8)
        self._plan: UnitPlan | None = None

    async def report(self, status: LinkStatus | None) -> bool:
        """Whether this link may work."""
        answer = await self._call("bridgemates/status", {"link": self._name, "status": status and to_plain(status)})
        return bool(answer["may_work"])

    async def plan(self) -> UnitPlan:
        unless = urlencode({"unless": self._plan.edition if self._plan else ""})
        plan = (await self._call(f"bridgemates/plan?{unless}", {}))["plan"]
        if plan is not None or self._plan is None:
            self._plan = from_stored(UnitPlan, plan)
        return self._plan

    async def members(self) -> list[Member]:
        return from_stored(list[Member], (await self._call("bridgemates/members"))["members"])

    async def take(self, batch: UnitBatch) -> int:
        """Gives how many results have been heard in all."""
        return int((await self._call("bridgemates/batches", to_plain(batch)))["heard"])

    async def send(self, command: Command) -> None:
        verdict = await self._call("commands", to_plain(command))
        if verdict["status"] == "stored":
            raise ConnectionError("No worker is scoring.")
        if verdict["status"] != "accepted":
            raise RefusalError(verdict["code"], verdict["reason"])

    async def _call(self, path: str, body: object = None) -> Any:
        return await call_with(self._http, self._url, f"{self._path}/{path}", body, patience_s=0)
