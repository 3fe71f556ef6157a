"""Feeding the solver's process, and storing what it finds as facts."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec

from typing_extensions import TypedDict

from topboard.club.addresses import club_of
from topboard.errors import RefusalError
from topboard.log.protocol import Stamp
from topboard.model.deal import Analysis, Deal
from topboard.model.shapes import from_plain, to_plain
from topboard.store.interface import StoreError
from topboard.store.records import RecordReplica, pack_record
from topboard.tournament.deals.commands import RecordAnalysis
from topboard_server.analysis.process import solver_process
from topboard_server.services import Services

NOT_INSTALLED = "Double-dummy analysis is an optional extra, which is not installed. See Installing in the manual."
_SOLVE_LIMIT_S = 600
_REQUESTS = "/analysis"  # a collection of records, by tournament
_LEASE_S = 30.0  # it is renewed after each deal, and only saves wasted work
_LOOK_EVERY_S = 5.0

logger = logging.getLogger(__name__)


def installed() -> bool:
    return find_spec("endplay") is not None


@asynccontextmanager
async def solver(*, leads: bool = True) -> AsyncIterator[Callable[[Deal], Awaitable[Analysis]]]:
    if not installed():
        raise RefusalError("no_analysis", NOT_INSTALLED)
    async with solver_process("topboard_server.analysis.solver", _SOLVE_LIMIT_S) as ask:

        async def solve(deal: Deal) -> Analysis:
            return from_plain(Analysis, await ask({"deal": to_plain(deal), "leads": leads}))

        yield solve


class AnalysisProgress(TypedDict):
    available: bool
    running: bool
    done: int
    without_leads: int  # of those that are done
    total: int
    message: str


class Analyst:
    """One server's analysis: one tournament at a time, so that play keeps most of the machine.

    A request stays in the store until it is met, so any server takes it up, also after a restart.
    """

    def __init__(self, services: Services) -> None:
        self._services, self._store = services, services.store
        self._requests = RecordReplica(services.store, _REQUESTS, lambda _, token: token)
        self._name = secrets.token_hex(8)
        self._woken = asyncio.Event()
        self._failed: dict[str, tuple[bytes, str]] = {}  # the request that this server gave up, and why

    async def start(self, tournament: str) -> None:
        if not installed():
            raise RefusalError("no_analysis", NOT_INSTALLED)
        await self._store.write_records(_REQUESTS, {tournament: pack_record(secrets.token_hex(8))}, None)
        self._woken.set()

    async def progress(self, tournament: str, session: int | None = None) -> AnalysisProgress:
        # Asked first, so that a finished job is never shown with an old count.
        request = (await self._requests.catch_up()).get(tournament)
        trouble = self._trouble(tournament, request) if installed() else NOT_INSTALLED
        deals = [deal for deal in await self._deals(tournament) if session in (None, deal.session)]
        return {
            "available": installed(),
            "running": request is not None and not trouble,
            "done": sum(deal.analysis is not None for deal in deals),
            "without_leads": sum(deal.analysis is not None and not deal.analysis.leads for deal in deals),
            "total": len(deals),
            "message": trouble,
        }

    async def run(self) -> None:
        """Until cancelled."""
        while True:
            self._woken.clear()
            with suppress(StoreError):
                for tournament, request in (await self._requests.catch_up()).items():
                    if installed() and not self._trouble(tournament, request):
                        await self._take_up(tournament, request)
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_EVERY_S):
                    await self._woken.wait()

    def _trouble(self, tournament: str, request: bytes | None) -> str:
        failed, why = self._failed.get(tournament, (None, ""))
        return why if failed == request else ""

    async def _deals(self, tournament: str) -> list[Deal]:
        return await self._services.ask(tournament, lambda state: state.deals.in_order())

    async def _lease(self, tournament: str, seconds: float = _LEASE_S) -> bool:
        return await self._store.lease(f"{tournament}/analysis", self._name, seconds)

    async def _take_up(self, tournament: str, request: bytes) -> None:
        if not await self._lease(tournament):
            return
        try:
            if not await self._services.has(club_of(tournament), tournament) or await self._analyse(tournament):
                await self._finish(tournament, request)
        except StoreError:
            raise
        except Exception as error:  # the request stays, for the next start of a server
            logger.warning("The analysis of %s stopped: %r", tournament, error)
            self._failed[tournament] = request, f"The analysis stopped ({str(error) or 'no answer'}). Start it again."
        finally:
            with suppress(StoreError):
                await self._lease(tournament, 0.001)  # `release` would ask for a worker

    async def _analyse(self, tournament: str) -> bool:
        """False if another server has taken over."""
        deals = [deal for deal in await self._deals(tournament) if not (deal.analysis and deal.analysis.leads)]
        if not deals:
            return True
        async with solver() as solve:
            for deal in deals:
                command = RecordAnalysis(
                    session=deal.session,
                    board=deal.board,
                    hands=deal.hands,
                    analysis=await solve(deal),
                )
                await self._services.submit(tournament, to_plain(command), Stamp(role="director"))
                if not await self._lease(tournament):
                    return False
        return True

    async def _finish(self, tournament: str, request: bytes) -> None:
        """A request that has come meanwhile may be about other deals, and stays."""
        while (await self._requests.catch_up()).get(tournament) == request:
            await self._store.write_records(_REQUESTS, {tournament: None}, self._requests.head)
