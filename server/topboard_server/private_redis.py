"""A Redis of Topboard's own: durable, closed to the network and to other users, and stopped with Topboard."""

import asyncio
import hashlib
import logging
import os
import shutil
import subprocess
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from topboard.errors import InputError

log = logging.getLogger("topboard.server")

_LONGEST_SOCKET_PATH = 100


def find_redis() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


@asynccontextmanager
async def private_redis(folder: Path) -> AsyncIterator[str]:
    """Run Redis on this folder and give its URL. One that a crash left running is taken over."""
    redis = _PrivateRedis(folder.resolve())
    await redis.ensure_running()
    watch = asyncio.create_task(redis.watch())
    try:
        yield f"unix://{quote(str(redis.socket))}"
    finally:
        watch.cancel()
        await redis.stop()


class _PrivateRedis:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder = folder
        self.socket = _socket_path(folder)
        self._process: subprocess.Popen[bytes] | None = None

    async def ensure_running(self) -> None:
        if await self._say(b"PING") is None and (self._process is None or self._process.poll() is not None):
            self._process = self._start()
        while await self._say(b"PING") != b"+PONG":  # it answers -LOADING while it reads its file
            if self._process is not None and self._process.poll() is not None:
                raise InputError(f"Redis stopped as it started. {self.folder / 'redis.log'} says why.")
            await asyncio.sleep(0.02)

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(0.5)
            try:
                await self.ensure_running()
            except InputError as error:
                log.error("%s", error)

    async def stop(self) -> None:
        await self._say(b"SHUTDOWN")
        if self._process is not None:
            self._process.terminate()
            await asyncio.to_thread(self._process.wait)

    def _start(self) -> "subprocess.Popen[bytes]":
        program = find_redis()
        if program is None:
            raise InputError("Neither redis-server nor valkey-server is on PATH. Install one, or give --redis URL.")
        settings = {
            "port": "0",
            "unixsocket": str(self.socket),
            "unixsocketperm": "700",
            "dir": str(self.folder),
            "logfile": "redis.log",
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "maxmemory-policy": "noeviction",
        }
        arguments = [part for name, value in settings.items() for part in (f"--{name}", value)]
        return subprocess.Popen([program, *arguments], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)

    async def _say(self, command: bytes) -> bytes | None:
        with suppress(OSError):
            reader, writer = await asyncio.open_unix_connection(self.socket)
            try:
                writer.write(command + b"\r\n")
                return (await reader.readline()).strip()
            finally:
                writer.close()
        return None


def _socket_path(folder: Path) -> Path:
    if len(bytes(folder / "redis.sock")) <= _LONGEST_SOCKET_PATH:
        return folder / "redis.sock"
    short = Path(tempfile.gettempdir()) / f"topboard-{hashlib.sha256(bytes(folder)).hexdigest()[:16]}"
    short.mkdir(mode=0o700, exist_ok=True)
    status = short.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise InputError(f"{short} is open to other users. Remove it, or choose a data folder with a shorter path.")
    return short / "redis.sock"
