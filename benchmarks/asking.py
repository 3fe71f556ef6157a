"""HTTP questions on a connection that is kept open, as a browser's is, at the least cost to the load's core."""

import asyncio
import re
import time
from typing import Self


class Asker:
    def __init__(self, port: int) -> None:
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._lock = asyncio.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._streams:
            self._streams[1].close()

    async def get(self, path: str) -> bytes:
        """Raises unless it is answered. If the server has closed an idle connection, a new one is made."""
        async with self._lock:
            try:
                return await self._get(path)
            except (asyncio.IncompleteReadError, ConnectionError):
                self._streams = None
                return await self._get(path)

    async def _get(self, path: str) -> bytes:
        if self._streams is None or self._streams[0].at_eof():
            self.__exit__()
            self._streams = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        (size,) = re.findall(rb"content-length: (\d+)", head)
        body = await reader.readexactly(int(size))
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{path}: {body[:200]!r}")
        return body

    async def ms(self, path: str) -> float:
        began = time.perf_counter()
        await self.get(path)
        return (time.perf_counter() - began) * 1000
