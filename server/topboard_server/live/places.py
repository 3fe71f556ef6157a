"""Each entrant's own place, cut from the public ranking's pages.

A server makes these, and only those that are watched. Written by the worker, every result would change them all.
"""

from typing import Any

from topboard.store.interface import Store
from topboard.views.pages import PLACE
from topboard.wire.codec import pack, unpack


class Places:
    def __init__(self, store: Store, tournament: str) -> None:
        self._store = store
        self._tournament = tournament
        self.page_count = 1
        self.known = False  # whether it has been read
        self._rows: dict[str, tuple[dict[str, Any], list[Any]]] = {}  # each entrant's, with its page

    async def read(self) -> None:
        """All the pages in one read, so that nobody is missed while moving from one to another."""
        while True:
            names = [f"ranking/{number + 1}" for number in range(self.page_count)]
            pages = [unpack(body) for body in await self._store.read_pages(self._tournament, names) if body]
            self.page_count = pages[0]["pages"] if pages else 1
            if self.page_count <= len(names):
                break
        self._rows = {row[0]: (page, row) for page in pages for row in page["rows"]}
        self.known = True

    def page(self, name: str) -> bytes | None:
        if (found := self._rows.get(name.removeprefix(PLACE))) is None:
            return None
        page, row = found
        return pack({"place": dict(zip(page["columns"], row, strict=True)), "page": page["page"]})
