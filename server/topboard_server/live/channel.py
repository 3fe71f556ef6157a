"""A server's connection to one tournament: commands go in, verdicts and page changes come out."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from typing import Protocol

from topboard.store.interface import Cursor, Store, StoreError
from topboard.views.pages import GENERATIONS
from topboard.wire.codec import unpack
from topboard.wire.server_messages import CommandAnswer
from topboard_server.live.hub import Hub
from topboard_server.live.inbox_monitor import InboxMonitor
from topboard_server.live.presence import Presence

log = logging.getLogger("topboard.server")

_WAIT_S = 2.0
_EPOCH_EVERY_S = 1.0
_BATCH = 500


class Subscriber(Protocol):
    """A socket or a request that is using the channel. It hears of a batch at once, which saves writes."""

    table: str  # whose verdicts it hears; empty for the director

    def stored(self, commands: list[str]) -> None: ...

    def decided(self, verdicts: list[CommandAnswer]) -> None: ...

    def codes_changed(self, generations: dict[str, int]) -> None: ...

    def store_lost(self) -> None: ...


class Channel:
    def __init__(
        self, store: Store, tournament: str, inboxes: InboxMonitor, closed: Callable[[str, "Channel"], None]
    ) -> None:
        self._closed = closed
        self.hub = Hub(store, tournament)
        self.presence = Presence(store, tournament, self.hub, inboxes)
        self.subscribers: set[Subscriber] = set()
        self.lost = False
        self._store = store
        self._tournament = tournament
        self._outbox: list[tuple[Subscriber, str, bytes]] = []
        self._posted = asyncio.Event()
        self._awaited: dict[str, set[Subscriber]] = {}
        self._task = asyncio.create_task(self._run())

    def post(self, subscriber: Subscriber, command: str, data: bytes) -> None:
        """Queue a command for the inbox. The subscriber hears when it is stored, and when it is decided."""
        self._awaited.setdefault(command, set()).add(subscriber)
        self._outbox.append((subscriber, command, data))
        self._posted.set()

    def forget(self, subscriber: Subscriber, commands: set[str]) -> None:
        for command in commands & self._awaited.keys():
            self._answered(subscriber, command)

    def _answered(self, subscriber: Subscriber, command: str) -> None:
        waiting = self._awaited[command]
        waiting.discard(subscriber)
        if not waiting:
            del self._awaited[command]

    def leave(self, subscriber: Subscriber) -> None:
        """It closes with its last subscriber."""
        self.subscribers.discard(subscriber)
        if not self.subscribers:
            self._task.cancel()
            self._closed(self._tournament, self)

    async def _run(self) -> None:
        try:
            store_epoch = await self._store.epoch(self._tournament)  # no page is shown unless results can be taken
            cursor = await self._store.cursor(self._tournament)  # before any append, or its verdict could be missed
            async with asyncio.TaskGroup() as group:
                for loop in (
                    self._follow(cursor),
                    self._watch(store_epoch),
                    self._append(),
                    self.hub.run(),
                    self.hub.run_places(),
                    self.presence.run(),
                ):
                    group.create_task(loop)
        except* StoreError as errors:
            log.warning("closing the sockets of %s: %s", self._tournament, errors.exceptions[0])
        except* Exception:
            log.exception("closing the sockets of %s", self._tournament)
        # The store may come back with less than it had. Devices reconnect and offer all that they hold.
        self.end_sockets()

    def end_sockets(self) -> None:
        self.lost = True
        for subscriber in list(self.subscribers):
            subscriber.store_lost()

    async def _watch(self, store_epoch: str) -> None:
        """A store can come back with less than it had, or fill up, without any call failing."""
        while True:
            await asyncio.sleep(_EPOCH_EVERY_S)
            if await self._store.epoch(self._tournament) != store_epoch:
                raise StoreError("the store has restarted or failed over")

    async def _append(self) -> None:
        """All that arrived during one write shares the next, and with it one fsync."""
        while True:
            await self._posted.wait()
            batch, self._outbox = self._outbox[:_BATCH], self._outbox[_BATCH:]
            if not self._outbox:
                self._posted.clear()
            await self._store.append(self._tournament, [data for _, _, data in batch])
            stored: dict[Subscriber, list[str]] = {}
            for subscriber, command, _ in batch:
                stored.setdefault(subscriber, []).append(command)
            for subscriber, commands in stored.items():
                subscriber.stored(commands)

    async def _follow(self, cursor: Cursor) -> None:
        while True:
            news = await self._store.follow(self._tournament, cursor, _WAIT_S)
            if news.cursor == cursor and self._awaited:
                await self._store.request_worker(self._tournament)  # in case the first request was lost
            cursor = news.cursor
            self.hub.changed(news.pages)
            if self._awaited:
                self._deliver(verdict for packed in news.verdicts for verdict in unpack(packed) if verdict)
            if news.pages is None or GENERATIONS in news.pages:
                (body,) = await self._store.read_pages(self._tournament, [GENERATIONS])
                generations = unpack(body) if body else {}
                for subscriber in list(self.subscribers):
                    subscriber.codes_changed(generations)

    def _deliver(self, verdicts: Iterable[CommandAnswer]) -> None:
        """Two senders may have chosen one id, and each hears only its own verdict."""
        heard: dict[Subscriber, list[CommandAnswer]] = {}
        for verdict in verdicts:
            for subscriber in tuple(self._awaited.get(verdict["id"], ())):
                if subscriber.table == verdict.get("table", ""):
                    heard.setdefault(subscriber, []).append(verdict)
                    if verdict["status"] != "held":
                        self._answered(subscriber, verdict["id"])
        for subscriber, own in heard.items():
            subscriber.decided(own)


class Channels:
    """One channel for each tournament that is in use."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.inboxes = InboxMonitor(store)
        self.open: dict[str, Channel] = {}

    def enter(self, tournament: str, subscriber: Subscriber) -> Channel:
        """The subscriber must `leave` it."""
        channel = self.open.get(tournament)
        if channel is None or channel.lost:
            channel = self.open[tournament] = Channel(self._store, tournament, self.inboxes, self._closed)
        channel.subscribers.add(subscriber)
        return channel

    @asynccontextmanager
    async def join(self, tournament: str, subscriber: Subscriber) -> AsyncIterator[Channel]:
        channel = self.enter(tournament, subscriber)
        try:
            yield channel
        finally:
            channel.leave(subscriber)

    def _closed(self, tournament: str, channel: Channel) -> None:
        if self.open.get(tournament) is channel:
            del self.open[tournament]
