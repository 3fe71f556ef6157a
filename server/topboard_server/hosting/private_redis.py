"""A Redis of Topboard's own: durable, closed to the network and to other users, and stopped with Topboard."""

import asyncio
import hashlib
import logging
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.parse import quote

import psutil

from topboard.errors import InputError

log = logging.getLogger("topboard.server")

_LONGEST_SOCKET_PATH = 100
_ANSWER_S = 2.0
_STOP_S = 15.0


def find_redis() -> str | None:
    """A program that will do. On Windows none does, for want of a socket that only its owner can open."""
    programs = () if sys.platform == "win32" else filter(None, map(shutil.which, ("redis-server", "valkey-server")))
    return next((program for program in programs if _major_version(program) >= 7), None)


@cache
def _major_version(program: str) -> int:
    with suppress(OSError, subprocess.SubprocessError):
        said = subprocess.run([program, "--version"], capture_output=True, timeout=30, check=False).stdout
        if found := re.search(rb"v=(\d+)\.", said):
            return int(found[1])
    return 0


def private_url(folder: Path) -> str:
    return f"unix://{quote(str(_socket_path(folder.resolve())))}"


@asynccontextmanager
async def private_redis(folder: Path) -> AsyncIterator[str]:
    """Run Redis on this folder and give its URL. One that a crash left running is taken over."""
    redis = _PrivateRedis(folder.resolve())
    watch = None
    try:
        await redis.ensure_running()
        watch = asyncio.create_task(redis.watch())
        yield private_url(folder)
    finally:
        if watch is not None:
            watch.cancel()
        redis.stop()


class _PrivateRedis:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder = folder
        self.socket = _socket_path(folder)
        self._child: psutil.Popen | None = None
        self._process = _left_running(folder)

    def _alive(self) -> bool:
        if self._child is not None:
            return self._child.poll() is None
        with suppress(psutil.Error):
            if self._process is not None and self._process.is_running():
                return self._process.status() != psutil.STATUS_ZOMBIE
        return False

    async def ensure_running(self) -> None:
        # Two on one folder would spoil it, so the socket is asked too: a full disk may have left no pid file.
        if not self._alive() and (said := re.search(rb"process_id:(\d+)", await self._say(b"INFO server") or b"")):
            with suppress(psutil.Error):
                self._process, self._child = psutil.Process(int(said[1])), None
        for _ in range(2):  # one that was left running may be on its way out
            if not self._alive():
                self._process = self._child = self._start()
            elif self._child is None and self._process is not None:
                with suppress(psutil.Error):
                    self._process.resume()  # in case it was suspended with the Topboard that crashed
            while self._alive():
                if await self._say(b"PING") == b"+PONG":  # it answers -LOADING while it reads its file
                    return
                await asyncio.sleep(0.02)
        raise InputError(f"Redis stopped as it started. {self.folder / 'redis.log'} says why.")

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(0.5)
            try:
                if not self._alive():
                    await self.ensure_running()
            except (InputError, OSError) as error:
                log.error("%s", error)

    def stop(self) -> None:
        """Blocks, so that a second Ctrl-C cannot leave Redis behind. A kill loses nothing: all is on disk."""
        deadline = time.monotonic() + _STOP_S
        with suppress(psutil.Error):
            if self._process is not None and self._alive():
                self._process.terminate()
                while self._alive():
                    if time.monotonic() > deadline:
                        self._process.kill()
                    time.sleep(0.01)

    def _start(self) -> psutil.Popen:
        program = find_redis()
        if program is None:
            raise InputError("Neither redis-server nor valkey-server is on PATH. Install one, or give --redis URL.")
        settings = {
            "port": "0",
            "unixsocket": str(self.socket),
            "unixsocketperm": "700",
            "dir": str(self.folder),
            "pidfile": "redis.pid",
            "logfile": "redis.log",
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "maxmemory-policy": "noeviction",
        }
        arguments = [part for name, value in settings.items() for part in (f"--{name}", value)]
        # Ctrl-C reaches the whole process group. Redis inherits this mask, and so stays until Topboard has finished.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return psutil.Popen([program, *arguments], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    async def _say(self, command: bytes) -> bytes | None:
        with suppress(OSError):
            reader, writer = await asyncio.open_unix_connection(self.socket)
            try:
                writer.write(command + b"\r\n")
                async with asyncio.timeout(_ANSWER_S):
                    return (await reader.read(4096)).strip()
            finally:
                writer.close()
        return None


def _left_running(folder: Path) -> psutil.Process | None:
    """The process named in the folder, if it still is the Redis that works there: ids are used again."""
    with suppress(OSError, ValueError, psutil.Error):
        process = psutil.Process(int((folder / "redis.pid").read_text()))
        if folder.samefile(process.cwd()) and process.name().startswith(("redis", "valkey")):
            return process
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
