"""The rows of an Access database.

access-parser reads the tables' definitions, the pages and the values. Its own `AccessParser` takes only a path, and
its way of parting a row into values loses or misreads rows that are older than one of their table's columns, which
Bridgemate's software adds to files as it needs them. So rows are parted here.
"""

import logging
from itertools import pairwise
from typing import Any

from access_parser.access_parser import AccessTable, TableObj
from access_parser.utils import TYPE_BOOLEAN, TYPE_MEMO, TYPE_TEXT, categorize_pages, parse_type

from topboard.errors import InputError
from topboard.formats.bws.tables import COLUMNS, Record, Tables
from topboard.formats.text import codec_named

_DAMAGED = (
    "this is a damaged Bridgemate database, or one with a password: "
    "close Bridgemate Control Software, and copy the file again"
)
_CATALOGUE_PAGE = 2
_LOCAL_TABLE = 1
_MOST_DEFINITION_PAGES = 32  # 255 columns need fewer
_OFFSET = 0x1FFF  # of a row in its page; the higher bits are flags

logging.getLogger("access_parser").setLevel(logging.CRITICAL)  # it would print whole pages of a damaged file


class _DamageError(Exception):
    """The file contradicts itself."""


def read_tables(data: bytes, encoding: str | None = None) -> Tables:
    """Access 97 stores text in the code page of its computer, which `encoding` names. Later versions store Unicode."""
    codec = codec_named(encoding or "cp1252")
    try:
        database = _Database(data, codec)
        tables = (each for each in database.rows(_CATALOGUE_PAGE) if each.number("Type") == _LOCAL_TABLE)
        pages = {each.text("Name").lower(): each.number("Id") for each in tables}
        found = {name: database.rows(pages[name.lower()]) for name in COLUMNS if name.lower() in pages}
    except Exception:  # the library checks nothing, and fails on a damaged file in any way
        raise InputError(_DAMAGED) from None
    for name in ("ReceivedData", "RoundData", "Section"):
        if name not in found:
            raise InputError(f"this Access database is not Bridgemate's, or is damaged: it has no table {name}")
        for column in COLUMNS[name] if found[name] else ():
            if column.lower() not in found[name][0].values:
                raise InputError(f"this Bridgemate database has no column {column} in its table {name}")
    return {name: found.get(name, []) for name in COLUMNS}


def _whole(data: bytes) -> int:
    return int.from_bytes(data, "little")


class _Database:
    def __init__(self, data: bytes, codec: str) -> None:
        self.codec = codec
        self.version, self.page_size = (3, 2048) if data[20] == 0 else (4, 4096)
        if len(data) % self.page_size:
            raise _DamageError
        self.definitions, self.data_pages, _ = categorize_pages(data, self.page_size)

    def rows(self, page: int) -> list[Record]:
        start = page * self.page_size
        stored = TableObj(start, self.definitions[start])
        stored.linked_pages = [each for each in self.data_pages.values() if _whole(each[4:8]) == page]
        table = _Table(stored, self.version, self.page_size, self.data_pages, self.definitions)
        rows = table.read(self.codec)
        if len(rows) != table.table_header.number_of_rows:
            raise _DamageError
        return rows


class _Table(AccessTable):  # type: ignore[misc]
    def read(self, codec: str) -> list[Record]:
        self._codec, self._rows, self._followed = codec, list[Record](), set[int]()
        if self.table.linked_pages:
            self.parse()
        return self._rows

    def _parse_row(self, record: bytes) -> None:
        """A row starts with its own number of columns, and ends with a bit for each that has a value."""
        width = 1 if self.version == 3 else 2
        count = _whole(record[:width])
        bits_at = len(record) - (count + 7) // 8
        if not 0 < count <= self.table_header.next_column_id or bits_at < width:
            raise _DamageError
        bits, varying = _whole(record[bits_at:]), None
        values: dict[str, object] = {}
        for column in self.columns.values():
            name, present = column.col_name_str.lower(), column.column_id < count and bool(bits >> column.column_id & 1)
            if column.type == TYPE_BOOLEAN or not present:
                values[name] = present if column.type == TYPE_BOOLEAN else None
            elif column.column_flags.fixed_length:
                values[name] = self._value(column, record[width + column.fixed_offset :][: column.length])
            else:
                varying = varying or self._varying(record, bits_at, width)
                values[name] = self._value(column, varying[column.variable_column_number])
        self._rows.append(Record(values))

    def _varying(self, record: bytes, end: int, width: int) -> list[bytes]:
        """From `end` backwards: their number, in Access 97 where the offsets pass each 256, and their offsets."""
        count, jumps = _whole(record[end - width : end]), (len(record) - 1) // 256 if width == 1 else 0
        end -= width + jumps
        starts = [_whole(record[end - width * (n + 1) : end - width * n]) for n in range(min(count, 255) + 1)]
        starts = [start + 256 * sum(at <= n for at in record[end : end + jumps]) for n, start in enumerate(starts)]
        if starts != sorted(starts) or starts[-1] > end:
            raise _DamageError
        return [record[start:stop] for start, stop in pairwise(starts)]

    def _value(self, column: Any, data: bytes) -> object:
        if column.type == TYPE_MEMO:
            data = self._parse_memo(data, return_raw=True) or b""
        elif column.type != TYPE_TEXT:
            return parse_type(column.type, data, len(data))
        if self.version == 3:
            return data.decode(self._codec, "replace")
        if not data.startswith(b"\xff\xfe"):
            return data.decode("utf-16-le", "replace")
        runs = data[2:].split(b"\0")  # compressed: each zero switches between one byte a letter and two
        return "".join(run.decode("utf-16-le" if n % 2 else "latin-1", "replace") for n, run in enumerate(runs))

    def _get_overflow_record(self, record_pointer: int) -> bytes:
        """A row that has grown, and moved to another page. The library would follow a loop of them for ever."""
        if record_pointer in self._followed:
            raise _DamageError
        self._followed.add(record_pointer)
        page: bytes = self._data_pages[(record_pointer >> 8) * self.page_size]
        row = record_pointer & 0xFF
        at = (10 if self.version == 3 else 14) + 2 * row
        return page[_whole(page[at : at + 2]) & _OFFSET : _whole(page[at - 2 : at]) & _OFFSET if row else None]

    def _merge_table_data(self, first_page: int) -> Any:
        page = first_page
        for _ in range(_MOST_DEFINITION_PAGES):
            if not (page := _whole(self._table_defs[page * self.page_size][4:8])):
                return super()._merge_table_data(first_page)
        raise _DamageError
