"""Carrying out many commands in order, without waiting for each one's verdict before sending the next."""

import asyncio
from collections.abc import Sequence
from typing import Any

from topboard.log.protocol import Stamp
from topboard.store.interface import StoreError
from topboard_server.services import Services, admitted

_AT_ONCE = 500
_WAIT_S = 60


async def carry_out_all(services: Services, tournament: str, commands: Sequence[Any], who: Stamp) -> dict[str, Any]:
    """The first verdict that is not `accepted`, or else the last."""
    verdict: dict[str, Any] = {}
    for start in range(0, len(commands), _AT_ONCE):
        batch = dict(admitted(command, who) for command in commands[start : start + _AT_ONCE])
        tally = _Tally(len(batch))
        async with services.channels.join(tournament, tally) as channel:
            for command, packed in batch.items():
                channel.post(tally, command, packed)
            await asyncio.wait([tally.over], timeout=_WAIT_S)
            channel.forget(tally, set(batch))
        if len(tally.verdicts) < len(batch):
            raise StoreError("not every command was decided")
        for verdict in map(tally.verdicts.__getitem__, batch):
            if verdict["status"] != "accepted":
                return verdict
    return verdict


class _Tally:
    table = ""

    def __init__(self, due: int) -> None:
        self._due = due
        self.verdicts: dict[str, dict[str, Any]] = {}
        self.over: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def stored(self, commands: list[str]) -> None:
        """Only verdicts count."""

    def decided(self, verdicts: list[dict[str, Any]]) -> None:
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
