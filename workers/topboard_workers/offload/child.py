"""The other end: a process that does one job at a time. It ends when its server does."""

import asyncio
import gc
import os
import pickle
import sys
from collections.abc import Sequence
from typing import Any, cast

from topboard.store.interface import Store
from topboard.store.reader import Reader
from topboard_workers.offload.messages import SIZE, Answer, Job, Read, framed

_PIPE = sys.stdout.buffer


def _send(message: object) -> None:
    try:
        _PIPE.write(framed(message))
        _PIPE.flush()
    except OSError:
        os._exit(0)


def _receive() -> Any:
    if not (head := sys.stdin.buffer.read(SIZE.size)):
        os._exit(0)
    return pickle.loads(sys.stdin.buffer.read(*SIZE.unpack(head)))


class _ServersStore:
    """As much of a store as a replica reads."""

    async def read_log(self, tournament: str, after: int) -> Any:
        _send(Read("read_log", after))
        return _receive()

    async def read_pages(self, tournament: str, names: Sequence[str]) -> Any:
        _send(Read("read_pages", names))
        return _receive()


def _serve() -> None:
    reader: Reader | None = None
    while True:
        job: Job = _receive()
        try:
            arguments = job.arguments
            if job.tournament is not None:
                if reader is None or reader.replica.tournament != job.tournament:
                    reader = Reader(cast("Store", _ServersStore()), job.tournament)
                asyncio.run(reader.catch_up())
                arguments = reader, *arguments
            answer = Answer(job.work(*arguments))
        except Exception as error:
            answer = Answer.of_error(error)
        _send(answer)


def main() -> None:
    sys.stdout = sys.stderr  # whatever a library prints must not pass for a message
    gc.set_threshold(50_000)
    _serve()
