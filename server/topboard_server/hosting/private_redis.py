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
from typing import IO
from urllib.parse import quote

import psutil

from topboard.errors import InputError
from topboard_server.hosting.disk import DamagedFolderError

log = logging.getLogger("topboard.server")

_LONGEST_SOCKET_PATH = 100
_ANSWER_S = 2.0
_SILENT_S = 20.0  # at the start; a Redis that is reading its files says so, and is waited for
_STOP_S = 15.0
_LAST_LINES = 5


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
    """Run Redis on this folder and give its URL. One that a crash left running is replaced."""
    redis = _PrivateRedis(folder.resolve())
    watch = None
    try:
        await redis.start()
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
        self._process: subprocess.Popen[bytes] | None = None

    def _alive(self) -> bool:
        return self._process is not None and self._process.poll() is None

    async def start(self) -> None:
        await self._end_leftover()
        files = self.folder / "appendonlydir"
        if any(files.glob("*.aof")) and not any(
            files.glob("*.manifest")
        ):  # Redis would start empty, and write over them
            raise DamagedFolderError(self.folder.parent, "Redis's list of its files is gone.")
        for path in files.glob("*.incr.aof"):
            drop_trailing_zeros(path)
        with (self.folder / "redis.log").open("a+", encoding="utf-8", errors="replace") as said:
            begin, self._process = said.tell(), self._launch(said)
            if not await self._answers():
                trouble = "Redis does not answer." if self._alive() else "Redis stopped as it started."
                self.stop()
                said.seek(begin)
                last_words = "".join(said.readlines()[-_LAST_LINES:]).rstrip()
                raise DamagedFolderError(self.folder.parent, f"{trouble} It said:\n{last_words or 'nothing'}")
        if any(
            files.glob("*.rdb")
        ):  # written by an earlier release, in a form that only the same Redis is sure to read
            await self._say(b"BGREWRITEAOF")

    async def _answers(self) -> bool:
        heard = time.monotonic()
        while self._alive() and time.monotonic() < heard + _SILENT_S:
            answer = await self._say(b"PING")
            if answer == b"+PONG":
                return True
            if answer and answer.startswith(b"-LOADING"):
                heard = time.monotonic()
            await asyncio.sleep(0.02)
        return False

    async def _end_leftover(self) -> None:
        """Two on one folder would spoil it. A kill loses nothing, since all is on disk.

        The socket is asked too, because a full disk may have left no pid file.
        """
        ids = re.findall(rb"process_id:(\d+)", await self._say(b"INFO server") or b"")
        with suppress(OSError):
            ids += (self.folder / "redis.pid").read_bytes().split()
        for pid in ids:
            with suppress(OSError, ValueError, psutil.Error):
                process = psutil.Process(int(pid))  # ids are used again, so it must still be the Redis that works here
                if self.folder.samefile(process.cwd()) and process.name().startswith(("redis", "valkey")):
                    process.kill()
                    while process.status() != psutil.STATUS_ZOMBIE:
                        await asyncio.sleep(0.01)

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(0.5)
            try:
                if not self._alive():
                    await self.start()
            except (InputError, OSError) as error:
                log.error("%s", error)

    def stop(self) -> None:
        """Blocks, so that a second Ctrl-C cannot leave Redis behind."""
        if self._process is not None and self._alive():
            self._process.terminate()
            try:
                self._process.wait(_STOP_S)
            except subprocess.TimeoutExpired:
                self._process.kill()
                self._process.wait()

    def _launch(self, output: IO[str]) -> subprocess.Popen[bytes]:
        program = find_redis()
        if program is None:
            raise InputError("Neither redis-server nor valkey-server is on PATH. Install one, or give --redis URL.")
        settings = {
            "port": "0",
            "unixsocket": str(self.socket),
            "unixsocketperm": "700",
            "dir": str(self.folder),
            "pidfile": "redis.pid",
            "appendonly": "yes",
            "appendfsync": "always",
            "aof-use-rdb-preamble": "no",  # plain commands, which any Redis or Valkey can read
            "save": "",
            "maxmemory-policy": "noeviction",
        }
        arguments = [part for name, value in settings.items() for part in (f"--{name}", value)]
        # Ctrl-C reaches the whole process group. Redis inherits this mask, and so stays until Topboard has finished.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            env = {**os.environ, "LC_ALL": "C"}  # Redis 8 will not start under a locale that is not installed
            return subprocess.Popen(
                [program, *arguments], stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=env
            )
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


def drop_trailing_zeros(path: Path) -> None:
    """A power cut can leave a file longer than what reached the disk. No whole command ends in a zero.

    Redis drops a half-written last command by itself, but refuses zeros.
    """
    with path.open("r+b") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - 1))
        if file.read() == b"\0":
            file.seek(0)
            end = file.truncate(len(file.read().rstrip(b"\0")))
            log.warning("%s ended in %d zeros, as after a power cut. They were dropped.", path, size - end)


def _socket_path(folder: Path) -> Path:
    if len(bytes(folder / "redis.sock")) <= _LONGEST_SOCKET_PATH:
        return folder / "redis.sock"
    short = Path(tempfile.gettempdir()) / f"topboard-{hashlib.sha256(bytes(folder)).hexdigest()[:16]}"
    short.mkdir(mode=0o700, exist_ok=True)
    status = short.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise InputError(f"{short} is open to other users. Remove it, or choose a data folder with a shorter path.")
    return short / "redis.sock"
