"""Rows by column name, from whichever line of the file is the header."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from topboard.errors import InputError
from topboard.formats.spreadsheets.grid import Grid, Line, read_grids
from topboard.formats.spreadsheets.numbers import decimal_mark_of, parse_number

_HEADER_WITHIN = 30  # lines that hold anything
_UNIT = re.compile(r"[-\u2013\u2014_=.%]*|\([^0-9]*\)|\[[^0-9]*\]|kr|pts|mp|imps?|vps?", re.IGNORECASE)
_SPREADSHEET_ERROR = re.compile(r"#(N/A|I/T|(REF|VALUE|VERDI|NUM|NULL|DIV/0)!|(NAME|NAVN)\?)")


class NoHeaderError(InputError):
    """No line names the columns."""


@dataclass(frozen=True)
class Column:
    name: str
    synonyms: Sequence[str] = ()  # case, accents, spaces and punctuation do not count
    required: bool = True
    repeats: bool = False  # may head several columns, which `Row.texts` gives in order
    pattern: str = ""  # of other headings, as `heading_key` gives them, which count if the header has none of these

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(heading_key(word) for word in (self.name, *self.synonyms))

    def heads(self, cell: str) -> bool:
        return heading_key(cell) in self.keys


class Table:
    def __init__(self, grid: Grid, places: dict[str, list[int]], header: Line | None = None) -> None:
        """`places` has the positions of each column that is there."""
        if grid.fault:
            raise InputError(grid.fault)
        self.grid, self.places, self.header = grid, places, header
        used = {place for each in places.values() for place in each}
        headings = header.cells if header else ()
        self.ignored = [cell for place, cell in enumerate(headings) if cell and place not in used]
        width = len(headings) or max(used) + 1
        self.rows: list[Row] = []
        for line in grid.lines:
            if header and (line.number <= header.number or line.cells == headings):
                continue
            if header and not self.rows and all(map(_UNIT.fullmatch, line.cells)):  # units or a rule, below the header
                continue
            # In text, a separator inside a name or a number would shift every cell after it.
            if len(line.cells) > width and (grid.separator == "," or not header):
                raise grid.error(
                    line.number,
                    f"{len(line.cells)} cells, but {width} columns; "
                    "put quotation marks around a name or a number that holds the separator",
                )
            self.rows.append(Row(self, line.number, line.cells))

    def __contains__(self, column: str) -> bool:
        return column in self.places

    @cached_property
    def decimal_mark(self) -> str:
        return decimal_mark_of(cell for row in self.rows for cell in row.cells)


@dataclass(frozen=True, slots=True)
class Row:
    table: Table
    line: int
    cells: tuple[str, ...]

    def error(self, cause: str) -> InputError:
        return self.table.grid.error(self.line, cause)

    def texts(self, column: str) -> list[str]:
        texts = [self.cells[place] if place < len(self.cells) else "" for place in self.table.places.get(column, ())]
        for text in texts:
            if _SPREADSHEET_ERROR.fullmatch(text):
                raise self.error(f"{column} holds the spreadsheet's error {text}")
        return texts

    def text(self, column: str) -> str:
        """Empty if the cell is, or if the table has no such column."""
        return next(iter(self.texts(column)), "")

    def number(self, column: str, default: float | None = None) -> float:
        if not (text := self.text(column)):
            if default is None:
                raise self.error(f"{column} is empty")
            return default
        try:
            return parse_number(text, lambda: self.table.decimal_mark)
        except InputError as error:
            raise self.error(f"{column}: {error}") from None

    def whole(self, column: str, default: int | None = None) -> int:
        if (value := self.number(column, default)) != int(value):
            raise self.error(f"{column}: {self.text(column)!r} is not a whole number")
        return int(value)


def read_table(
    source: bytes | str, columns: Sequence[Column], file: str = "the pasted text", *, fewest: int = 1
) -> Table:
    """The table whose header names the most of these columns. Lines above the header are a title.

    A line that names under `fewest` columns is no header.
    """
    known = {key: column for column in columns for key in column.keys}
    grids = read_grids(source, file)
    headers = [_best_header(grid, known) for grid in grids]
    grid, (header, places) = max(zip(grids, headers, strict=True), key=lambda each: _merit(each[1][1], columns))
    missing = [column.name for column in columns if column.required and column.name not in places]
    if header is None or sum(map(len, places.values())) < fewest:
        if all(each.fault for each in grids):
            raise InputError(grid.fault)
        wanted = missing or [column.name for column in columns[:4]]
        raise NoHeaderError(f"{file}: no line names the columns, such as {', '.join(wanted)}")
    if missing:
        raise grid.error(header.number, f"the header has no column for {', '.join(missing)}")
    rivals = [each.file for each, (_, found) in zip(grids, headers, strict=True) if found.keys() == places.keys()]
    if not grid.separator and len(rivals) > 1:
        raise InputError(f"{rivals[0]} and {rivals[1]} both hold such a table; keep only one")
    for column in columns:
        if len(found := places.get(column.name, [])) > 1 and not column.repeats:
            first, second = (header.cells[place] for place in found[:2])
            raise grid.error(header.number, f"both {first!r} and {second!r} may be the column {column.name}")
    return Table(grid, places, header)


def heading_key(heading: str) -> str:
    plain = unicodedata.normalize("NFKD", heading[:100].casefold().replace("ø", "o").replace("#", "no"))
    return "".join(letter for letter in plain if letter.isalnum())


def _merit(places: dict[str, list[int]], columns: Sequence[Column]) -> tuple[int, int]:
    return sum(column.required and column.name in places for column in columns), sum(map(len, places.values()))


def _best_header(grid: Grid, known: dict[str, Column]) -> tuple[Line | None, dict[str, list[int]]]:
    columns = list({column.name: column for column in known.values()}.values())
    header: Line | None = None
    best: dict[str, list[int]] = {}
    for line in grid.lines[:_HEADER_WITHIN]:
        places: dict[str, list[int]] = {}
        for place, cell in enumerate(line.cells):
            if column := known.get(heading_key(cell)):
                places.setdefault(column.name, []).append(place)
        for column in columns:
            if column.pattern and column.name not in places:
                fitting = [at for at, cell in enumerate(line.cells) if re.fullmatch(column.pattern, heading_key(cell))]
                places |= {column.name: fitting} if fitting else {}
        if _merit(places, columns) > _merit(best, columns):
            header, best = line, places
    return header, best
