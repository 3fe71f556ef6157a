"""Submitting many commands in order, without waiting for each one's verdict before sending the next."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from topboard.log.protocol import Stamp
from topboard.store.interface import StoreError
from topboard.wire.server_messages import CommandAnswer
from topboard_server.services import Services

# Other events' results wait while a batch is decided, so batches are small. With the next ones always stored already,
# the worker sees one rush, and does not make its pages after each.
_AT_ONCE, _AHEAD = 100, 200
_WAIT_S = 60


async def submit_all(services: Services, tournament: str, commands: Sequence[Any], who: Stamp) -> CommandAnswer | None:
    """The first verdict that is not `accepted`, or else the last."""
    waiter, ids = _Waiter(), list[str]()
    async with services.channels.join(tournament, waiter) as channel:
        try:
            for start in range(0, len(commands), _AT_ONCE):
                batch = dict(services.validate_command(each, who) for each in commands[start : start + _AT_ONCE])
                for command, packed in batch.items():
                    channel.post(waiter, command, packed)
                ids += batch
                await waiter.until(len(ids) - _AHEAD)
                if waiter.refused:
                    break
            await waiter.until(len(ids))
        finally:
            channel.forget(waiter, set(ids))
    verdicts = [waiter.verdicts[command] for command in ids]
    return next((each for each in verdicts if each["status"] != "accepted"), verdicts[-1] if verdicts else None)


class _Waiter:
    table = ""

    def __init__(self) -> None:
        self.verdicts: dict[str, CommandAnswer] = {}
        self.refused = False
        self._lost = False
        self._heard = asyncio.Event()

    async def until(self, count: int) -> None:
        """So many have their verdicts."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_WAIT_S):
                while len(self.verdicts) < count and not self._lost:
                    self._heard.clear()
                    await self._heard.wait()
        if len(self.verdicts) < count:
            raise StoreError("not every command was decided")

    def stored(self, commands: list[str]) -> None:
        """Only verdicts count."""

    def decided(self, verdicts: list[CommandAnswer]) -> None:
        self.verdicts.update({verdict["id"]: verdict for verdict in verdicts})
        self.refused |= any(verdict["status"] != "accepted" for verdict in verdicts)
        self._heard.set()

    def codes_changed(self, generations: dict[str, int]) -> None:
        """The director has no code."""

    def store_lost(self) -> None:
        self._lost = True
        self._heard.set()
