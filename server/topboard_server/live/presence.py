"""Which tables are online, and whether a worker is. Servers tell each other through the store; none of it is logged."""

import asyncio
import math
import secrets
import time
from contextlib import suppress

from topboard.model.record import number_order
from topboard.model.shapes import to_plain
from topboard.store.interface import Store, StoreError
from topboard.views.pages import PRESENCE
from topboard.views.room import PresencePage
from topboard.wire.codec import pack, unpack
from topboard_server.live.hub import Hub
from topboard_server.live.inbox_monitor import InboxMonitor
from topboard_server.live.link_status import link_status

_BEAT_S = 2.0
_REST_S = 0.25
_NOTE_LASTS_S = 7.0  # so a server that dies takes its tables with it
_SILENT_S = 15.0  # three of a browser's pings: bad wifi drops a connection without closing it


class Presence:
    def __init__(self, store: Store, tournament: str, hub: Hub, inboxes: InboxMonitor) -> None:
        self._store = store
        self._tournament = tournament
        self._hub = hub
        self._inboxes = inboxes
        self._name = secrets.token_hex(8)
        self._here: dict[object, tuple[str, float]] = {}  # each socket's table, and when it counts as gone
        self._dirty = asyncio.Event()

    def arrived(self, socket: object, table: str) -> None:
        self._here[socket] = table, math.inf
        self.refresh()

    def pinged(self, socket: object) -> None:
        """A client that pings is expected to go on doing so."""
        if socket in self._here:
            self._here[socket] = self._here[socket][0], time.monotonic() + _SILENT_S

    def left(self, socket: object) -> None:
        if self._here.pop(socket, None):
            self.refresh()

    def refresh(self) -> None:
        self._dirty.set()

    async def run(self) -> None:
        tables: set[str] = set()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_BEAT_S):
                    await self._dirty.wait()
            self._dirty.clear()
            before, now = tables, time.monotonic()
            tables = {table for table, until in self._here.values() if until > now}
            if tables or before or self._hub.watched(PRESENCE):
                with suppress(StoreError):  # a store that cannot write can still serve viewers
                    await self._share(tables)
            else:
                self._hub.supply(PRESENCE, None)
            await asyncio.sleep(_REST_S)

    async def _share(self, tables: set[str]) -> None:
        note = pack(list(tables)) if tables else b""
        notes = await self._store.share_presence(self._tournament, self._name, note, _NOTE_LASTS_S)
        page = None
        if self._hub.watched(PRESENCE):
            online = {table for each in notes for table in unpack(each)}
            stalled = self._tournament in self._inboxes.stalled
            shown = PresencePage(online=sorted(online, key=number_order), stalled=stalled)
            if status := await link_status(self._store, self._tournament):
                shown["bridgemates"] = to_plain(status)
            page = pack(shown)
        self._hub.supply(PRESENCE, page)
