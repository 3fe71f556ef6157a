"""Thousands of websockets at the least cost to the load's core: frames are counted, and read only on request."""

import asyncio
import struct
from collections.abc import Callable, Sequence
from typing import Self, cast

from topboard.wire.codec import pack, to_json

_TEXT, _BINARY, _PING, _PONG = 1, 2, 9, 10
_CONNECTING_AT_ONCE = 200
_PATIENCE_S = 120


def frame(payload: bytes, opcode: int = _BINARY) -> bytes:
    """A client's frame. A mask of zeros leaves the payload as it is."""
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0xFE, size)
    return bytes([0x80 | opcode]) + length + bytes(4) + payload


def messages(*sent: object) -> bytes:
    return b"".join(frame(pack(message)) for message in sent)


def json_messages(*sent: object) -> bytes:
    return b"".join(frame(to_json(message), _TEXT) for message in sent)


class Line(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(self, crowd: "Crowd", greeting: bytes) -> None:
        self.crowd = crowd
        self.greeting = greeting
        self.opened: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.frames = 0
        self.bytes = 0
        self.last = b""
        self.heard: Callable[[bytes], object] | None = None  # gets each message, which is then not counted
        self._buffer = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast("asyncio.Transport", transport)
        self.transport.write(self.crowd.handshake)

    def data_received(self, data: bytes) -> None:
        self.bytes += len(data)
        data = self._buffer + data
        if not self.opened.done():
            head, found, data = data.partition(b"\r\n\r\n")
            if not found:
                self._buffer = head
                return
            if b" 101 " not in head[:20]:
                self.opened.set_exception(ConnectionError(head[:100].decode()))
                return
            self.transport.write(self.greeting)
            self.opened.set_result(None)
        at, end = 0, len(data)
        while end - at >= 2:
            size, start = data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > end:
                break
            self._take(data[at] & 15, data[start : start + size])
            at = start + size
        self._buffer = data[at:]

    def _take(self, opcode: int, payload: bytes) -> None:
        if opcode == _PING:
            self.transport.write(frame(payload, _PONG))
        elif self.heard:
            self.heard(payload)
        elif opcode in (_TEXT, _BINARY) and self.crowd.counts(payload):
            self.frames += 1
            self.last = payload
            self.crowd.count()


class Crowd:
    """`total` counts the messages, on all its lines, for which `counts` holds."""

    def __init__(
        self,
        port: int,
        path: str,
        subprotocol: str = "",
        counts: Callable[[bytes], object] = lambda _: True,
    ) -> None:
        self.port = port
        self.counts = counts
        self.lines: list[Line] = []
        self.total = 0
        self._wanted = 0
        self._reached = asyncio.Event()
        offer = f"Sec-WebSocket-Protocol: {subprotocol}\r\n" if subprotocol else ""
        self.handshake = (
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n{offer}\r\n"
        ).encode()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for line in self.lines:
            line.transport.abort()
        self.lines = []

    async def join(self, greetings: Sequence[bytes], at_once: int = _CONNECTING_AT_ONCE) -> None:
        """One more line for each greeting, which it sends once it is open."""

        async def connect(greeting: bytes) -> Line:
            loop = asyncio.get_running_loop()
            _, line = await loop.create_connection(lambda: Line(self, greeting), "127.0.0.1", self.port)
            await line.opened
            return line

        async with asyncio.timeout(_PATIENCE_S):
            for start in range(0, len(greetings), at_once):
                self.lines += await asyncio.gather(*map(connect, greetings[start : start + at_once]))

    def count(self) -> None:
        self.total += 1
        if self.total == self._wanted:
            self._reached.set()

    async def reach(self, total: int) -> None:
        if self.total < total:
            self._wanted = total
            self._reached.clear()
            await asyncio.wait_for(self._reached.wait(), _PATIENCE_S)
