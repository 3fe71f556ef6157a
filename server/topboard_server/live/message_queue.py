"""Handing a socket's messages to its session in order, with a task only while the session has to wait."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, Protocol

log = logging.getLogger("topboard.server")

Event = Mapping[str, Any]  # ASGI's
Wait = Coroutine[Any, Any, None]


class Receiver(Protocol):
    def take(self, event: Event) -> Wait | None:
        """What it gives must be over before the next message is taken."""

    def failed(self) -> None:
        """Taking a message raised."""


class MessageQueue:
    """It has the two methods that uvicorn calls on a socket's `asyncio.Queue`."""

    __slots__ = ("_backlog", "_receiver", "_set_reading", "task")

    def __init__(self, receiver: Receiver, set_reading: Callable[[bool], None]) -> None:
        self._receiver = receiver
        self._set_reading = set_reading
        self._backlog: deque[Event] | None = None
        self.task: asyncio.Task[None] | None = None

    def empty(self) -> bool:
        return self.task is None

    def put_nowait(self, event: Event) -> None:
        if self._backlog is not None:
            self._backlog.append(event)
            return
        try:
            wait = self._receiver.take(event)
        except Exception:
            self._fail()
            return
        if wait is not None:
            self._backlog = deque()
            self._set_reading(False)
            self.task = asyncio.create_task(self._catch_up(wait, self._backlog))
            self.task.add_done_callback(lambda _: wait.close())  # it may be cancelled before it starts

    async def _catch_up(self, wait: Wait, backlog: deque[Event]) -> None:
        try:
            await wait
            while backlog:
                if again := self._receiver.take(backlog.popleft()):
                    await again
        except Exception:
            self._fail()
        self._backlog = self.task = None
        self._set_reading(True)

    def _fail(self) -> None:
        log.exception("a socket's message could not be handled")
        self._receiver.failed()

    def stop(self) -> None:
        if self.task is not None:
            self.task.cancel()
