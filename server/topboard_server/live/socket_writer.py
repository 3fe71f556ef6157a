"""One socket as its session sees it: written to without ever waiting, and read with no task of its own."""

import asyncio
import struct
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Literal, Protocol, cast

from starlette.websockets import WebSocket, WebSocketDisconnect
from uvicorn.protocols.utils import ClientDisconnected

from topboard.wire.codec import Encoding
from topboard_server.access.limits import STALLED_S
from topboard_server.live.message_queue import MessageQueue, Receiver
from topboard_server.live.protocols import LimitedSocketProtocol

_EXTENSION = "topboard.direct"
_MAX_BACKLOG_BYTES = 16_000_000
_MAX_BACKLOG_ANSWERS = 50_000


class Frame:
    """One message in one encoding, built once however many get it."""

    __slots__ = ("is_text", "payload", "wire")

    def __init__(self, payload: bytes, encoding: Encoding | Literal["deflate"]) -> None:
        self.payload = payload
        self.is_text = encoding == "json"
        self.wire = _head(0x81 if self.is_text else 0x82, len(payload)) + payload


def _head(first: int, size: int) -> bytes:
    """RFC 6455 section 5.2: of one final, unmasked frame."""
    if size < 126:
        return struct.pack("!BB", first, size)
    if size < 65536:
        return struct.pack("!BBH", first, 126, size)
    return struct.pack("!BBQ", first, 127, size)


class SocketWriter(Protocol):
    def show(self, page: str, frame: Frame) -> None:
        """Send a page. A viewer who is behind skips it, and gets the latest later."""

    def tell(self, frames: Sequence[Frame]) -> None:
        """Send answers, which are never skipped."""

    async def finish(self) -> None:
        """Let the last answers out before the socket closes."""

    async def listen(self, receiver: Receiver) -> None:
        """Hand it every message from now on. This may return while the socket lives on."""

    def close(self, code: int | None) -> None:
        """Stop listening, and close after the last answers. With no code, the other end has gone."""

    def trust(self) -> None:
        """The other end is the director, whose messages may be large."""

    def keep(self) -> None:
        """The socket has its place, and is no longer dropped to make room for others."""


class DirectProtocol(LimitedSocketProtocol):
    """uvicorn's protocol, as a SocketWriter that writes ready-made frames straight to the transport."""

    _behind: dict[str, Frame] | None = None
    _stall: asyncio.TimerHandle | None = None
    _messages: MessageQueue | None = None

    async def run_asgi(self) -> None:
        """As uvicorn's, but a socket that is listened to outlives this task."""
        cast("dict[str, Any]", self.scope["extensions"])[_EXTENSION] = self
        try:
            await self.app(self.scope, self.receive, self.send)
        except ClientDisconnected:
            pass
        except Exception:
            self.logger.exception("a socket could not be served")
            self.send_500_response()
        finally:
            del self.scope
            if self._messages is None and self.close_timer is None:
                self.transport.close()

    async def listen(self, receiver: Receiver) -> None:
        early, self._messages = self.queue, MessageQueue(receiver, self._set_reading)
        self.queue = cast("Any", self._messages)
        while not early.empty():
            self._messages.put_nowait(early.get_nowait())
        self._set_reading(self._messages.empty())

    def send_receive_event_to_app(self) -> None:
        if self._messages is None:
            super().send_receive_event_to_app()
            return
        # Unless it counts as paused already, uvicorn stops reading after every message, at two system calls each.
        self.read_paused = True
        super().send_receive_event_to_app()
        self.read_paused = not self._messages.empty()

    def _set_reading(self, reading: bool) -> None:
        self.read_paused = not reading
        if self.transport.is_closing():
            return
        if not reading:
            self.transport.pause_reading()
        elif not (self._stopped or self._unread):
            self.transport.resume_reading()

    def close(self, code: int | None) -> None:
        if self._messages is not None:
            self._messages.stop()
        if code is not None:
            closing = self.loop.create_task(self._close(code))
            closing.add_done_callback(self.on_task_complete)
            self.tasks.add(closing)

    async def _close(self, code: int) -> None:
        with suppress(RuntimeError, OSError):  # the other end went first
            await self.send({"type": "websocket.close", "code": code})

    def start_keepalive(self) -> None:
        del self.request, self.response  # the handshake is over, and they are a tenth of an idle viewer's memory
        super().start_keepalive()

    def show(self, page: str, frame: Frame) -> None:
        if self._behind is not None:
            self._behind[page] = frame
        elif not (self.close_sent or self.transport.is_closing()):
            self.transport.write(frame.wire)

    def tell(self, frames: Sequence[Frame]) -> None:
        if self._behind is not None and self.transport.get_write_buffer_size() > _MAX_BACKLOG_BYTES:
            self.transport.abort()
        elif not (self.close_sent or self.transport.is_closing()):
            self.transport.write(b"".join([frame.wire for frame in frames]))

    async def finish(self) -> None:
        """Every answer is already with the transport."""

    def pause_writing(self) -> None:
        super().pause_writing()
        self._behind = {}
        self._stall = self.loop.call_later(STALLED_S, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        for page, frame in self._end_stall().items():
            self.show(page, frame)

    def connection_lost(self, exc: Exception | None) -> None:
        self._end_stall()
        super().connection_lost(exc)

    def _end_stall(self) -> dict[str, Frame]:
        if self._stall is not None:
            self._stall.cancel()
        behind, self._behind, self._stall = self._behind, None, None
        return behind or {}


class AsgiWriter:
    """The same promises by plain ASGI sends, for servers other than Topboard's own uvicorn."""

    def __init__(self, socket: WebSocket, drop: Callable[[], object]) -> None:
        self._socket = socket
        self._drop = drop
        self._answers: deque[Frame] = deque()
        self._pages: dict[str, Frame] = {}
        self._sending: asyncio.Task[None] | None = None
        self._closed: asyncio.Future[int | None] = asyncio.get_running_loop().create_future()

    def show(self, page: str, frame: Frame) -> None:
        self._pages[page] = frame
        self._wake()

    def tell(self, frames: Sequence[Frame]) -> None:
        if len(self._answers) >= _MAX_BACKLOG_ANSWERS:
            self._drop()
        else:
            self._answers.extend(frames)
            self._wake()

    def keep(self) -> None:
        """That server decides which connections it drops."""

    def trust(self) -> None:
        """That server has its own limit on what it buffers."""

    async def finish(self) -> None:
        self._pages.clear()
        if self._sending is not None:
            await self._sending

    async def listen(self, receiver: Receiver) -> None:
        messages = MessageQueue(receiver, lambda reading: None)
        reading = asyncio.create_task(self._read(messages))
        try:
            code = await self._closed
        finally:
            reading.cancel()
            messages.stop()
            receiver.take({"type": "websocket.disconnect"})  # in case this task was cancelled
        if code is not None:
            await self.finish()
            with suppress(RuntimeError, WebSocketDisconnect):  # the other end went first
                await self._socket.close(code)

    async def _read(self, messages: MessageQueue) -> None:
        while True:
            messages.put_nowait(event := await self._socket.receive())
            if event["type"] == "websocket.disconnect":
                return
            if messages.task is not None:
                await messages.task

    def close(self, code: int | None) -> None:
        if not self._closed.done():
            self._closed.set_result(code)

    def _wake(self) -> None:
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send())

    async def _send(self) -> None:
        try:
            while self._answers or self._pages:
                frame = self._answers.popleft() if self._answers else self._pages.pop(next(iter(self._pages)))
                async with asyncio.timeout(STALLED_S):
                    if frame.is_text:
                        await self._socket.send_text(frame.payload.decode())
                    else:
                        await self._socket.send_bytes(frame.payload)
        except Exception:  # each server has its own way of saying that the socket is gone
            self._drop()


def writer_for(socket: WebSocket, drop: Callable[[], object]) -> SocketWriter:
    direct: SocketWriter | None = socket.scope.get("extensions", {}).get(_EXTENSION)
    return direct or AsgiWriter(socket, drop)
