"""The prize ceremony's pages, which cost a result nothing while there is none."""

from collections.abc import Collection

from topboard.views.ceremony import ceremony_pages
from topboard.views.indexes import Indexes


class CeremonyPages:
    def __init__(self, indexes: Indexes) -> None:
        self._indexes = indexes
        self._running = False

    def build(self, tables: Collection[str] | None) -> dict[str, object]:
        if tables is not None and not self._running and self._indexes.state.ceremony is None:
            return {}
        public, steps = ceremony_pages(self._indexes)
        self._running = public["running"]
        return {"ceremony": public, "director/ceremony": steps}
