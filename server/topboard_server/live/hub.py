"""One tournament's pages, fanned out to its viewers. Each message is a whole page, so the latest wins."""

import asyncio
from collections.abc import Iterable

from topboard.store.interface import Store
from topboard.views.pages import PLACE
from topboard_server.live import watched_page
from topboard_server.live.places import Places
from topboard_server.live.socket_writer import SocketWriter
from topboard_server.live.watched_page import Delivery, WatchedPage


class Hub:
    def __init__(self, store: Store, tournament: str) -> None:
        self._store = store
        self._tournament = tournament
        self._pages: dict[str, WatchedPage] = {}
        self._supplied: dict[str, bytes | None] = {}
        self._stale: set[str] = set()
        self._wanted = asyncio.Event()
        self._timers: dict[str, asyncio.TimerHandle] = {}  # of pages that paced viewers are waiting for
        self._places: Places | None = None  # while they are being kept up to date
        self._watched_places: set[str] = set()
        self._ranking_changed = asyncio.Event()

    def subscribe(self, writer: SocketWriter, delivery: Delivery, name: str) -> None:
        if name not in self._pages:
            self._pages[name] = WatchedPage(name)
            self._look_at([name])
            if name.startswith(PLACE):
                self._watched_places.add(name)
                if self._places is None:
                    self._ranking_changed.set()
        page = self._pages[name]
        page.viewers.setdefault(delivery, set()).add(writer)
        if page.loaded:
            writer.show(name, page.frame(delivery))

    def unsubscribe(self, writer: SocketWriter, delivery: Delivery, name: str) -> None:
        page = self._pages[name]
        page.viewers[delivery].discard(writer)
        if not page.viewers[delivery]:
            del page.viewers[delivery]
        if not page.viewers:
            del self._pages[name]
            self._watched_places.discard(name)
            if timer := self._timers.pop(name, None):
                timer.cancel()

    def watched(self, name: str) -> bool:
        return name in self._pages

    def supply(self, name: str, body: bytes | None) -> None:
        """Set a page that this server makes itself, and the store does not hold."""
        if self._supplied.get(name) != body:
            self._supplied[name] = body
            self._look_at([name])

    def changed(self, names: set[str] | None) -> None:
        """Take note that these stored pages have changed; with None, that any may have."""
        self._look_at(self._pages if names is None else names)
        if self._places is not None and (names is None or any(name.startswith("ranking/") for name in names)):
            self._ranking_changed.set()

    def _look_at(self, names: Iterable[str]) -> None:
        self._stale.update(self._pages.keys() & names)
        if self._stale:
            self._wanted.set()

    def _pace_over(self, name: str) -> None:
        del self._timers[name]
        self._look_at([name])

    async def run(self) -> None:
        """One loop does all the sending, so an older page can never overtake a newer."""
        while True:
            await self._wanted.wait()
            self._wanted.clear()
            pages = [self._pages[name] for name in self._stale if name in self._pages]
            self._stale.clear()
            names = [page.name for page in pages if page.name not in self._watched_places]
            stored = dict(zip(names, await self._store.read_pages(self._tournament, names), strict=True))
            for page in pages:
                if (name := page.name) in stored:
                    wait = await page.update(self._supplied.get(name, stored[name]))
                else:
                    wait = await page.update(self._places.page(name)) if self._places and self._places.known else None
                if wait and name not in self._timers:
                    self._timers[name] = asyncio.get_running_loop().call_later(wait, self._pace_over, name)

    async def run_places(self) -> None:
        """In a field of several pages, places are paced: there a result comes every few seconds, and moves them all."""
        while True:
            await self._ranking_changed.wait()
            self._ranking_changed.clear()
            if not self._watched_places:
                self._places = None
                continue
            self._places = places = self._places or Places(self._store, self._tournament)
            await places.read()
            self._look_at(self._watched_places)
            await asyncio.sleep(watched_page.PACE_S if places.page_count > 1 else 0)
