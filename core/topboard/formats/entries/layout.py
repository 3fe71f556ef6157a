"""What the user says of a list that is not read rightly by itself: its character set, and which column is which."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from types import MappingProxyType

from topboard.errors import InputError
from topboard.formats.spreadsheets import Column, Grid, Line, Table, read_grids, read_table
from topboard.formats.spreadsheets.grid import as_text

_SAMPLE_LINES = 8
_MOST_COLUMNS = 60  # to choose among


class UnknownColumnsError(InputError):
    """The list can be read once the user says which column is which."""

    details = MappingProxyType({"needs": "columns"})


@dataclass(frozen=True, slots=True)
class Layout:
    encoding: str | None = None
    columns: str | None = None  # a known heading for each, between commas; `-` for one that is not used
    first_line: int | None = None  # of the list itself, below any titles and headings


AS_IT_IS = Layout()


@dataclass(frozen=True, slots=True)
class ListSample:
    """The top of a list, for choosing its columns."""

    lines: list[Line]
    columns: list[str]  # what each is taken for, or `-`
    first_line: int


def unknown_columns(grid: Grid, line: int, cause: str) -> UnknownColumnsError:
    return UnknownColumnsError(str(grid.error(line, cause)))


def sample_of(source: bytes | str, known: Sequence[Column], file: str, encoding: str | None) -> ListSample:
    grid, first_line, places = _looked_over(as_text(source, file, encoding), known, file)
    above = [line for line in grid.lines if line.number < first_line][-2:]
    lines = above + [line for line in grid.lines if line.number >= first_line][: _SAMPLE_LINES - len(above)]
    lines = [Line(line.number, tuple(cell[:100] for cell in line.cells[:_MOST_COLUMNS])) for line in lines]
    names = {place: name for name, each in places.items() for place in each}
    width = max(len(line.cells) for line in lines)
    return ListSample(lines, [names.get(place, "-") for place in range(width)], first_line)


def chosen_table(
    source: bytes | str, known: Sequence[Column], file: str, layout: Layout, notes: list[str]
) -> Table | None:
    """The table by the user's columns, if they have named any."""
    if not layout.columns:
        if layout.first_line:
            raise InputError("The first line of a list is given only together with its columns.")
        return None
    grid, guessed, _ = _looked_over(source, known, file)
    first_line = layout.first_line or guessed
    above = [line for line in grid.lines if line.number < first_line]
    if above and not layout.first_line:
        notes.append(f"{grid.file}: the list is taken to start on line {first_line}.")
    words = [word.strip() for word in layout.columns.split(",")]
    places = _places(words, known)
    widest = max(len(line.cells) for line in grid.lines)
    if (needed := max(map(max, places.values())) + 1) > widest:
        raise InputError(f"{grid.file}: it has no column {needed}")
    # Below headings, a line with more cells than they have is still refused.
    width = max(needed, len(above[-1].cells)) if above and len(above[-1].cells) > 1 else widest
    names = {place: name for name, each in places.items() for place in each}
    header = Line(first_line - 1, tuple(names.get(place, "") for place in range(width)))
    return Table(replace(grid, lines=grid.lines[len(above) :]), places, header)


def _places(words: Sequence[str], known: Sequence[Column]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for place, word in enumerate(words):
        if word not in ("", "-"):
            if not (column := next((each for each in known if each.heads(word)), None)):
                choices = ", ".join(each.name for each in known)
                raise InputError(f"A column cannot be {word[:40]!r}: choose from {choices}, or - to leave it out.")
            if column.name in places and not column.repeats:
                raise InputError(f"Only one column can be {column.name!r}.")
            places.setdefault(column.name, []).append(place)
    if not places:
        raise InputError("Say what at least one of the columns holds.")
    return places


def _looked_over(source: bytes | str, known: Sequence[Column], file: str) -> tuple[Grid, int, dict[str, list[int]]]:
    """The cells, the line on which the list seems to start, and the columns whose headings are known."""
    with suppress(InputError):
        table = read_table(source, known, file, fewest=2)
        if table.rows:
            return table.grid, table.rows[0].line, table.places
    grid = max(
        read_grids(source, file), key=lambda each: (sum(len(line.cells) > 1 for line in each.lines), not each.fault)
    )
    if grid.fault:
        raise InputError(grid.fault)
    usual = Counter(len(line.cells) for line in grid.lines).most_common(1)[0][0]
    top, *rest = (line for line in grid.lines if len(line.cells) >= min(usual, 2))
    places: dict[str, list[int]] = {}
    for place, cell in enumerate(top.cells):
        if column := next((each for each in known if each.heads(cell)), None):
            places.setdefault(column.name, []).append(place)
    # Headings in an unknown language show by having no numbers, where the lines below have some.
    headed = bool(rest) and not _has_number(top) and (bool(places) or any(map(_has_number, rest)))
    return (grid, rest[0].number, places) if headed else (grid, top.number, {})


def _has_number(line: Line) -> bool:
    return any(cell.isdecimal() for cell in line.cells)
