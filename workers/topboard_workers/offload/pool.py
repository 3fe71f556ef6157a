"""The server's end. Processes are started when work comes, and end when none has come for a while.

`multiprocessing` would run the main script of a program that embeds Topboard again in each process.
"""

import asyncio
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from topboard.errors import RefusalError
from topboard.store.interface import Store
from topboard_workers.offload.messages import SIZE, Answer, Job, Read, framed

T = TypeVar("T")

MOST_PROCESSES = 3
_IDLE_S = 60.0


class ProcessPool:
    """`work` is a module's function. Its arguments and its answer are pickled, so they should be small or bytes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._room = asyncio.Semaphore(MOST_PROCESSES)
        self._idle: dict[_Process, asyncio.TimerHandle] = {}
        self._ending: set[asyncio.Task[None]] = set()

    async def call(self, work: Callable[..., T], *arguments: object) -> T:
        answer: T = await self._run(Job(work, arguments, None))
        return answer

    async def call_with_event(self, tournament: str, work: Callable[..., T], *arguments: object) -> T:
        """`work` is first given the process's own `Reader` of the event, which has caught up with the log."""
        answer: T = await self._run(Job(work, arguments, tournament))
        return answer

    async def _run(self, job: Job) -> Any:
        async with self._room:
            for ended in [each for each in self._idle if each.has_ended]:
                self._end(ended)
            process = max(self._idle, key=lambda each: each.tournament == job.tournament, default=None)
            if process is None:
                process = await _Process.start()
            else:
                self._idle.pop(process).cancel()
            try:
                answer = await process.run(job, self._store)
            except BaseException:  # it may be in the middle of anything
                self._end(process)
                raise
            self._idle[process] = asyncio.get_running_loop().call_later(_IDLE_S, self._end, process)
        return answer.value_or_raise()

    def _end(self, process: "_Process") -> None:
        if timer := self._idle.pop(process, None):
            timer.cancel()
        ending = asyncio.create_task(process.end())
        ending.add_done_callback(self._ending.discard)
        self._ending.add(ending)

    async def close(self) -> None:
        for process in list(self._idle):
            self._end(process)
        await asyncio.gather(*self._ending)


class _Process:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self.tournament: str | None = None  # whose state it has in memory

    @classmethod
    async def start(cls) -> "_Process":
        command, pipe = (sys.executable, "-P", "-m", "topboard_workers.offload"), asyncio.subprocess.PIPE
        return cls(await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe))

    @property
    def has_ended(self) -> bool:
        return self._process.returncode is not None

    async def run(self, job: Job, store: Store) -> Answer:
        self.tournament = job.tournament or self.tournament
        message = await self._exchange(job)
        while isinstance(message, Read):
            message = await self._exchange(await getattr(store, message.method)(job.tournament, message.argument))
        return message

    async def _exchange(self, message: object) -> Read | Answer:
        sending, receiving = self._process.stdin, self._process.stdout
        assert sending
        assert receiving
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            if not sending.is_closing():  # uvloop raises on a write to a process that has ended
                sending.write(framed(message))
                (size,) = SIZE.unpack(await receiving.readexactly(SIZE.size))
                reply: Read | Answer = pickle.loads(await receiving.readexactly(size))
                return reply
        reason = "The process that was doing this has stopped, perhaps for lack of memory. Nothing was changed."
        raise RefusalError("busy", reason, retry_after=5)

    async def end(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.communicate()
