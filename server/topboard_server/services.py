"""What routes and sockets share: the store, the keys, the channels, and tournaments' states for queries."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from topboard.errors import RefusalError
from topboard.store.interface import Store, StoreError
from topboard.store.replica import Replica
from topboard.tournament.catalogue import command_from
from topboard.tournament.protocol import Stamp
from topboard.tournament.state import Tournament
from topboard.views.pages.codes import GENERATIONS
from topboard.wire.codec import unpack
from topboard.wire.stored import pack_command
from topboard_server.access import Keys
from topboard_server.channel import Channels

T = TypeVar("T")

VIEWER = Stamp(role="viewer")
_REPLICAS_KEPT = 32
_VERDICT_WAIT_S = 15.0


def admitted(data: Any, who: Stamp) -> tuple[str, bytes]:
    """A command's id and its inbox form, if it has the right shape and this sender may send its kind."""
    if who.role not in ("table", "director"):
        raise RefusalError("forbidden", "Viewers can change nothing. Show a table's code or the director's key.")
    command = command_from(data)
    if who.role not in command.roles:
        raise RefusalError("forbidden", f"A {who.role} may not send {data['type']}.")
    return command.id, pack_command(data, replace(who, at=time.time()))


class Services:
    def __init__(self, store: Store, director_key: str) -> None:
        self.store = store
        self.keys = Keys(director_key)
        self.channels = Channels(store)
        self._replicas: OrderedDict[str, tuple[asyncio.Lock, Replica]] = OrderedDict()

    async def require(self, tournament: str) -> None:
        if tournament not in self.channels.open and not await self.store.exists(tournament):
            raise RefusalError("no_tournament", "There is no such tournament on this server.")

    async def identify(self, tournament: str | None, key: str) -> Stamp:
        if not key:
            return VIEWER
        if self.keys.is_director(key):
            return Stamp(role="director")
        if tournament is None:
            raise RefusalError("bad_key", "This is not the director's key.")
        (page,) = await self.store.read_pages(tournament, [GENERATIONS])
        generations = unpack(page) if page else await self.ask(tournament, lambda state: dict(state.generations))
        return self.keys.holder(tournament, key, generations)

    async def ask(self, tournament: str, question: Callable[[Tournament], T]) -> T:
        """Answer from the log's state, in a thread. The answer must share nothing that the state may change."""
        if tournament not in self._replicas:
            self._replicas[tournament] = asyncio.Lock(), Replica(self.store, tournament)
        self._replicas.move_to_end(tournament)
        lock, replica = self._replicas[tournament]
        if len(self._replicas) > _REPLICAS_KEPT:
            self._replicas.popitem(last=False)

        async def answer() -> T:
            async with lock:
                return await asyncio.to_thread(question, await replica.catch_up())

        return await asyncio.shield(answer())  # a caller who gives up must not free the lock under the thread

    async def carry_out(self, tournament: str, data: Any, who: Stamp) -> dict[str, Any]:
        """Store a command and wait for its verdict. If no worker gives one in time, the status is `stored`."""
        command, packed = admitted(data, who)
        waiter = _Waiter()
        async with self.channels.join(tournament, waiter) as channel:
            channel.post(waiter, command, packed)
            await asyncio.wait([waiter.answer], timeout=_VERDICT_WAIT_S)
            channel.forget(waiter, {command})
        verdict = waiter.answer.result() if waiter.answer.done() else None
        if verdict is None and not waiter.is_stored:
            raise StoreError("the command could not be stored")
        return verdict or {"id": command, "status": "stored"}


class _Waiter:
    def __init__(self) -> None:
        self.is_stored = False
        self.answer: asyncio.Future[dict[str, Any] | None] = asyncio.get_running_loop().create_future()

    def stored(self, command: str) -> None:
        self.is_stored = True

    def decided(self, verdict: dict[str, Any] | None) -> None:
        if not self.answer.done():
            self.answer.set_result(verdict)

    def codes_changed(self, generations: dict[str, int]) -> None:
        """The worker refuses a command under a revoked code."""

    def store_lost(self) -> None:
        self.decided(None)
