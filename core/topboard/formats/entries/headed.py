"""Entries from a table with a header: an entrant on each line, or a player on each."""

import re
from itertools import zip_longest

from topboard.formats.entries.columns import names_in, numbers_in, put_players_in_order, refuse_totals
from topboard.formats.entries.entry import Entry, split_names
from topboard.formats.entries.layout import unknown_columns
from topboard.formats.entries.seats import tell_numbers_apart
from topboard.formats.spreadsheets import Row, Table
from topboard.model.entrant import Player
from topboard.model.rules import Form

_NUMBER = re.compile(r"[^\W\d]{0,2} ?[0-9]{1,5}(?: ?(?:NS|EW|ØV))?(?:[.,]0{0,2})?")


def headed_entries(table: Table, form: Form) -> list[Entry]:
    put_players_in_order(table)
    _settle(table, "pair", otherwise="name")
    _settle(table, "team", otherwise="team name")
    if not any(column in table for column in ("name", "first name", "last name", "member", "team name")):
        raise unknown_columns(
            table.grid, table.header.number if table.header else 1, "the header has no column for names"
        )
    rows = table.rows
    refuse_totals(table)
    entries = [_entry(row, form) for row in rows]
    tell_numbers_apart(table, entries, pairs=form == "pairs")
    by_player = form != "individual" and all(len(entry.players) <= 1 for entry in entries)
    one_column = all(len(table.places.get(column, ())) <= 1 for column in ("name", "last name", "member"))
    if by_player and one_column and ("number" in table or "team name" in table):
        return _gathered(table, entries)
    return entries


def _settle(table: Table, column: str, otherwise: str) -> None:
    """A column called `Pair` or `Team` may hold numbers or names."""
    if column in table:
        numeric = all(_NUMBER.fullmatch(text) for row in table.rows if (text := row.text(column)))
        meant = "number" if numeric else otherwise
        if meant not in table and not (meant == "name" and "last name" in table):
            table.places[meant] = table.places[column]
        else:
            table.ignored += [table.header.cells[place] for place in table.places[column] if table.header]


def _names_share_a_column(table: Table) -> bool:
    """As under `Names`; but `Name 2` holds one player's, even if it stands alone."""
    places = table.places.get("name", [])
    if len(places) != 1 or "last name" in table or "first name" in table or table.header is None:
        return False
    return not re.search("[0-9]", table.header.cells[places[0]])


def _entry(row: Row, form: Form) -> Entry:
    names, members = names_in(row), numbers_in(row, "member")
    if form != "individual" and _names_share_a_column(row.table):
        parted = split_names(names[0])
        # `Lee, Ann` beside one member number is one player.
        if not (len(members) == 1 and len(parted) == 2 and "," in names[0]):
            names = parted
        if len(members) == 1:
            members = split_names(members[0])
        if members and len(members) < len(names):
            raise row.error(f"{len(names)} names but fewer member numbers, so it is unclear whose they are")
    elif names and members and len(names) != len(members):
        raise row.error(f"the columns of names ({len(names)}) and of member numbers ({len(members)}) do not pair up")
    players = [Player(name=name, member=member) for name, member in zip_longest(names, members, fillvalue="")]
    return Entry(
        row.line,
        "".join(numbers_in(row, "number")),
        row.text("team name"),
        [player for player in players if player.name or player.member],
        row.texts("club"),
        [each.strip() for text in row.texts("category") for each in re.split("[,;/]", text)],
        {name.replace("-", "_"): row.number(name) for name in ("handicap", "carry-over") if row.text(name)},
    )


def _gathered(table: Table, lines: list[Entry]) -> list[Entry]:
    """A player belongs with those of the same number or team; or, with neither, with the line above."""
    entries: dict[str, Entry] = {}
    entry = None
    for line in lines:
        key = line.number or line.team
        if entry is None or (key and (line.number or key != entry.team)):
            entry = entries.setdefault(key, line)
        if entry is line:
            continue
        if line.team and line.team != entry.team:
            raise table.grid.error(line.line, f"number {entry.number} is given to another team on line {entry.line}")
        entry.players += line.players
        entry.clubs += line.clubs
        entry.categories += line.categories
        for name, amount in line.amounts.items():
            if entry.amounts.setdefault(name, amount) != amount:
                raise table.grid.error(line.line, f"the {name} differs from line {entry.line}; an entrant has one")
    return list(entries.values())
