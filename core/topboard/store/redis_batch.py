"""Sending routine calls together when they come thick: even a quiet event makes several a second."""

import asyncio
import time
from typing import Any

from topboard.store.redis_client import guarded

_ALONE_PER_S = 100
_GATHER_S = 0.05

_Call = tuple[object, ...]


class CallBatcher:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._second, self._calls = 0, 0
        self._waiting: list[_Call] = []
        self._sending: asyncio.Task[list[Any]] | None = None

    def is_busy(self) -> bool:
        """Count a call, and say whether it should wait for others."""
        second = int(time.monotonic())
        self._second, self._calls = second, self._calls + 1 if second == self._second else 1
        return self._calls > _ALONE_PER_S

    async def call(self, *command: object) -> Any:
        """Gives the answer, or an error of Redis's own in its place."""
        if self._sending is None:
            self._waiting, self._sending = [], asyncio.create_task(self._send())
            self._sending.add_done_callback(lambda task: task.cancelled() or task.exception())  # all may have left
        place = len(self._waiting)
        self._waiting.append(command)
        return (await asyncio.shield(self._sending))[place]

    async def _send(self) -> list[Any]:
        await asyncio.sleep(_GATHER_S)
        pipeline, self._sending = self._redis.pipeline(transaction=False), None
        for command in self._waiting:
            pipeline.execute_command(*command)
        return list(await guarded(pipeline.execute(raise_on_error=False)))
