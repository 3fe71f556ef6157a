"""One tournament's pages, fanned out to its viewers. Each message is a whole page, so the latest wins."""

import asyncio
from collections.abc import Iterable

from topboard.store.interface import Store
from topboard.wire.codec import Encoding, encode_around
from topboard_server.live.socket_writer import Frame, SocketWriter

_TURN = 256  # deliveries before others get the event loop


class WatchedPage:
    def __init__(self, name: str) -> None:
        self.name = name
        self.loaded = False
        self.body: bytes | None = None
        self.viewers: dict[Encoding, set[SocketWriter]] = {"json": set(), "msgpack": set()}
        self._frames: dict[Encoding, Frame] = {}

    def set(self, body: bytes | None) -> None:
        self.loaded, self.body, self._frames = True, body, {}

    def frame(self, encoding: Encoding) -> Frame:
        if encoding not in self._frames:
            self._frames[encoding] = Frame(
                encode_around({"type": "page", "page": self.name}, "data", self.body, encoding), encoding
            )
        return self._frames[encoding]


class Hub:
    def __init__(self, store: Store, tournament: str) -> None:
        self._store = store
        self._tournament = tournament
        self._pages: dict[str, WatchedPage] = {}
        self._supplied: dict[str, bytes | None] = {}
        self._stale: set[str] = set()
        self._wanted = asyncio.Event()

    def subscribe(self, writer: SocketWriter, encoding: Encoding, name: str) -> None:
        if name not in self._pages:
            self._pages[name] = WatchedPage(name)
            self.changed([name])
        page = self._pages[name]
        page.viewers[encoding].add(writer)
        if page.loaded:
            writer.show(name, page.frame(encoding))

    def unsubscribe(self, writer: SocketWriter, encoding: Encoding, name: str) -> None:
        if page := self._pages.get(name):
            page.viewers[encoding].discard(writer)
            if not any(page.viewers.values()):
                del self._pages[name]

    def watched(self, name: str) -> bool:
        return name in self._pages

    def supply(self, name: str, body: bytes | None) -> None:
        """Set a page that this server makes itself, and the store does not hold."""
        if self._supplied.get(name) != body:
            self._supplied[name] = body
            self.changed([name])

    def changed(self, names: Iterable[str] | None) -> None:
        """Take note that these pages have changed; with None, that any may have."""
        self._stale.update(self._pages if names is None else self._pages.keys() & names)
        if self._stale:
            self._wanted.set()

    async def run(self) -> None:
        """One loop does all the reading, so an older page can never overtake a newer."""
        while True:
            await self._wanted.wait()
            self._wanted.clear()
            pages = [self._pages[name] for name in self._stale if name in self._pages]
            self._stale.clear()
            bodies = await self._store.read_pages(self._tournament, [page.name for page in pages])
            for page, stored in zip(pages, bodies, strict=True):
                body = self._supplied.get(page.name, stored)
                if not page.loaded or body != page.body:
                    page.set(body)
                    await _broadcast(page)


async def _broadcast(page: WatchedPage) -> None:
    name = page.name
    for encoding, writers in page.viewers.items():
        if writers:
            frame, viewers = page.frame(encoding), list(writers)
            for start in range(0, len(viewers), _TURN):
                if start:
                    await asyncio.sleep(0)
                for writer in viewers[start : start + _TURN]:
                    writer.show(name, frame)
