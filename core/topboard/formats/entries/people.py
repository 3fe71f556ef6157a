"""A member list for the club's register, where a person needs no number."""

import re
from dataclasses import dataclass

from topboard.errors import InputError
from topboard.formats.entries.columns import MEMBER_COLUMNS, heads_a_list, names_in, numbers_in
from topboard.formats.entries.layout import AS_IT_IS, Layout, chosen_table, unknown_columns
from topboard.formats.entries.members import MEMBER_NUMBER, check_member_table, member_table
from topboard.formats.spreadsheets import Grid, Line, NoHeaderError, Row, Table, read_grids, read_table
from topboard.formats.spreadsheets.grid import as_text
from topboard.model.member import has_number, member_key
from topboard.model.same_person import name_key

_LONGEST = {"name": 200, "member": 64, "club": 200}
_NUMBER_IN_BRACKETS = re.compile(r"(.*\S) ?\(([0-9]+)\)")
_NO_NAME = re.compile(r"[0-9@;\t]|:$")


@dataclass(frozen=True, slots=True)
class PersonLine:
    name: str
    member: str
    club: str


@dataclass(frozen=True, slots=True)
class PeopleList:
    people: list[PersonLine]
    notes: list[str]


def read_people(source: bytes | str, file: str = "the pasted text", *, layout: Layout = AS_IT_IS) -> PeopleList:
    source, notes = as_text(source, file, layout.encoding), list[str]()
    table = chosen_table(source, MEMBER_COLUMNS, file, layout, notes) or _table(source, file)
    notes += check_member_table(table, file)
    found: dict[object, tuple[int, PersonLine]] = {}
    for row in table.rows:
        person = _person(row)
        if not person.name:
            notes.append(f"{table.grid.file}, line {row.line}: left out, as it lacks a name.")
            continue
        key = member_key(person.member) if person.member else (name_key(person.name), person.club)
        line, earlier = found.setdefault(key, (row.line, person))
        if person.member and earlier.name != person.name:
            raise row.error(f"number {person.member} belongs to {earlier.name} on line {line}")
        if line != row.line and not person.member:
            notes.append(f"{table.grid.file}, line {row.line}: left out, as {person.name} is also on line {line}.")
    if not found:
        raise InputError(f"{file}: it holds no members")
    return PeopleList([person for _, person in found.values()], notes)


def _person(row: Row) -> PersonLine:
    table, names, numbers = row.table, names_in(row), numbers_in(row, "member") or numbers_in(row, "number") or [""]
    if len(names) != 1 or len(numbers) != 1:
        line = table.header.number if table.header else row.line
        raise unknown_columns(
            table.grid, line, "a member list needs one name on each line, and at most one member number"
        )
    values = {"name": names[0], "member": numbers[0] if has_number(numbers[0]) else "", "club": row.text("club")}
    for column, value in values.items():
        if len(value) > _LONGEST[column]:
            raise row.error(f"'{value[:20]}…' has {len(value)} characters, and there is room for {_LONGEST[column]}")
    return PersonLine(**values)


def _table(source: bytes | str, file: str) -> Table:
    try:
        return member_table(source, file)
    except NoHeaderError:
        grid, *others = read_grids(source, file)
        if others and not grid.separator:
            raise InputError(f"{file}: several sheets hold something, and none has a header") from None
    if any(heads_a_list(cell) for line in grid.lines[:5] for cell in line.cells):
        table = read_table(source, MEMBER_COLUMNS, file)
        if wide := next((row for row in table.rows if table.header and len(row.cells) > len(table.header.cells)), None):
            raise wide.error("this line has more cells than the header; name each column there")
        return table
    lines = [_name_and_number(grid, line) for line in grid.lines]
    return Table(Grid(grid.file, lines, grid.separator, grid.fault), {"name": [0], "member": [1]})


def _name_and_number(grid: Grid, line: Line) -> Line:
    """With no header, anything but a name and perhaps a number could be read in several ways."""
    cells = [cell for cell in line.cells if cell]
    if len(cells) == 1 and (both := _NUMBER_IN_BRACKETS.fullmatch(cells[0])):
        cells = list(both.groups())
    numbers = [cell for cell in cells if MEMBER_NUMBER.fullmatch(cell)]
    names = [cell for cell in cells if cell not in numbers and has_number(cell)]
    if len(names) > 1 or len(numbers) > 1 or any(map(_NO_NAME.search, names)):
        raise unknown_columns(
            grid, line.number, "this is more than a name and a member number; name each column in a header"
        )
    return Line(line.number, ("".join(names), "".join(numbers)))
