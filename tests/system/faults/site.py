"""Two servers, two workers, a Redis and two laptops as processes, and the faults that can befall them."""

import asyncio
import os
import random
import re
import signal
import subprocess
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from tests.support.clock import WallClock
from tests.support.processes import TOPBOARD, free_port
from tests.support.proxy import Proxy
from topboard_server.hosting.private_redis import find_redis

KEY = "a-key-for-the-fault-test"
PROCESSES = ("redis", "server 1", "server 2", "worker 1", "worker 2")
LINES = ("devices", *PROCESSES[1:])  # the devices' to the servers, and each process's to Redis
LAPTOPS = ("redis laptop", "sqlite laptop")  # `topboard serve` on a data folder
DECK = [
    *((fault, name) for fault in ("kill", "pause", "restart") for name in PROCESSES),
    *((fault, name) for fault in ("cut", "mute") for name in LINES),
    *(("power cut", name) for name in LAPTOPS * 2),
    *(("clock", name) for name in ("back", "back", "forward")),
]


def schedule(seed, count):
    """Fault, target, and a number from 0 to 1 for its length. They are dealt from whole decks."""
    rng = random.Random(seed)
    dealt = [card for _ in range(0, count, len(DECK)) for card in rng.sample(DECK, len(DECK))]
    return [(*card, rng.random()) for card in dealt[:count]]


class Process:
    def __init__(self, command, ready, log, env):
        self.command, self.ready, self.log = [str(word) for word in command], ready, log
        self.env = {**os.environ, "TOPBOARD_DIRECTOR_KEY": KEY, "PYTHONUNBUFFERED": "1", **env}
        self.popen = None

    async def start(self):
        """As a supervisor would: Topboard does not start while Redis is away."""
        while True:
            with self.log.open("ab") as log:
                begin = log.tell()
                self.popen = subprocess.Popen(
                    self.command, stdout=log, stderr=log, env=self.env, start_new_session=True
                )
            while self.popen.poll() is None:
                if self.ready in self.log.read_bytes()[begin:]:
                    return
                await asyncio.sleep(0.05)
            said = self.log.read_bytes()[begin:]
            assert b"Redis" in said, said
            assert b"repair" not in said, said

    async def stop(self, how):
        assert self.popen.poll() is None, f"{self.log.stem} ended by itself, with status {self.popen.returncode}"
        self.popen.send_signal(how)
        async with asyncio.timeout(60):
            while self.popen.poll() is None:
                await asyncio.sleep(0.02)

    def end(self):
        """With its own Redis, if it has one."""
        if self.popen:
            with suppress(ProcessLookupError):
                os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.wait()


class Site:
    def __init__(self, folder: Path, lease_s):
        self.folder, self.lease_s = folder, lease_s
        self.processes, self.lines, self.clock = {}, {}, WallClock(folder)
        self._stack = AsyncExitStack()

    async def __aenter__(self):
        async with AsyncExitStack() as stack:
            port, ports = free_port(), {name: free_port() for name in PROCESSES if name.startswith("server")}
            self.redis_url = f"redis://127.0.0.1:{port}"
            for name in LINES:
                proxy = Proxy(*ports.values()) if name == "devices" else Proxy(port)
                self.lines[name] = await stack.enter_async_context(proxy)
            self.url = f"http://127.0.0.1:{self.lines['devices'].port}"
            ports |= {name: free_port() for name in LAPTOPS}
            self.laptop_urls = [f"http://127.0.0.1:{ports[name]}" for name in LAPTOPS]
            for name in (*PROCESSES, *LAPTOPS):
                process = Process(
                    *self._command(name, ports.get(name, port)), self.folder / f"{name}.log", self.clock.env
                )
                self.processes[name] = process
                stack.callback(process.end)
            await self.processes["redis"].start()
            await asyncio.gather(*(self.processes[name].start() for name in (*PROCESSES[1:], *LAPTOPS)))
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *error):
        await self._stack.aclose()

    def _command(self, name, port):
        if name == "redis":
            settings = f"--bind 127.0.0.1 --port {port} --appendonly yes --appendfsync always".split()
            return [find_redis(), *settings, "--save", "", "--dir", self.folder], b"Ready to"
        place = ("--host", "127.0.0.1", "--port", port, "--data", self.folder / name)
        if name in LAPTOPS:
            return [*TOPBOARD, "serve", "--store", name.split()[0], *place], b"Director"
        redis = ("--redis", f"redis://127.0.0.1:{self.lines[name].port}")
        if name.startswith("worker"):
            return [*TOPBOARD, "worker", *redis, "--lease", self.lease_s], b"Working"
        return [*TOPBOARD, "serve", "--no-workers", *redis, *place], b"Director"

    async def suffer(self, fault, name, length):
        """Inflict a fault, and return once it is over."""
        if fault in ("cut", "mute"):
            # What is in flight is lost; or it arrives and its answer is lost, which leaves the sender in doubt.
            self.lines[name].swallows = ("requests", "answers") if fault == "cut" else ("answers",)
            await asyncio.sleep(0.4 + length / 2)
            self.lines[name].cut()
        elif fault == "clock":  # of all the machines, while they run
            self.clock.step(3600 if name == "forward" else -3600)
        elif fault == "power cut":
            self.processes[name].end()
            await asyncio.sleep(0.1 + length / 2)
            self._damage_tail(name, length)
            self.clock.step(-3600 * (length < 0.5))
            await self.processes[name].start()
        elif fault == "pause":
            self.processes[name].popen.send_signal(signal.SIGSTOP)
            await asyncio.sleep(self.lease_s * (1.5 + length))
            self.processes[name].popen.send_signal(signal.SIGCONT)
        else:
            await self.processes[name].stop(signal.SIGKILL if fault == "kill" else signal.SIGTERM)
            await asyncio.sleep(length / 2)
            await self.processes[name].start()

    def _damage_tail(self, name, length):
        """A write that was never acknowledged: its first bytes reached the disk, and the rest of it reads as zeros."""
        folder = self.folder / name
        files = [*folder.glob("redis/appendonlydir/*.incr.aof"), *folder.glob("topboard.sqlite-wal")]
        begun = b"*1\r\n$5\r\nMULTI\r\n*7\r\n$4\r\nXADD\r\n$27\r\ntopboard:{"
        with max(files, key=lambda path: (len(path.name), path.name)).open("ab") as file:
            file.write(begun[: int(length * 1000) % len(begun)] + bytes(1 + int(length * 9000)))

    def check_logs(self):
        for name, process in self.processes.items():
            assert process.popen.poll() is None, f"{name} ended by itself, with status {process.popen.returncode}"
            for record in re.split(r"\n(?=\d{4}-\d\d-\d\d )", process.log.read_text(encoding="utf-8")):
                stopped = "timeout graceful shutdown exceeded" in record  # uvicorn, cutting a request short at a stop
                assert stopped or "Traceback" not in record, f"{name} logged a fault: {record}"
