"""Answers to queries, kept while the log stands still, so that a thousand phones cost what one does."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress

from cachetools import TTLCache
from starlette.responses import Response

_KEPT_S = 10.0  # a log that has lost its tail can reach the same position by another way
_MAX_BYTES = 64_000_000
_OVERHEAD_BYTES = 2000  # of a response and its key, so that small answers are bounded too


class ResponseCache:
    def __init__(self) -> None:
        self._kept: TTLCache[Hashable, Response] = TTLCache(_MAX_BYTES, _KEPT_S, getsizeof=_size)
        self._making: dict[Hashable, asyncio.Future[Response]] = {}

    async def get(self, question: Hashable, make: Callable[[], Awaitable[Response]]) -> Response:
        """`question` holds all that the answer depends on. Those who ask while it is being made share it."""
        with suppress(KeyError):
            return self._kept[question]
        if question not in self._making:
            self._making[question] = asyncio.ensure_future(self._make(question, make))
        return await asyncio.shield(self._making[question])

    async def _make(self, question: Hashable, make: Callable[[], Awaitable[Response]]) -> Response:
        try:
            response = await make()
        finally:
            del self._making[question]
        if _size(response) <= _MAX_BYTES:
            self._kept[question] = response
        return response


def _size(response: Response) -> int:
    return len(response.body) + _OVERHEAD_BYTES
