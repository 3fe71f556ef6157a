"""The tables' pages. A result changes its own table's, and may end the round where its players came from."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from itertools import product

from topboard.model.sitting import Slot
from topboard.views.indexes import Indexes
from topboard.views.indexes.journal import JournalCursor
from topboard.views.table import TablePage, table_page


class TablePages:
    def __init__(self, indexes: Indexes) -> None:
        self._indexes, self._state = indexes, indexes.state
        self._journal = JournalCursor(indexes.state)
        self._room: Hashable = None
        self._renamed = 0
        self._twice: dict[str, list[str]] = {}
        self._finished: dict[str, set[tuple[int, int]]] = {}  # the rounds and segments that each page shows as over

    def build(self, tables: Collection[str] | None) -> dict[str, TablePage]:
        state = self._state
        room, fresh, named = self._room_progress(), self._journal.fresh(), self._named_anew()
        if tables is None or room != self._room:
            due: Iterable[str] = state.seating.tables()
        else:
            due = dict.fromkeys([*tables, *self._left_behind(fresh), *self._comparing(fresh), *named])
        self._room = room
        pages = {table: table_page(self._indexes, table) for table in due}
        for table, page in pages.items():
            self._finished[table] = {(each["round"], each["segment"]) for each in page["sittings"] if each["finished"]}
        return {f"table/{table}": page for table, page in pages.items()}

    def _named_anew(self) -> list[str]:
        """The tables of entrants who have other players, and of those who share a member number or no longer do."""
        state, twice, before = self._state, self._indexes.members_twice, self._twice
        entrants = set(state.renamed[self._renamed :])
        self._renamed, self._twice = len(state.renamed), twice
        for number in twice.keys() | before.keys() if entrants else ():
            if twice.get(number) != before.get(number):
                entrants.update(twice.get(number, ()), before.get(number, ()))
        sittings_of = self._indexes.whereabouts.sittings_of
        return [each.table_id for who in entrants for n in state.seating.rounds for each in sittings_of(n, who)]

    def _room_progress(self) -> Hashable:
        """What opens the travellers at every table: the room reaching a round, and in teams a round's last result."""
        seating, teams = self._state.seating, self._state.form == "teams"
        return tuple((seating.room_has_reached(n), teams and not each.missing) for n, each in seating.rounds.items())

    def _comparing(self, fresh: list[Slot]) -> Iterator[str]:
        """Teams: the tables where those who have played these results sit in that round, or the rounds beside it."""
        state, whereabouts = self._state, self._indexes.whereabouts
        for sitting in filter(None, map(state.seating.sitting_for, fresh if state.form == "teams" else ())):
            for who, number in product(sitting.entrants, range(sitting.round - 1, sitting.round + 2)):
                yield from (each.table_id for each in whereabouts.sittings_of(number, who))

    def _left_behind(self, fresh: list[Slot]) -> Iterator[str]:
        """The tables whose round these results have ended, or by their removal opened again."""
        for sitting in {id(each): each for each in map(self._state.seating.sitting_for, fresh) if each}.values():
            for who in sitting.entrants:
                for before in self._indexes.whereabouts.sittings_of(sitting.round - 1, who):
                    shown_over = (before.round, before.segment) in self._finished.get(before.table_id, ())
                    if self._indexes.whereabouts.is_over(before) != shown_over:
                        yield before.table_id
