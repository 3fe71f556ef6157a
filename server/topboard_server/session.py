"""One websocket, from its handshake to its close."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from topboard.errors import InputError, RefusalError
from topboard.store.interface import StoreError
from topboard.views.audience import may_watch
from topboard.wire.codec import SUBPROTOCOLS, Encoding, decode, encode
from topboard.wire.messages import MAX_PAGES, Hello, Ping, Send, Subscribe, Unsubscribe, message_from
from topboard_server.channel import Channel
from topboard_server.outlet import Frame, outlet_for
from topboard_server.presence import PRESENCE
from topboard_server.services import VIEWER, Services, admitted

# Close codes. After 1013 a client should try again; after the others, the same attempt would fail again.
TRY_LATER, BAD_KEY, NO_TOURNAMENT = 1013, 4401, 4404
_MAX_UNSTORED = 1000  # beyond this a sender is not read until the store has caught up


async def serve_socket(socket: WebSocket) -> None:
    offered = next((name for name in socket.scope.get("subprotocols", ()) if name in SUBPROTOCOLS), None)
    await socket.accept(offered)
    await Session(socket, SUBPROTOCOLS[offered] if offered else "json").run()


class Session:
    def __init__(self, socket: WebSocket, encoding: Encoding) -> None:
        self._socket = socket
        self._encoding = encoding
        self._services: Services = socket.app.state.services
        self._tournament: str = socket.path_params["tournament"]
        self._outlet = outlet_for(socket, lambda: self._end(TRY_LATER))
        self._who = VIEWER
        self._pages: set[str] = set()
        self._undecided: set[str] = set()
        self._unstored = 0
        self._room: asyncio.Event | None = None
        self._close_code: int | None = None
        self._deadline: asyncio.Timeout | None = None

    async def run(self) -> None:
        try:
            await self._services.require(self._tournament)
            # A deadline that `_end` moves to now stops the reading without a second task for each socket.
            async with self._services.channels.join(self._tournament, self) as channel, asyncio.timeout(None) as end:
                self._deadline = end
                try:
                    await self._read(channel)
                finally:
                    self._deadline = None
                    self._unsubscribe(channel, tuple(self._pages))
                    channel.forget(self, self._undecided)
                    channel.presence.left(self)
        except TimeoutError:
            pass
        except StoreError:
            self.store_lost()
        except RefusalError as refusal:
            self._error(refusal)
            self._end(NO_TOURNAMENT)
        if self._close_code is not None:
            await self._outlet.finish()
            with suppress(RuntimeError, WebSocketDisconnect):  # the other end went first
                await self._socket.close(self._close_code)

    async def _read(self, channel: Channel) -> None:
        while self._close_code is None:
            event = await self._socket.receive()
            if event["type"] == "websocket.disconnect":
                return
            try:
                data = event.get("bytes")
                message = message_from(decode(event["text"] if data is None else data, self._encoding))
                match message:
                    case Send():
                        self._send(channel, message.command)
                    case Subscribe():
                        self._subscribe(channel, message.pages)
                    case Unsubscribe():
                        self._unsubscribe(channel, message.pages)
                    case Hello():
                        await self._hello(channel, message)
                    case Ping():
                        channel.presence.pinged(self)
                        self._tell({"type": "pong", "time": time.time()})
            except InputError as error:
                self._error(error)
            if self._unstored >= _MAX_UNSTORED:
                self._room = asyncio.Event()
                await self._room.wait()

    async def _hello(self, channel: Channel, hello: Hello) -> None:
        try:
            who = await self._services.identify(self._tournament, hello.key)
        except RefusalError:
            self._end(BAD_KEY)
            raise
        self._who = replace(who, device=hello.device)
        self._unsubscribe(channel, tuple(page for page in self._pages if not may_watch(who, page)))
        table = who.table if who.role == "table" else None
        channel.presence.left(self)
        if table:
            channel.presence.arrived(self, table)
        self._tell({"type": "welcome", "role": who.role, "table": table, "time": time.time()})

    def _send(self, channel: Channel, data: dict[str, Any]) -> None:
        try:
            command, packed = admitted(data, self._who)
        except InputError as error:
            self._error(error, data.get("id"))
            return
        self._undecided.add(command)
        self._unstored += 1
        channel.post(self, command, packed)

    def _subscribe(self, channel: Channel, pages: tuple[str, ...]) -> None:
        for page in pages:
            if not may_watch(self._who, page):
                self._error(RefusalError("forbidden", f"A {self._who.role} may not watch {page}.", page=page))
            elif len(self._pages) >= MAX_PAGES:
                raise RefusalError("too_large", f"One socket may watch at most {MAX_PAGES} pages.")
            else:
                self._pages.add(page)
                channel.hub.subscribe(self._outlet, self._encoding, page)
                if page == PRESENCE:
                    channel.presence.stir()

    def _unsubscribe(self, channel: Channel, pages: tuple[str, ...]) -> None:
        for page in pages:
            self._pages.discard(page)
            channel.hub.unsubscribe(self._outlet, self._encoding, page)

    def stored(self, command: str) -> None:
        self._unstored -= 1
        if self._room is not None:
            self._room.set()
        if command in self._undecided:  # a quick verdict can overtake the store's answer
            self._tell({"type": "stored", "id": command})

    def decided(self, verdict: dict[str, Any]) -> None:
        if verdict["status"] != "held":
            self._undecided.discard(verdict["id"])
        self._tell({"type": "verdict", **verdict})

    def codes_changed(self, generations: dict[str, int]) -> None:
        if self._who.table and self._who.generation < generations.get(self._who.table, 0):
            self._error(RefusalError("revoked", "The director has replaced this code."))
            self._end(BAD_KEY)

    def store_lost(self) -> None:
        self._error(RefusalError("store_down", "The server cannot store results just now. It is trying again."))
        self._end(TRY_LATER)

    def _error(self, error: InputError, command: object = None) -> None:
        code, details = (error.code, error.details) if isinstance(error, RefusalError) else ("malformed", {})
        about = command if isinstance(command, str) and len(command) <= 64 and command.isprintable() else None
        reason = str(error).encode(errors="replace").decode()
        self._tell({"type": "error", "id": about, "code": code, "reason": reason, "details": details})

    def _tell(self, message: dict[str, Any]) -> None:
        self._outlet.tell(Frame(encode(message, self._encoding), self._encoding))

    def _end(self, code: int) -> None:
        if self._close_code is None:
            self._close_code = code
            if self._deadline is not None:
                self._deadline.reschedule(0)
