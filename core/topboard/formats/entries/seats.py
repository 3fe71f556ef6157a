"""Lists that number each direction, or each section, from 1."""

import re
from collections.abc import Sequence

from topboard.formats.entries.entry import Entry
from topboard.formats.spreadsheets import Row, Table
from topboard.formats.spreadsheets.table import heading_key

_WORDS = {
    "NS": "ns|n|s|north|south|northsouth|nord|syd|sor|nordsyd|nordsor",
    "EW": "ew|e|w|ov|ow|o|v|east|west|eastwest|ost|vest|ostvest",
}
_SEAT = re.compile(rf"(?:[a-z]?[0-9]+)?(?:(?P<NS>{_WORDS['NS']})|(?P<EW>{_WORDS['EW']}))[0-9]*")  # `N/S`, `3-EW`


def tell_numbers_apart(table: Table, entries: Sequence[Entry], *, pairs: bool) -> None:
    """A number that repeats gets its section or its direction, as in a results file: `B3`, `3NS`."""
    numbered = [(entry, row) for entry, row in zip(entries, table.rows, strict=True) if entry.number]
    sections = [row.text("section") for _, row in numbered]
    directions = [_direction(row) if pairs and entry.number.isdecimal() else "" for entry, row in numbered]
    numbers = [entry.number for entry, _ in numbered]
    by_section = _repeat(numbers, sections)
    by_direction = _repeat([*zip(sections, numbers, strict=True)], directions)
    for (entry, _), section, direction in zip(numbered, sections, directions, strict=True):
        before = section + "-" * section[-1:].isdigit()
        entry.number = before * by_section + entry.number + direction * by_direction
    for column, used in (("section", by_section), ("direction", by_direction)):
        if table.header and not used:
            table.ignored += [table.header.cells[place] for place in table.places.get(column, ())]


def _direction(row: Row) -> str:
    seats = (_SEAT.fullmatch(heading_key(text)) for text in row.texts("direction"))
    return next((seat.lastgroup or "" for seat in seats if seat), "")


def _repeat(numbers: Sequence[object], marks: Sequence[str]) -> bool:
    """Whether every number has a mark, and some number has two."""
    return all(marks) and len(set(zip(numbers, marks, strict=True))) > len(set(numbers))
