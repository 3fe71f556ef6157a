"""What routes and sockets share: the store, the keys, the channels, and tournaments' states for queries."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any, TypeVar

from topboard.errors import InputError, RefusalError
from topboard.log.protocol import Stamp
from topboard.store.entries import pack_command
from topboard.store.interface import Store, StoreError
from topboard.store.replica import Replica
from topboard.tournament.registry import command_from
from topboard.tournament.state import Tournament
from topboard.views.pages.codes import GENERATIONS
from topboard.wire.codec import unpack
from topboard_server.access import Keys, table_named
from topboard_server.answers import Answers
from topboard_server.channel import Channels
from topboard_server.guessing import Guesses
from topboard_server.limits import MEMBER_LOOKUPS, TABLE_MESSAGES, Seats
from topboard_server.logs import keep_secret
from topboard_server.pacing import Allowances, Queue

log = logging.getLogger("topboard.server")

T = TypeVar("T")

VIEWER = Stamp(role="viewer")
_REPLICAS_KEPT = 32
_VERDICT_WAIT_S = 15.0


def admitted(data: Any, who: Stamp) -> tuple[str, bytes]:
    """A command's id and its inbox form, if it has the right shape and this sender may send its kind."""
    if who.role not in ("table", "director"):
        raise RefusalError("forbidden", "Viewers can change nothing. Show a table's code or the director's key.")
    command = command_from(data)
    if not command.id.isprintable():
        raise InputError("A command's `id` must be printable text.")
    if who.role not in command.roles:
        raise RefusalError("forbidden", f"A {who.role} may not send {data['type']}.")
    return command.id, pack_command(data, who, time.time())


class Services:
    def __init__(self, store: Store, director_key: str) -> None:
        self.store = store
        self.keys = Keys(director_key)
        self.channels = Channels(store)
        self.guesses = Guesses()
        self.seats = Seats()
        self.table_messages = Allowances(TABLE_MESSAGES)
        self.member_lookups = Allowances(MEMBER_LOOKUPS)
        self.answers = Answers()
        self.public, self.room = Queue(share=0.3), Queue(share=0.6)
        self.typed_codes, self.monitors = Queue(share=0.2), Queue(share=0.05)
        keep_secret(director_key)
        if self.keys.weak:
            log.warning(
                "The director's key is easy to guess, and every table's code follows from it. "
                "Set TOPBOARD_DIRECTOR_KEY to 16 or more random characters, or unset it to have one made."
            )
        self._replicas: OrderedDict[str, tuple[asyncio.Lock, Replica]] = OrderedDict()

    async def require(self, tournament: str) -> None:
        if tournament not in self.channels.open and not await self.store.exists(tournament):
            raise RefusalError("no_tournament", "There is no such tournament on this server.")

    async def identify(self, tournament: str | None, key: str, address: str) -> Stamp:
        if not key:
            return VIEWER
        if not self.keys.weak and self.keys.is_director(key):  # beyond guessing, so it never waits behind guesses
            return Stamp(role="director")
        async with self.guesses.attempt(address, table_named(key) if tournament else "", f"{tournament}/{key}"):
            return await self.holder(tournament, key)

    async def holder(self, tournament: str | None, key: str) -> Stamp:
        """Whose key this is. Call it only within an attempt, which counts guesses."""
        if self.keys.is_director(key):
            return Stamp(role="director")
        if tournament is None:
            raise RefusalError("bad_key", "This is not the director's key.")
        (page,) = await self.store.read_pages(tournament, [GENERATIONS])
        generations = unpack(page) if page else await self.ask(tournament, lambda state: dict(state.tables.generations))
        return self.keys.holder(tournament, key, generations)

    def turn(self, who: Stamp, tournament: str | None, address: str) -> AbstractAsyncContextManager[None]:
        """A place in line for work that a request asks for. The public, the room and the director share no line."""
        if who.role == "director":
            return nullcontext()
        return self.public.turn(address) if who.role == "viewer" else self.room.turn((tournament, who.table))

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
        if who.role == "table" and not self.table_messages.of((tournament, who.table)).take():
            raise RefusalError("too_fast", f"Table {who.table} is sending too fast.", retry_after=1)
        waiter = _Waiter(who.table)
        async with self.channels.join(tournament, waiter) as channel:
            channel.post(waiter, command, packed)
            await asyncio.wait([waiter.answer], timeout=_VERDICT_WAIT_S)
            channel.forget(waiter, {command})
        verdict = waiter.answer.result() if waiter.answer.done() else None
        if verdict is None and not waiter.is_stored:
            raise StoreError("the command could not be stored")
        return verdict or {"id": command, "status": "stored"}


class _Waiter:
    def __init__(self, table: str) -> None:
        self.table = table
        self.is_stored = False
        self.answer: asyncio.Future[dict[str, Any] | None] = asyncio.get_running_loop().create_future()

    def stored(self, commands: list[str]) -> None:
        self.is_stored = True

    def decided(self, verdicts: list[dict[str, Any]]) -> None:
        if not self.answer.done():
            self.answer.set_result(verdicts[0] if verdicts else None)

    def codes_changed(self, generations: dict[str, int]) -> None:
        """The worker refuses a command under a revoked code."""

    def store_lost(self) -> None:
        self.decided([])
