"""What routes and sockets share: the store, the keys, the channels, and tournaments' states for queries."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any, Protocol, TypeVar

from topboard.club.addresses import club_of
from topboard.errors import InputError, RefusalError
from topboard.log.protocol import Command, Stamp
from topboard.store.clubs import Clubs
from topboard.store.entries import RecentCommands
from topboard.store.interface import Store, StoreError
from topboard.tournament.registry import command_from
from topboard.tournament.state import Tournament
from topboard.views.pages import GENERATIONS
from topboard.views.policy import VIEWER, Audience
from topboard.wire.codec import unpack
from topboard.wire.server_messages import CommandAnswer
from topboard_server.access.keys import Keys, club_named, staff_holding, table_named
from topboard_server.access.limits import MEMBER_LOOKUPS, PUBLISHED_BYTES, SUGGESTIONS, TABLE_MESSAGES, SocketCount
from topboard_server.access.rate_limits import FairScheduler, TokenBuckets
from topboard_server.access.rights import may, senders_of
from topboard_server.access.throttle import LoginThrottle
from topboard_server.copies.channels import CopyChannels
from topboard_server.copies.club import MergedClubs
from topboard_server.copies.index import CopiedTournament, Copies
from topboard_server.hosting.logs import keep_secret
from topboard_server.live.channel import Channels
from topboard_server.readers import Readers
from topboard_server.response_cache import ResponseCache
from topboard_workers.offload.jobs import shown
from topboard_workers.offload.pool import ProcessPool

log = logging.getLogger("topboard.server")

T = TypeVar("T")

RECORDS_MAX_AGE_S = 1.0  # what another server changes in a club takes this long to count here
_VERDICT_WAIT_S = 15.0
_LONG_AMONG_OTHERS, _LONG_ALONE = 500, 5000  # results
SEARCH_SIZE = 1000  # a search for a movement takes about as long as an export of so many
ONLY_A_COPY = "This server has only a copy of the event, which takes no keys and no commands. Use the hall's address."


def permitted_command(data: Any, who: Stamp) -> Command:
    if who.role not in ("table", "director"):
        raise RefusalError("forbidden", "Viewers can change nothing. Show a table's code or the director's key.")
    command = command_from(data)
    if not command.id.isprintable():
        raise InputError("A command's `id` must be printable text.")
    if not may(who, senders_of(type(command))):
        raise RefusalError("forbidden", f"A {who.staff_role or who.role} may not send {data['type']}.")
    return command


class StaffSocket(Protocol):
    def key_revoked(self) -> None: ...


class Services:
    def __init__(self, store: Store, director_key: str) -> None:
        self.store = store
        self.clubs = Clubs(store)
        self.staff_sockets: dict[StaffSocket, tuple[str, str]] = {}  # each with its club and its key
        self.keys = Keys(director_key)
        self.channels = Channels(store)
        self.copies = Copies(store)
        self.copy_channels = CopyChannels(self.copies)
        self.merged = MergedClubs(self.clubs, self.copies)
        self.publisher_sockets: Counter[str] = Counter()  # by club
        self.published_bytes = TokenBuckets(PUBLISHED_BYTES)
        self.throttle = LoginThrottle()
        self.sockets = SocketCount()
        self.table_messages = TokenBuckets(TABLE_MESSAGES)
        self.member_lookups = TokenBuckets(MEMBER_LOOKUPS)
        self.suggestions = TokenBuckets(SUGGESTIONS)
        self.responses = ResponseCache()
        self.recent_commands = RecentCommands()
        self.pool = ProcessPool(store)
        self._long_work = FairScheduler(share=1)  # the work is another process's, so only the order matters
        self.public, self.room = FairScheduler(share=0.3), FairScheduler(share=0.6)
        self.typed_codes, self.monitors = FairScheduler(share=0.2), FairScheduler(share=0.05)
        self.publishing = FairScheduler(share=0.3)  # for working out what is sent to a public server
        keep_secret(director_key)
        if self.keys.weak:
            log.warning(
                "The director's key is easy to guess, and every table's code follows from it. "
                "Set TOPBOARD_DIRECTOR_KEY to 16 or more random characters, or unset it to have one made."
            )
        self._readers = Readers(store)

    async def require(self, tournament: str, club: str | None = None) -> None:
        if not await self.has(club or club_of(tournament), tournament):
            raise RefusalError("no_tournament", "There is no such tournament on this server.")

    async def own_or_copy(self, tournament: str) -> CopiedTournament | None:
        """None for one of this server's own events, which always come first. Raises if it is neither."""
        if await self.has(club_of(tournament), tournament):
            return None
        copy = await self.copies.find(tournament) or await self.copies.find(tournament, 0)
        if copy is None or await self.store.exists(tournament):
            raise RefusalError("no_tournament", "There is no such tournament on this server.")
        return copy

    async def has(self, club: str, tournament: str) -> bool:
        """Whether it is one of the club's events, and is not deleted."""
        if club_of(tournament) != club or not (tournament in self.channels.open or await self.store.exists(tournament)):
            return False
        return not (await self.clubs.records(club, RECORDS_MAX_AGE_S)).is_deleted(tournament)

    async def identify(self, club: str, tournament: str | None, key: str, address: str) -> Stamp:
        """The key of another club's staff is as wrong as any."""
        if not key:
            return VIEWER
        if not self.keys.weak and self.keys.is_director(key):  # beyond guessing, so it never waits behind guesses
            return Stamp(role="director")
        async with self.throttle.attempt(address, table_named(key) if tournament else "", f"{tournament}/{key}"):
            if club_named(key) == club and (who := staff_holding(await self.clubs.records(club), key)):
                return who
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

    def turn(
        self, who: Stamp, tournament: str | None, address: str, *, own_lane: bool = True
    ) -> AbstractAsyncContextManager[None]:
        """A turn for the work that a request asks for. In the event's own lane, only what `show` does is counted."""
        if who.role == "director":
            return nullcontext()
        lane = tournament if own_lane else None
        return (
            self.public.turn(address, lane) if who.role == "viewer" else self.room.turn((tournament, who.table), lane)
        )

    async def ask(self, tournament: str, question: Callable[[Tournament], T]) -> T:
        """Answer from the log's state, in a thread. The answer must share nothing that the state may change."""
        return await self.show(tournament, VIEWER, lambda audience: question(audience.state))

    async def show(self, tournament: str, who: Stamp, view: Callable[[Audience], T]) -> T:
        """The same, for a question whose answer depends on who asks."""
        return await self._readers.answer(tournament, lambda indexes: view(Audience(indexes, who)))

    async def show_long(
        self, tournament: str, who: Stamp, address: str, view: Callable[[Audience], T], least_size: int = 0
    ) -> T:
        """The same, in its turn, for a view that goes through the whole event. It must be one that pickles."""
        async with self.turn(who, tournament, address):
            size = await self.ask(tournament, lambda state: len(state.results) + len(state.entrants))
            if not self._is_long(max(size, least_size), tournament):
                return await self.show(tournament, who, view)
        # All but the staff share one process, so that strangers cannot fill the pool.
        async with nullcontext() if who.role == "director" else self._long_work.turn(address, "long work"):
            return await self.pool.call_with_event(tournament, shown, who, view)

    async def work(self, work: Callable[[], T], size: int, tournament: str | None = None) -> T:
        """Work that needs no event's state, and takes about as long as an export of `size` results."""
        return await (self.pool.call(work) if self._is_long(size, tournament) else asyncio.to_thread(work))

    def _is_long(self, size: int, tournament: str | None) -> bool:
        """Starting a process takes a second, which a club that has one evening open should not have to wait."""
        return size > (_LONG_AMONG_OTHERS if self.channels.open.keys() - {tournament} else _LONG_ALONE)

    def validate_command(self, data: Any, who: Stamp) -> tuple[str, bytes]:
        """A command's id and its inbox form, if it has the right shape and this sender may send its kind."""
        command = permitted_command(data, who)
        return command.id, self.recent_commands.pack(command, data, who.sent_at(time.time()))

    async def submit(self, tournament: str, data: Any, who: Stamp) -> CommandAnswer:
        """Store a command and wait for its verdict. If no worker gives one in time, the status is `stored`."""
        command, packed = self.validate_command(data, who)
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
        self.answer: asyncio.Future[CommandAnswer | None] = asyncio.get_running_loop().create_future()

    def stored(self, commands: list[str]) -> None:
        self.is_stored = True

    def decided(self, verdicts: list[CommandAnswer]) -> None:
        if not self.answer.done():
            self.answer.set_result(verdicts[0] if verdicts else None)

    def codes_changed(self, generations: dict[str, int]) -> None:
        """The worker refuses a command under a revoked code."""

    def store_lost(self) -> None:
        self.decided([])
