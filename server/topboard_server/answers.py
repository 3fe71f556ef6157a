"""Answers to queries, kept while the log stands still, so that a thousand phones cost what one does."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable

from starlette.responses import Response

_KEPT_S = 10.0  # a log that has lost its tail can reach the same position by another way
_MAX_KEPT = 5000
_MAX_BYTES = 64_000_000


class Answers:
    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, tuple[float, Response]] = OrderedDict()
        self._bytes = 0
        self._making: dict[Hashable, asyncio.Future[Response]] = {}

    async def get(self, question: Hashable, make: Callable[[], Awaitable[Response]]) -> Response:
        """`question` holds all that the answer depends on. Those who ask while it is being made share it."""
        self._tidy()
        if question in self._kept:
            return self._kept[question][1]
        if question not in self._making:
            self._making[question] = asyncio.ensure_future(self._make(question, make))
        return await asyncio.shield(self._making[question])

    async def _make(self, question: Hashable, make: Callable[[], Awaitable[Response]]) -> Response:
        try:
            response = await make()
        finally:
            del self._making[question]
        self._kept[question] = time.monotonic() + _KEPT_S, response
        self._bytes += len(response.body)
        self._tidy()
        return response

    def _tidy(self) -> None:
        kept, now = self._kept, time.monotonic()
        while kept and (len(kept) > _MAX_KEPT or self._bytes > _MAX_BYTES or next(iter(kept.values()))[0] < now):
            self._bytes -= len(kept.popitem(last=False)[1][1].body)
