"""uvicorn's protocols, made to read from strangers in bounded memory and in short turns."""

import asyncio
from typing import Any, cast

from starlette.applications import Starlette
from uvicorn import Config
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

from topboard_server.access.limits import (
    CONTROL_FRAMES,
    MAX_HEAD_BYTES,
    MAX_HEAD_S,
    MAX_PIPELINED,
    MAX_SMALL_BYTES,
    STALLED_S,
    SocketCount,
)
from topboard_server.access.rate_limits import TokenBucket
from topboard_server.metrics import count_refusal

_SLICE = 4096  # one read can hold 40,000 frames
_FRAME_HEAD_BYTES = 14
_LOOK_AGAIN_S = 0.002
_LINGER_S = 1.0


def _sockets(config: Config) -> SocketCount:
    sockets: SocketCount = cast("Starlette", config.app).state.services.sockets
    return sockets


class LimitedSocketProtocol(WebSocketsSansIOProtocol):
    """A director's large message may follow right behind the `hello`, so its size cannot be judged on arrival.

    Reading stops, and the session gets a message with no data in its place. It then calls `trust`, or closes.
    """

    _trusted = False
    _stopped = False
    _unread = b""
    _control: TokenBucket | None = None

    def keep(self) -> None:
        _sockets(self.config).idle.forget(self.transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self.keep()
        super().connection_lost(exc)

    def trust(self) -> None:
        self._trusted = True
        if self._stopped:
            self._stopped = False
            self.loop.call_soon(self._feed)

    def data_received(self, data: bytes) -> None:
        if self._trusted and not self._unread:
            super().data_received(data)
        elif self._stopped:
            return  # the session has closed the socket
        elif self._unread:
            self._unread += data
            self.transport.pause_reading()
        elif len(data) > _SLICE:
            self._unread = data
            self.transport.pause_reading()
            self._feed()
        else:
            super().data_received(data)
            self._check_size()

    async def send(self, message: Any) -> None:
        await super().send(message)
        if self.close_sent and (self._stopped or self._unread) and not self.transport.is_closing():
            # Closing on unread data would reset the connection before the other end had read why.
            self._stopped, self._trusted, self._unread = True, False, b""
            self.transport.resume_reading()
            self.loop.call_later(_LINGER_S, self.transport.abort)

    def _feed(self) -> None:
        """Parse what is unread a slice at a time, each when the session has taken the last."""
        if self._stopped or self.transport.is_closing():
            return
        if not (self.queue.empty() or self.close_sent):
            self.loop.call_later(_LOOK_AGAIN_S, self._feed)
            return
        size = len(self._unread) if self._trusted else _SLICE
        piece, self._unread = self._unread[:size], self._unread[size:]
        super().data_received(piece)
        self._check_size()
        if self._unread:
            self.read_paused = False  # or uvicorn would read on as soon as its queue is empty
            self.loop.call_soon(self._feed)
        elif not (self.read_paused or self._stopped or self.transport.is_closing()):
            self.transport.resume_reading()

    def _check_size(self) -> None:
        held = len(self.conn.reader.buffer) + (self.conn.current_size or 0)
        if held > MAX_SMALL_BYTES + _FRAME_HEAD_BYTES and not self._trusted:
            self._stopped, self.read_paused = True, False
            self.transport.pause_reading()
            self.queue.put_nowait(cast("Any", {"type": "websocket.receive"}))

    def handle_ping(self) -> None:
        if self._may_go_on():
            super().handle_ping()

    def handle_pong(self, event: Frame) -> None:
        if event.data == self.pending_ping_payload or self._may_go_on():
            super().handle_pong(event)

    def handle_cont(self, event: Frame) -> None:
        if self._trusted or self._may_go_on():
            super().handle_cont(event)

    def _may_go_on(self) -> bool:
        """Frames that no session sees have a rate limit of their own."""
        self._control = self._control or TokenBucket(CONTROL_FRAMES)
        if not (self.transport.is_closing() or self._control.take()):
            count_refusal("too_fast")
            self.transport.abort()
        return not self.transport.is_closing()


class LimitedHttpProtocol(HttpToolsProtocol):
    """httptools would take a request's head of any size, and wait for it for ever."""

    _head: int | None = 0  # bytes so far; None within a body
    _head_timer: asyncio.TimerHandle | None = None
    _stall: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._sockets, self._address = _sockets(self.config), self.client[0] if self.client else ""
        if len(self.connections) > self._sockets.most:  # uvicorn's set has the websockets too
            self._sockets.idle.evict()
        self._sockets.idle.heard(transport, self._address)
        self._await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self._sockets.idle.forget(self.transport)
        self._stop_waiting()
        self._end_stall()
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._check_progress(None)

    def resume_writing(self) -> None:
        self._end_stall()
        super().resume_writing()

    def data_received(self, data: bytes) -> None:
        self._sockets.idle.heard(self.transport, self._address)
        for start in range(0, len(data), _SLICE):
            if self.transport.is_closing() or self.transport.get_protocol() is not self:
                return
            piece = data[start : start + _SLICE]
            if self._head is not None:
                self._head += len(piece)
            super().data_received(piece)
            if (self._head or 0) > MAX_HEAD_BYTES or len(self.pipeline) > MAX_PIPELINED:
                count_refusal("too_large")
                self.send_400_response("The request's head is too large, or too many requests were sent at once.")
        answered = self._head is None and self.cycle is not None and self.cycle.response_complete  # yet still sending
        if self._head_timer is None and (self._head or answered):
            self._await_head()

    def on_headers_complete(self) -> None:
        self._head = None
        self._stop_waiting()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head = 0
        super().on_message_complete()

    def _check_progress(self, before: int | None) -> None:
        unsent = self.transport.get_write_buffer_size()
        if unsent == before:
            self.transport.abort()
        else:
            self._stall = self.loop.call_later(STALLED_S, self._check_progress, unsent)

    def _end_stall(self) -> None:
        if self._stall is not None:
            self._stall.cancel()

    def _await_head(self) -> None:
        self._head_timer = self.loop.call_later(MAX_HEAD_S, self.transport.abort)

    def _stop_waiting(self) -> None:
        if self._head_timer is not None:
            self._head_timer.cancel()
            self._head_timer = None
