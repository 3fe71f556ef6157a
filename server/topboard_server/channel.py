"""A server's line to one tournament: commands go in, verdicts and page changes come out."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any, Protocol

from topboard.store.interface import Cursor, Store, StoreError
from topboard.views.pages.codes import GENERATIONS
from topboard.wire.codec import unpack
from topboard_server.hub import Hub
from topboard_server.presence import Presence

log = logging.getLogger("topboard.server")

_WAIT_S = 2.0
_ERA_EVERY_S = 1.0
_BATCH = 500


class Member(Protocol):
    """A socket or a request that is using the channel. It hears of a batch at once, which saves writes."""

    table: str  # whose verdicts it hears; empty for the director

    def stored(self, commands: list[str]) -> None: ...

    def decided(self, verdicts: list[dict[str, Any]]) -> None: ...

    def codes_changed(self, generations: dict[str, int]) -> None: ...

    def store_lost(self) -> None: ...


class Channel:
    def __init__(self, store: Store, tournament: str) -> None:
        self.hub = Hub(store, tournament)
        self.presence = Presence(store, tournament, self.hub)
        self.members: set[Member] = set()
        self.lost = False
        self._store = store
        self._tournament = tournament
        self._outbox: list[tuple[Member, str, bytes]] = []
        self._posted = asyncio.Event()
        self._awaited: dict[str, set[Member]] = {}
        self._task = asyncio.create_task(self._run())

    def post(self, member: Member, command: str, data: bytes) -> None:
        """Queue a command for the inbox. The member hears when it is stored, and when it is decided."""
        self._awaited.setdefault(command, set()).add(member)
        self._outbox.append((member, command, data))
        self._posted.set()

    def forget(self, member: Member, commands: set[str]) -> None:
        for command in commands & self._awaited.keys():
            self._answered(member, command)

    def _answered(self, member: Member, command: str) -> None:
        waiting = self._awaited[command]
        waiting.discard(member)
        if not waiting:
            del self._awaited[command]

    def close(self) -> None:
        self._task.cancel()

    async def _run(self) -> None:
        try:
            era = await self._store.era(self._tournament)  # no page is shown unless results can be taken
            cursor = await self._store.cursor(self._tournament)  # before any append, or its verdict could be missed
            async with asyncio.TaskGroup() as group:
                for loop in (
                    self._follow(cursor),
                    self._watch(era),
                    self._append(),
                    self.hub.run(),
                    self.presence.run(),
                ):
                    group.create_task(loop)
        except* StoreError as errors:
            log.warning("closing the sockets of %s: %s", self._tournament, errors.exceptions[0])
        except* Exception:
            log.exception("closing the sockets of %s", self._tournament)
        # The store may come back with less than it had. Devices reconnect and offer all that they hold.
        self.lost = True
        for member in list(self.members):
            member.store_lost()

    async def _watch(self, era: str) -> None:
        """A store can come back with less than it had, or fill up, without any call failing."""
        while True:
            await asyncio.sleep(_ERA_EVERY_S)
            if await self._store.era(self._tournament) != era:
                raise StoreError("the store has restarted or failed over")

    async def _append(self) -> None:
        """All that arrived during one write shares the next, and with it one fsync."""
        while True:
            await self._posted.wait()
            batch, self._outbox = self._outbox[:_BATCH], self._outbox[_BATCH:]
            if not self._outbox:
                self._posted.clear()
            await self._store.append(self._tournament, [data for _, _, data in batch])
            stored: dict[Member, list[str]] = {}
            for member, command, _ in batch:
                stored.setdefault(member, []).append(command)
            for member, commands in stored.items():
                member.stored(commands)

    async def _follow(self, cursor: Cursor) -> None:
        while True:
            news = await self._store.follow(self._tournament, cursor, _WAIT_S)
            if news.cursor == cursor and self._awaited:
                await self._store.summon(self._tournament)  # in case the first summons was lost
            cursor = news.cursor
            self.hub.changed(news.pages)
            if self._awaited:
                self._deliver(verdict for packed in news.verdicts for verdict in unpack(packed) if verdict)
            if news.pages is None or GENERATIONS in news.pages:
                (body,) = await self._store.read_pages(self._tournament, [GENERATIONS])
                generations = unpack(body) if body else {}
                for member in list(self.members):
                    member.codes_changed(generations)

    def _deliver(self, verdicts: Iterable[dict[str, Any]]) -> None:
        """Two senders may have chosen one id, and each hears only its own verdict."""
        heard: dict[Member, list[dict[str, Any]]] = {}
        for verdict in verdicts:
            for member in tuple(self._awaited.get(verdict["id"], ())):
                if member.table == verdict.get("table", ""):
                    heard.setdefault(member, []).append(verdict)
                    if verdict["status"] != "held":
                        self._answered(member, verdict["id"])
        for member, own in heard.items():
            member.decided(own)


class Channels:
    """One channel for each tournament that is in use."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.open: dict[str, Channel] = {}

    @asynccontextmanager
    async def join(self, tournament: str, member: Member) -> AsyncIterator[Channel]:
        channel = self.open.get(tournament)
        if channel is None or channel.lost:
            channel = self.open[tournament] = Channel(self._store, tournament)
        channel.members.add(member)
        try:
            yield channel
        finally:
            channel.members.discard(member)
            if not channel.members:
                channel.close()
                if self.open.get(tournament) is channel:
                    del self.open[tournament]
