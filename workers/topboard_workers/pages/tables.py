"""The tables' pages. A result changes its own table's, and may end the round where its players came from."""

from collections.abc import Collection, Iterator

from topboard.model.sitting import Slot
from topboard.views.indexes import Indexes
from topboard.views.indexes.journal import JournalCursor
from topboard.views.table import TablePage, is_over, table_page


class TablePages:
    def __init__(self, indexes: Indexes) -> None:
        self._indexes, self._state = indexes, indexes.state
        self._journal = JournalCursor(indexes.state)
        self._complete: set[int] = set()  # rounds
        self._finished: dict[str, set[tuple[int, int]]] = {}  # the rounds and segments that each page shows as over

    def build(self, tables: Collection[str] | None) -> dict[str, TablePage]:
        state = self._state
        if state.form == "teams":  # a round's last result opens the travellers at every table
            complete = {number for number, seated in state.seating.rounds.items() if not seated.missing}
            tables, self._complete = (tables if complete == self._complete else None), complete
        fresh = self._journal.fresh()
        due = state.seating.tables() if tables is None else dict.fromkeys([*tables, *self._left_behind(fresh)])
        pages = {table: table_page(self._indexes, table) for table in due}
        for table, page in pages.items():
            self._finished[table] = {(each["round"], each["segment"]) for each in page["sittings"] if each["finished"]}
        return {f"table/{table}": page for table, page in pages.items()}

    def _left_behind(self, fresh: list[Slot]) -> Iterator[str]:
        """The tables whose round these results have ended, or by their removal opened again."""
        for sitting in filter(None, map(self._state.seating.sitting_for, fresh)):
            for who in sitting.entrants:
                for before in self._indexes.whereabouts.sittings_of(sitting.round - 1, who):
                    shown_over = (before.round, before.segment) in self._finished.get(before.table_id, ())
                    if is_over(self._indexes, before) != shown_over:
                        yield before.table_id
