"""The rows of a PBN table, by its header: the set, the order and the widths of columns vary."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from topboard.errors import InputError

_CELL = re.compile(r'"((?:[^"\\]|\\.?)*+)("?)|(\S+)')
_WORDS = re.compile(r"name|club|roster")  # the columns whose cells may hold a space

Lines = Sequence[tuple[int, str]]


@dataclass(frozen=True, slots=True)
class TableRow:
    line: int
    cells: dict[str, str]  # by column name in lower case; empty cells are left out

    def get(self, column: str) -> str:
        return self.cells.get(column.lower(), "")

    def error(self, cause: str) -> InputError:
        return InputError(f"line {self.line}: {cause}")

    def whole(self, column: str) -> int | None:
        text = self.get(column)
        if text and not re.fullmatch(r"[0-9]{1,5}", text):
            raise self.error(f"{column} should be a whole number, not {text!r}")
        return int(text) if text else None

    def amount(self, column: str) -> float:
        """0 if the cell is empty."""
        text = self.get(column).lstrip("^").rstrip("%").replace(",", ".").replace("−", "-") or "0"
        if not re.fullmatch(r"[+-]?([0-9]{1,6}(\.[0-9]{0,20})?|\.[0-9]{1,20})", text):
            raise self.error(f"{column} should be a number, not {self.get(column)!r}")
        return float(text)


class Column(NamedTuple):
    name: str  # in lower case
    width: int  # the least; 0 if none is given


def columns_of(header: str) -> list[Column]:
    parts = (column.partition("\\") for column in header.rstrip("; ").split(";"))
    return [Column(name.strip(" +-").lower(), _width(layout)) for name, _, layout in parts]


def rows_of(table: str, columns: Sequence[Column], lines: Lines) -> list[TableRow]:
    split = [(line, _cells(line, text)) for line, text in lines]
    if any(len(cells) != len(columns) for _, cells in split):
        split = [
            (line, _by_width(text, columns) or cells) for (line, cells), (_, text) in zip(split, lines, strict=True)
        ]
        split = list(_rewrapped(split, len(columns)))
    rows = []
    for line, cells in split:
        if len(cells) != len(columns):
            raise InputError(f"line {line}: {table} has {len(columns)} columns, but this row has {len(cells)}")
        named = zip(columns, cells, strict=True)
        rows.append(TableRow(line, {column.name: cell for column, cell in named if cell not in ("-", "?", "")}))
    return rows


def unescaped(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text) if "\\" in text else text


def _width(layout: str) -> int:
    found = re.search(r"[0-9]{1,4}", layout)
    return int(found[0]) if found else 0


def _cells(line: int, text: str) -> list[str]:
    found = _CELL.findall(text)
    if not all(closed or bare for _, closed, bare in found):
        raise InputError(f"line {line}: a quotation mark is never closed")
    return [bare or unescaped(quoted) for quoted, _, bare in found]


def _by_width(text: str, columns: Sequence[Column]) -> list[str] | None:
    """For names without quotation marks, and cells left blank. None if the line is not laid out by the widths."""
    cells, start = [], 0
    for column in columns:
        if start > len(text):
            return None
        last, end = column is columns[-1], start + column.width
        found = _CELL.search(text, start)
        if not found or (column.width and found.start() >= end and not last):
            cells.append("")
        elif found[2] or not _WORDS.search(column.name):
            cells.append(found[3] or unescaped(found[1]))
            end = max(end, found.end())
        else:
            end = len(text) if last else (text + " ").find(" ", min(max(end, found.end()), len(text)))
            cells.append(text[start:end].strip())
        if found and text[found.end() : end + 1].strip() and cells[-1] != text[start:end].strip():
            return None
        start = end + 1
    return None if text[start:].strip() else cells


def _rewrapped(split: list[tuple[int, list[str]]], size: int) -> Iterator[tuple[int, list[str]]]:
    """The import format lets a line hold several rows, or a part of one.

    A short line is joined to the next only in a table with no whole row on a line: elsewhere it has lost a cell.
    """
    wrapped = all(len(cells) != size for _, cells in split)
    first, held = 0, list[str]()
    for line, cells in split:
        if held and len(held) + len(cells) > size:
            break
        first, held = first if held else line, held + cells
        if len(held) % size == 0:
            yield from ((first, held[start : start + size]) for start in range(0, len(held), size))
            held = []
        elif not wrapped:
            break
    if held:
        yield first, held
