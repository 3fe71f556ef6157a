"""Processes under test, and how they are measured. Servers share one core; the load has another."""

import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

from topboard_server.hosting.private_redis import private_url

ROOT = Path(__file__).resolve().parent.parent
KEY = "a-key-for-the-benchmarks"
_CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, LOAD_CORE = _CORES[0], _CORES[-1]


@dataclass(frozen=True)
class Comparison:
    """Topboard's and the baseline's figures from runs taken in turn."""

    unit: str
    ours: Sequence[float]
    theirs: Sequence[float]
    note: str = ""

    @property
    def ratios(self) -> list[float]:
        return [ours / theirs for ours, theirs in zip(self.ours, self.theirs, strict=True)]

    @property
    def ratio(self) -> float:
        return median(self.ratios)


@dataclass(frozen=True)
class Server:
    port: int
    process: psutil.Process
    folder: Path

    @property
    def redis_url(self) -> str:
        return private_url(self.folder / "redis")

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def family(self) -> list[psutil.Process]:
        """With its Redis, or nginx with its worker."""
        return [self.process, *self.process.children(recursive=True)]

    def cpu_s(self) -> float:
        # By the clocks that Linux's clock_getcpuclockid names, since cpu_times() moves in steps of 10 ms.
        return sum(time.clock_gettime(~each.pid << 3 | 2) for each in self.family())

    async def settled(self) -> None:
        """Wait until it has been all but idle for long enough that no backup is due."""
        while True:
            before = self.cpu_s()
            await asyncio.sleep(0.6)
            if self.cpu_s() - before < 0.03:
                return

    @contextmanager
    def paused(self) -> Iterator[None]:
        """So that not even its idling takes from another server on the same core."""
        os.killpg(self.process.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.killpg(self.process.pid, signal.SIGCONT)

    def memory_bytes(self) -> int:
        return sum(each.memory_info().rss for each in self.family())

    def peak_memory_bytes(self) -> int:
        """Of the server's own process."""
        (kilobytes,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())
        return int(kilobytes) * 1024


@asynccontextmanager
async def launched(*command: str) -> AsyncIterator[Server]:
    """Run a server on loopback until the block ends. `{port}` and `{folder}` in its command are filled in."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="topboard-bench-") as folder:
        process = subprocess.Popen(
            ["taskset", "-c", str(SERVER_CORE), *(part.format(port=port, folder=folder) for part in command)],
            cwd=ROOT,
            env={**os.environ, "TOPBOARD_DIRECTOR_KEY": KEY},
            stdout=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            await _listening(process, port)
            yield Server(port, psutil.Process(process.pid), Path(folder))
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


async def _listening(process: "subprocess.Popen[bytes]", port: int) -> None:
    async with asyncio.timeout(60):
        while process.poll() is None:
            with suppress(OSError):
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
                writer.write(b"GET /healthz HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
                answered = await reader.read(1)
                writer.close()
                if answered:
                    return
            await asyncio.sleep(0.05)
    raise RuntimeError(f"{process.args!r} ended as it started")


def topboard(store: str = "redis", module: str = "topboard_server") -> tuple[str, ...]:
    serve = f"-m {module} serve --host 127.0.0.1 --port {{port}} --data {{folder}} --store"
    return sys.executable, *serve.split(), store


def hub_beside(server: Server) -> tuple[str, ...]:
    """A server for the viewers alone, as a federation would run it."""
    return *topboard()[:-2], "--no-workers", "--redis", server.redis_url


def baseline(name: str) -> tuple[str, ...]:
    return sys.executable, "-m", f"benchmarks.baselines.{name}", "{port}", "{folder}"


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
