"""The club's member list, checked and ready for `set_members`."""

import re
from dataclasses import dataclass

from topboard.errors import InputError
from topboard.formats.entries.columns import MEMBER_COLUMNS, names_in, numbers_in, put_players_in_order, refuse_totals
from topboard.formats.entries.layout import AS_IT_IS, Layout, UnknownColumnsError, chosen_table, unknown_columns
from topboard.formats.spreadsheets import NoHeaderError, Table, read_grids, read_table
from topboard.formats.spreadsheets.grid import as_text
from topboard.model.member import MAX_MEMBERS, Member, member_key
from topboard.model.shapes import from_plain

MEMBER_NUMBER = re.compile(r"[A-Za-z]?[0-9]+")


@dataclass(frozen=True, slots=True)
class MemberList:
    members: list[Member]
    notes: list[str]


def read_members(source: bytes | str, file: str = "the pasted text", *, layout: Layout = AS_IT_IS) -> MemberList:
    source, notes = as_text(source, file, layout.encoding), list[str]()
    try:
        table = chosen_table(source, MEMBER_COLUMNS, file, layout, notes) or member_table(source, file)
    except NoHeaderError as error:
        raise UnknownColumnsError(str(error)) from None
    notes += check_member_table(table, file)
    found: dict[str, tuple[int, Member]] = {}
    for row in table.rows:
        names, numbers = names_in(row), numbers_in(row, "member") or numbers_in(row, "number")
        if len(names) != 1 or len(numbers) != 1:
            line = table.header.number if table.header else row.line
            raise unknown_columns(
                table.grid, line, "a member list needs one column of member numbers, and one name on each line"
            )
        if not (names[0] and numbers[0].strip("0")):
            notes.append(f"{table.grid.file}, line {row.line}: left out, as it lacks a name or a number.")
            continue
        try:
            member = from_plain(Member, {"member": numbers[0], "name": names[0], "club": row.text("club")})
        except InputError as error:
            raise row.error(str(error).removesuffix(".")) from None
        line, earlier = found.setdefault(member_key(member.member), (row.line, member))
        if earlier.name != member.name:
            raise row.error(f"number {member.member} belongs to {earlier.name} on line {line}")
    if not found:
        raise InputError(f"{file}: it holds no members")
    return MemberList([member for _, member in found.values()], notes)


def check_member_table(table: Table, file: str) -> list[str]:
    """Gives notes on what is not used."""
    if len(table.rows) > MAX_MEMBERS:
        raise InputError(f"{file}: it has more than {MAX_MEMBERS:,} members")
    refuse_totals(table)
    return [f"{table.grid.file}: these columns are not used: {', '.join(table.ignored)}."] if table.ignored else []


def member_table(source: bytes | str, file: str) -> Table:
    try:
        table = read_table(source, MEMBER_COLUMNS, file, fewest=2)
    except NoHeaderError:
        # A number and a name need no header, in either order.
        for grid in read_grids(source, file):
            for number in (0, 1):
                if all(len(line.cells) == 2 and MEMBER_NUMBER.fullmatch(line.cells[number]) for line in grid.lines):
                    return Table(grid, {"member": [number], "name": [1 - number]})
        raise
    put_players_in_order(table)
    return table
