"""Feeding the solver's process, and storing what it finds as facts."""

import asyncio
import json
import logging
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec

from typing_extensions import TypedDict

from topboard.errors import RefusalError
from topboard.log.protocol import Stamp
from topboard.model.deal import Analysis, Deal
from topboard.model.shapes import from_plain, to_plain
from topboard.store.interface import StoreError
from topboard.tournament.deals.commands import RecordAnalysis
from topboard_server.services import Services

NOT_INSTALLED = 'Double-dummy analysis is an optional extra. Install it with: pip install "topboard[analysis]"'
_SOLVE_LIMIT_S = 600

logger = logging.getLogger(__name__)


def installed() -> bool:
    return find_spec("endplay") is not None


@asynccontextmanager
async def solver() -> AsyncIterator[Callable[[Deal], Awaitable[Analysis]]]:
    if not installed():
        raise RefusalError("no_analysis", NOT_INSTALLED)
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "topboard_server.analysis.solver"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )

    async def solve(deal: Deal) -> Analysis:
        assert process.stdin
        assert process.stdout
        process.stdin.write(json.dumps(to_plain(deal)).encode() + b"\n")
        line = await asyncio.wait_for(process.stdout.readline(), _SOLVE_LIMIT_S)
        if not line:
            raise ChildProcessError(f"the solver stopped at board {deal.board}")
        return from_plain(Analysis, json.loads(line))

    try:
        yield solve
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        try:
            await process.wait()
        except asyncio.CancelledError:  # its pipes close only once it has ended, which takes a moment
            await process.wait()
            raise


class AnalysisProgress(TypedDict):
    available: bool
    running: bool
    done: int
    total: int
    message: str


class Analyst:
    """One server's analysis: one tournament at a time, so that play keeps most of the machine."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._turn = asyncio.Lock()
        self._jobs: dict[str, asyncio.Task[None]] = {}
        self._wanted: set[str] = set()  # asked for since their deals were last looked at
        self._troubles: dict[str, str] = {}

    def start(self, tournament: str) -> None:
        if not installed():
            raise RefusalError("no_analysis", NOT_INSTALLED)
        self._troubles.pop(tournament, None)
        self._wanted.add(tournament)
        if tournament not in self._jobs:
            self._jobs[tournament] = asyncio.create_task(self._run(tournament))

    async def progress(self, tournament: str, session: int | None = None) -> AnalysisProgress:
        running = tournament in self._jobs  # asked first, so that a finished job is never shown with an old count
        deals = [deal for deal in await self._deals(tournament) if session in (None, deal.session)]
        return {
            "available": installed(),
            "running": running,
            "done": sum(deal.analysis is not None for deal in deals),
            "total": len(deals),
            "message": self._troubles.get(tournament, "" if installed() else NOT_INSTALLED),
        }

    async def _deals(self, tournament: str) -> list[Deal]:
        return await self._services.ask(tournament, lambda state: state.deals.in_order())

    async def _run(self, tournament: str) -> None:
        try:
            while tournament in self._wanted:
                self._wanted.discard(tournament)
                if waiting := [deal for deal in await self._deals(tournament) if deal.analysis is None]:
                    await self._analyse(tournament, waiting)
        except (OSError, StoreError, ValueError) as error:
            logger.warning("The analysis of %s stopped: %r", tournament, error)
            self._troubles[tournament] = f"The analysis stopped ({str(error) or 'no answer'}). Start it again."
        finally:
            del self._jobs[tournament]

    async def _analyse(self, tournament: str, deals: list[Deal]) -> None:
        async with self._turn, solver() as solve:
            for deal in deals:
                command = RecordAnalysis(
                    session=deal.session,
                    board=deal.board,
                    hands=deal.hands,
                    analysis=await solve(deal),
                )
                await self._services.submit(tournament, to_plain(command), Stamp(role="director"))
