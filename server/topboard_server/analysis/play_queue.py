"""Positions on their way to the solver: a bounded queue in which addresses take turns, and a cache in front of it."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress

from cachetools import LRUCache

from topboard.errors import RefusalError
from topboard_server.access import limits
from topboard_server.access.rate_limits import FairScheduler
from topboard_server.analysis import play_solver
from topboard_server.analysis.play_solver import Position
from topboard_server.analysis.process import solver_process

_IDLE_S = 300.0  # the process holds some 150 MB, and takes a second to start again
_POSITIONS_KEPT = 20_000

logger = logging.getLogger(__name__)


class PlayQueue:
    def __init__(self) -> None:
        self._solved: LRUCache[Position, dict[str, int]] = LRUCache(_POSITIONS_KEPT)
        self._waiting: Counter[str] = Counter()  # by address
        self._turns = FairScheduler(share=1)  # the work is another process's, so only the order matters
        self._next: asyncio.Queue[tuple[Position, asyncio.Future[dict[str, int]]]] = asyncio.Queue()

    async def solve(self, position: Position, address: str) -> dict[str, int]:
        """As `play_solver.solve`. The answer is shared, and must not be changed."""
        if position in self._solved:
            return self._solved[position]
        if self._waiting.total() >= limits.MAX_POSITIONS or self._waiting[address] >= limits.MAX_POSITIONS_EACH:
            raise RefusalError("busy", "The solver has too many positions waiting. Try again shortly.", retry_after=2)
        self._waiting[address] += 1
        try:
            async with self._turns.turn(address):
                if position not in self._solved:  # someone ahead may have asked the same
                    self._solved[position] = await self._ask(position)
                return self._solved[position]
        except OSError as error:
            logger.warning("The solver gave no answer to a position: %r", error)
            raise RefusalError("not_solved", "The solver did not finish this position.", retry_after=5) from None
        finally:
            self._waiting -= Counter([address])

    async def _ask(self, position: Position) -> dict[str, int]:
        with suppress(ChildProcessError):  # the process may have died while idle, so a new one gets a try
            return await self._hand_over(position)
        return await self._hand_over(position)

    def _hand_over(self, position: Position) -> asyncio.Future[dict[str, int]]:
        answer = asyncio.get_running_loop().create_future()
        self._next.put_nowait((position, answer))
        return answer

    async def run(self) -> None:
        """Owns the process: starts it for a position, and ends it when it is idle or fails, or on being cancelled."""
        while True:
            position, answer = await self._next.get()
            try:
                async with solver_process(play_solver.__name__, limits.MAX_POSITION_S) as ask:
                    while True:
                        tricks = await ask(position)
                        if not answer.done():
                            answer.set_result(tricks)
                        async with asyncio.timeout(_IDLE_S):
                            position, answer = await self._next.get()
            except (OSError, ValueError) as error:  # if it was only idle, nobody is waiting
                if not answer.done():
                    answer.set_exception(error if isinstance(error, OSError) else ChildProcessError(error))
