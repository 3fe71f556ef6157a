"""The event loop for Windows, mended so that a client which resets its connection harms no other.

asyncio's own closes the listening socket when one `accept` fails (CPython issue 93821). The selector loop has no such
fault, but it cannot start processes or hold more than 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

Accepted = tuple[socket.socket, Any]

_CLIENT_GONE = (64, 1236, 10053, 10054, 10057)  # Windows's numbers for a connection that was reset or aborted
_PAUSE_S = 0.1  # after any other error, such as a lack of buffers, which may last a while


class _ClientSocket(socket.socket):
    def shutdown(self, how: int) -> None:
        """This fails on a socket that was reset, and asyncio would then neither close it nor stop waiting for it."""
        with suppress(OSError):
            super().shutdown(how)


async def accept_next(accept: Callable[[socket.socket], Awaitable[Accepted]], listener: socket.socket) -> Accepted:
    """It fails only once the listener is closed."""
    while True:
        try:
            connection, address = await accept(listener)
        except OSError as error:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(0 if getattr(error, "winerror", None) in _CLIENT_GONE else _PAUSE_S)
        else:
            client = _ClientSocket(connection.family, connection.type, connection.proto, connection.detach())
            client.setblocking(False)
            return client, address


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(accept_next(super().accept, listener))

    class WindowsLoop(asyncio.ProactorEventLoop):
        def __init__(self) -> None:
            super().__init__(_Proactor())

        def default_exception_handler(self, context: dict[str, Any]) -> None:
            """asyncio has a task of its own beside each `accept`, which would log the error that was just handled."""
            task = context.get("future")
            if not (isinstance(task, asyncio.Task) and getattr(task.get_coro(), "__name__", "") == "accept_coro"):
                super().default_exception_handler(context)
