"""Submitting many commands in order, without waiting for each one's verdict before sending the next."""

import asyncio
from collections.abc import Sequence
from typing import Any

from topboard.log.protocol import Stamp
from topboard.store.interface import StoreError
from topboard.wire.server_messages import CommandAnswer
from topboard_server.services import Services

_AT_ONCE = 50  # other events' results wait while a batch is decided
_WAIT_S = 60


async def submit_all(services: Services, tournament: str, commands: Sequence[Any], who: Stamp) -> CommandAnswer | None:
    """The first verdict that is not `accepted`, or else the last."""
    verdict = None
    for start in range(0, len(commands), _AT_ONCE):
        batch = dict(services.validate_command(command, who) for command in commands[start : start + _AT_ONCE])
        waiter = _Batch(len(batch))
        async with services.channels.join(tournament, waiter) as channel:
            for command, packed in batch.items():
                channel.post(waiter, command, packed)
            await asyncio.wait([waiter.over], timeout=_WAIT_S)
            channel.forget(waiter, set(batch))
        if len(waiter.verdicts) < len(batch):
            raise StoreError("not every command was decided")
        for verdict in map(waiter.verdicts.__getitem__, batch):
            if verdict["status"] != "accepted":
                return verdict
    return verdict


class _Batch:
    table = ""

    def __init__(self, due: int) -> None:
        self._due = due
        self.verdicts: dict[str, CommandAnswer] = {}
        self.over: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def stored(self, commands: list[str]) -> None:
        """Only verdicts count."""

    def decided(self, verdicts: list[CommandAnswer]) -> None:
        self.verdicts.update({verdict["id"]: verdict for verdict in verdicts})
        if len(self.verdicts) == self._due:
            self._end()

    def codes_changed(self, generations: dict[str, int]) -> None:
        """The director has no code."""

    def store_lost(self) -> None:
        self._end()

    def _end(self) -> None:
        if not self.over.done():
            self.over.set_result(None)
