"""One socket to the public server. Many tasks may ask at once, and the answers come in the order of the requests."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, TypeVar
from urllib.parse import quote

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from topboard.errors import InputError, RefusalError
from topboard.model.shapes import from_plain
from topboard.wire.codec import decode
from topboard.wire.publishing import PATH, Request, RequestEncoder
from topboard.wire.server_messages import Failure
from topboard_server.publishing.pairing import Pairing

T = TypeVar("T")

_PATIENCE_S = 10.0
_SLOWEST_BYTES_PER_S = 10_000
_MAX_ANSWER_BYTES = 32_000_000


class LinkLostError(Exception):
    """The public server cannot be reached, or has stopped answering."""


class Link:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._encoder = RequestEncoder()
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._awaited: deque[asyncio.Future[Any]] = deque()
        self._lost: LinkLostError | None = None

    async def ask(self, request: Request, shape: type[T]) -> T:
        """The request has its place in the order before this first waits, and is sent even if the caller gives up."""
        if self._lost:
            raise self._lost
        answer = asyncio.get_running_loop().create_future()
        self._outbox.put_nowait(self._encoder.encode(request))
        self._awaited.append(answer)
        data = await answer
        if isinstance(data, dict) and "code" in data:
            failure = from_plain(Failure, data)
            raise RefusalError(failure.code[:40], failure.reason[:300])
        return from_plain(shape, data)

    async def run(self) -> None:
        sizes: asyncio.Queue[int] = asyncio.Queue()
        writing = asyncio.create_task(self._write(sizes))
        try:
            while True:
                size = await sizes.get()
                async with asyncio.timeout(_PATIENCE_S + size / _SLOWEST_BYTES_PER_S):
                    data = decode(await self._socket.recv(), "msgpack")
                if not (answer := self._awaited.popleft()).done():
                    answer.set_result(data)
        except (OSError, WebSocketException, InputError) as error:  # a timeout is an OSError
            self._lost = LinkLostError(str(error) or "it has stopped answering")
            for answer in self._awaited:
                if not answer.done():
                    answer.set_exception(self._lost)
        finally:
            writing.cancel()
            await asyncio.gather(writing, return_exceptions=True)

    async def _write(self, sizes: asyncio.Queue[int]) -> None:
        """If it fails, the reader finds the socket closed."""
        while True:
            data = await self._outbox.get()
            sizes.put_nowait(len(data))
            await self._socket.send(data)

    async def closed(self) -> None:
        await self._socket.wait_closed()
        raise LinkLostError("it closed the connection")


@asynccontextmanager
async def open_link(pairing: Pairing) -> AsyncIterator[Link]:
    try:
        socket = await connect(
            pairing.origin.replace("http", "ws", 1) + PATH.format(club=pairing.club),
            additional_headers={"Authorization": f"Bearer {quote(pairing.key)}"},
            compression=None,
            open_timeout=_PATIENCE_S,
            ping_interval=None,
            max_size=_MAX_ANSWER_BYTES,
            proxy=None,
        )
    except (OSError, EOFError, ValueError, WebSocketException) as error:
        if isinstance(error, InvalidStatus) and error.response.status_code < 500:
            raise RefusalError(
                "not_topboard", "What answers at that address is not a Topboard that takes copies."
            ) from None
        raise LinkLostError(str(error) or "it does not answer") from None
    link = Link(socket)
    running = asyncio.create_task(link.run())
    try:
        yield link
    finally:
        running.cancel()
        socket.transport.abort()  # a closing handshake would wait for a line that may be dead
        await asyncio.gather(running, socket.wait_closed(), return_exceptions=True)
