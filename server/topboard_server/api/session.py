"""One websocket, from its handshake to its close."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from starlette.websockets import WebSocket

from topboard.club.addresses import club_of
from topboard.errors import InputError, RefusalError, code_of
from topboard.log.protocol import Stamp
from topboard.store.interface import StoreError
from topboard.views.pages import PRESENCE
from topboard.views.policy import VIEWER, may_watch
from topboard.wire.client_messages import MAX_PAGES, Hello, Ping, Send, Subscribe, Unsubscribe, message_from
from topboard.wire.codec import SUBPROTOCOLS, Encoding, decode, encode
from topboard.wire.server_messages import CommandAnswer, Error, Pong, Stored, Welcome
from topboard_server.access.limits import MAX_SMALL_BYTES, OVERFLOW_S, VIEWER_MESSAGES
from topboard_server.access.origins import address_of, check_origin
from topboard_server.access.rate_limits import TokenBucket
from topboard_server.copies.index import CopiedTournament
from topboard_server.live.channel import Channel
from topboard_server.live.message_queue import Event, Wait
from topboard_server.live.socket_writer import Frame, writer_for
from topboard_server.live.watched_page import Delivery
from topboard_server.metrics import SOCKETS, count_refusal
from topboard_server.services import ONLY_A_COPY, Services

# Close codes. After 1013 a client should try again; after the others, the same attempt would fail again.
TRY_LATER, TOO_LARGE, BAD_KEY, NO_TOURNAMENT, SERVER_FAULT = 1013, 1009, 4401, 4404, 1011
_TURN = 32  # messages before others get the event loop
_MAX_UNSTORED = 1000  # beyond this a sender is not read until the store has caught up


async def serve_socket(socket: WebSocket) -> None:
    public = socket.query_params.get("public") == "yes"  # it takes no key, so a page of any site may open it
    try:
        if not public:
            check_origin(socket)
    except RefusalError as refusal:
        count_refusal(refusal.code)
        await socket.close()  # before the handshake, this is a 403
        return
    offered = next((name for name in socket.scope.get("subprotocols", ()) if name in SUBPROTOCOLS), None)
    await socket.accept(offered)
    await Session(socket, SUBPROTOCOLS[offered] if offered else "json", public=public).run()


class Session:
    """Thousands are open at once, so it keeps no task, and nothing of the handshake."""

    def __init__(self, socket: WebSocket, encoding: Encoding, *, public: bool = False) -> None:
        self._address = address_of(socket)
        self._public = public
        self._copy: CopiedTournament | None = None
        self._channel: Channel | None = None
        self._encoding = encoding
        self._services: Services = socket.app.state.services
        self._tournament: str = socket.path_params["tournament"]
        self._writer = writer_for(socket, lambda: self._end(TRY_LATER))
        self._who = VIEWER
        self.table = ""  # whose verdicts it hears
        self._bucket: TokenBucket | None = TokenBucket(VIEWER_MESSAGES)
        self._waiting: asyncio.TimerHandle | None = None  # to show a key, on a full server
        self._pages: dict[str, Delivery] = {}
        self._undecided: set[str] = set()
        self._unstored = 0
        self._taken = 0
        self._drained: asyncio.Event | None = None
        self._kept = self._ended = False

    async def run(self) -> None:
        self._count(1)
        try:
            await self._open()
        except BaseException:
            self._end(None)
            raise
        await self._writer.listen(self)

    async def _open(self) -> None:
        services = self._services
        if services.sockets.overflowing:
            self._turn_away()
            return
        full = services.sockets.full
        try:
            self._copy = copy = await services.own_or_copy(self._tournament)
            if copy:
                self._channel = await services.copy_channels.enter(copy, self)
            else:
                self._channel = services.channels.enter(self._tournament, self)
        except StoreError:
            self.store_lost()
        except RefusalError as refusal:
            self._error(refusal)
            self._end(NO_TOURNAMENT)
        if full and not self._ended:
            self._waiting = asyncio.get_running_loop().call_later(OVERFLOW_S, self._turn_away)

    def take(self, event: Event) -> Wait | None:
        if event["type"] == "websocket.disconnect":
            self._end(None)
        if self._ended or self._channel is None:
            return None
        data = event.get("bytes")
        try:
            wait = self._message(self._channel, event.get("text") if data is None else data)
        except InputError as error:
            self._error(error)
            wait = None
        return self._then_rest(wait) if wait else self._rest()

    def failed(self) -> None:
        self._end(SERVER_FAULT)

    def _message(self, channel: Channel, data: bytes | str | None) -> Callable[[], Wait] | None:
        """Gives what is left to do, if the message cannot be answered at once."""
        if data is None or len(data) > MAX_SMALL_BYTES:  # None: too large a message is on its way
            if self._who.role != "director":
                self._end(TOO_LARGE)
                raise RefusalError("too_large", f"Only a director's message may exceed {MAX_SMALL_BYTES:,} bytes.")
            if data is None:
                return None
        match message := message_from(decode(data, self._encoding)):
            case Send():
                self._send(channel, message.command)
            case Subscribe():
                self._subscribe(channel, message)
            case Unsubscribe():
                self._unsubscribe(channel, message.pages)
            case Hello():
                return partial(self._hello, channel, message)
            case Ping():
                channel.presence.pinged(self)
                if self._copy:
                    return self._pong_of_copy
                self._tell(Pong(time=time.time()))
        return None

    async def _then_rest(self, work: Callable[[], Wait]) -> None:
        try:
            await work()
        except InputError as error:
            self._error(error)
        except StoreError:
            self.store_lost()
        if rest := self._rest():
            await rest

    def _rest(self) -> Wait | None:
        """The pause that is due after a message, if any."""
        if self._waiting is None and not self._kept:
            self._kept = True
            self._writer.keep()
        self._taken += 1
        if self._bucket is not None and not self._bucket.take():
            if self.table:  # it is only read more slowly: cut off, it would come back with the same backlog
                return self._pause(self._bucket.borrow())
            self._error(RefusalError("too_fast", "This socket has sent too many messages.", retry_after=1))
            self._end(TRY_LATER)
        return self._pause(0) if self._taken % _TURN == 0 or self._unstored >= _MAX_UNSTORED else None

    async def _pause(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        if self._unstored >= _MAX_UNSTORED:
            self._drained = asyncio.Event()
            await self._drained.wait()

    async def _pong_of_copy(self) -> None:
        self._tell(Pong(time=await self._time()))

    async def _hello(self, channel: Channel, hello: Hello) -> None:
        club = club_of(self._tournament)
        if hello.key and self._copy:
            self._end(NO_TOURNAMENT)
            raise RefusalError("no_tournament", ONLY_A_COPY)
        if hello.key and self._public:
            self._end(BAD_KEY)
            raise RefusalError("forbidden", "A socket that is opened with `public=yes` takes no key.")
        try:
            who = await self._services.identify(club, self._tournament, hello.key, self._address)
        except RefusalError as refusal:
            self._end(BAD_KEY if refusal.code == "bad_key" else TRY_LATER)
            raise
        self._become(replace(who, device=hello.device))
        self._services.staff_sockets.pop(self, None)
        if who.staff_role:
            self._services.staff_sockets[self] = club, hello.key
        self._unsubscribe(channel, tuple(page for page in self._pages if not may_watch(who, page)))
        table = who.table if who.role == "table" else None
        channel.presence.left(self)
        if table:
            channel.presence.arrived(self, table)
        self._tell(Welcome(role=who.role, table=table, time=await self._time()))

    async def _time(self) -> float:
        """A copy's round clock runs by the hall's time."""
        source = self._copy and (await self._services.copies.sources(self._copy.club)).get(self._copy.source)
        return time.time() + (source.clock_ahead if source else 0)

    def _become(self, who: Stamp) -> None:
        self._count(-1)
        self._who, self.table = who, who.table if who.role == "table" else ""
        self._count(1)
        if who.role == "director":
            self._bucket = None
            self._writer.trust()
        elif self.table:  # shared, so that more sockets buy no more
            self._bucket = self._services.table_messages.of((self._tournament, self.table))
        if self._waiting is not None and self._services.sockets.reserved_for(self._tournament, who):
            self._waiting.cancel()
            self._waiting = None

    def _count(self, change: int) -> None:
        self._services.sockets.count(self._tournament, self._who, change)
        SOCKETS[self._who.role].inc(change)

    def _turn_away(self) -> None:
        self._error(RefusalError("busy", "This server has no room for another viewer.", retry_after=5))
        self._end(TRY_LATER)

    def _send(self, channel: Channel, data: dict[str, Any]) -> None:
        try:
            command, packed = self._services.validate_command(data, self._who)
        except InputError as error:
            self._error(error, data.get("id"))
            return
        self._undecided.add(command)
        self._unstored += 1
        channel.post(self, command, packed)

    def _subscribe(self, channel: Channel, asked: Subscribe) -> None:
        pages = asked.pages
        delivery = Delivery(self._encoding, asked.compressed and self._encoding == "json", asked.paced)
        if self._waiting is not None:
            self._turn_away()
            return
        if self._bucket is not None:
            self._bucket.borrow(len(pages))
        for page in pages:
            if not may_watch(self._who, page):
                self._error(RefusalError("forbidden", f"A {self._who.role} may not watch {page}.", page=page))
            elif len(self._pages) >= MAX_PAGES and page not in self._pages:
                raise RefusalError("too_large", f"One socket may watch at most {MAX_PAGES} pages.")
            else:
                before, self._pages[page] = self._pages.get(page, delivery), delivery
                channel.hub.subscribe(self._writer, delivery, page)
                if before != delivery:
                    channel.hub.unsubscribe(self._writer, before, page)
                if page == PRESENCE:
                    channel.presence.refresh()

    def _unsubscribe(self, channel: Channel, pages: tuple[str, ...]) -> None:
        for page in pages:
            if delivery := self._pages.pop(page, None):
                channel.hub.unsubscribe(self._writer, delivery, page)

    def stored(self, commands: list[str]) -> None:
        self._unstored -= len(commands)
        if self._drained is not None:
            self._drained.set()
        # A quick verdict can overtake the store's answer.
        self._tell(*[Stored(id=command) for command in commands if command in self._undecided])

    def decided(self, verdicts: list[CommandAnswer]) -> None:
        self._undecided.difference_update([verdict["id"] for verdict in verdicts if verdict["status"] != "held"])
        self._tell(*[{"type": "verdict", **verdict} for verdict in verdicts])

    def codes_changed(self, generations: dict[str, int]) -> None:
        if self._who.table and self._who.generation < generations.get(self._who.table, 0):
            self._error(RefusalError("revoked", "The director has replaced this code."))
            self._end(BAD_KEY)

    def key_revoked(self) -> None:
        self._error(RefusalError("revoked", "The club's owner has revoked this key."))
        self._end(BAD_KEY)

    def store_lost(self) -> None:
        self._error(RefusalError("store_down", "The server cannot store results just now. It is trying again."))
        self._end(TRY_LATER)

    def _error(self, error: InputError, command: object = None) -> None:
        code, details = code_of(error), dict(error.details)
        count_refusal(code)
        about = command if isinstance(command, str) and len(command) <= 64 and command.isprintable() else None
        reason = str(error).encode(errors="replace").decode()
        self._tell(Error(id=about, code=code, reason=reason, details=details))

    def _tell(self, *messages: object) -> None:
        if messages:
            self._writer.tell([Frame(encode(message, self._encoding), self._encoding) for message in messages])

    def _end(self, code: int | None) -> None:
        """Its caller may still have something to say, or be going through the channel's subscribers."""
        if not self._ended:
            self._ended = True
            asyncio.get_running_loop().call_soon(self._close, code)

    def _close(self, code: int | None) -> None:
        self._count(-1)
        self._services.staff_sockets.pop(self, None)
        if self._waiting is not None:
            self._waiting.cancel()
        if channel := self._channel:
            self._unsubscribe(channel, tuple(self._pages))
            channel.forget(self, self._undecided)
            channel.presence.left(self)
            channel.leave(self)
        self._writer.close(code)
