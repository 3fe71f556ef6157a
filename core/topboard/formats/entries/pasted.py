"""Entries from lines with no header, as people paste them: `3. Ann Lee (1234) - Bob Ray`."""

import re

from topboard.errors import InputError
from topboard.formats.entries.entry import Entry, split_names
from topboard.formats.spreadsheets import Grid, Line
from topboard.model.entrant import Player
from topboard.model.rules import Form

_BULLET = re.compile(r"^[-*\u2022\u2013] ")
_OWN_NUMBER = re.compile(r"(?:([1-9][0-9]{0,4})[.):](?![0-9])|([1-9][0-9]{0,4})(?= |$|,))[ ,]*(?:[-\u2013] )?")
_MEMBER = re.compile(r"\(([0-9]+)\)|(?:^| )([0-9]{3,})(?= |$)|^([0-9]+)$")


def pasted_entries(grid: Grid, form: Form, notes: list[str]) -> list[Entry]:
    if grid.fault:
        raise InputError(grid.fault)
    entries: list[Entry] = []
    for line in grid.lines:
        entries.append(_entry(grid, line, form, entries[-1].number if entries else ""))
    numbered = sum(bool(entry.number) for entry in entries) > len(entries) / 2
    titles = 0
    while titles < min(len(entries) - 1, 5) and _is_title(entries[titles], grid.lines[titles], form, numbered):
        notes.append(f"{grid.file}, line {entries[titles].line}: left out as a title.")
        titles += 1
    if form == "teams" and any(entry.team and entry.players for entry in entries[titles:]):
        notes.append(f"{grid.file}: with no header, the first name on a line is taken as the team's.")
    return entries[titles:]


def _is_title(entry: Entry, line: Line, form: Form, numbered: bool) -> bool:
    if entry.number:
        return False
    dated = any(re.search("[0-9]", player.name) for player in entry.players)
    return numbered or dated or line.cells[-1].endswith(":") or (form == "pairs" and len(entry.players) < 2)


def _entry(grid: Grid, line: Line, form: Form, number_above: str) -> Entry:
    cells = [cell for cell in line.cells if cell]
    if grid.separator == "," and not any("," in cell for cell in cells):
        cells = [", ".join(cells)]  # the commas may be inside names
    entry = Entry(line.number)
    cells[0] = _BULLET.sub("", cells[0])
    # A long number with nothing to mark it is a member's, unless it goes on from the line above.
    if (own := _OWN_NUMBER.match(cells[0])) and (own[1] or len(own[2]) < 4 or str(int(own[2]) - 1) == number_above):
        entry.number, cells[0] = own[1] or own[2], cells[0][own.end() :]
    cells = [cell for cell in cells if cell]
    if form == "teams" and cells and ":" in cells[0]:
        entry.team, cells[0] = (part.strip() for part in cells[0].split(":", 1))
    elif form == "teams" and 1 < len(cells) < 4:
        entry.team = cells.pop(0)
    whole = " ".join(cells)
    if sum(not cell.isdecimal() for cell in cells if cell) == 1:
        cells = [part for cell in cells for part in _parts(cell, form)]
    entry.players = _players(cells)
    if form == "teams" and not entry.team and entry.players and len(entry.players) != 4:
        if len(entry.players) < 4:  # `Smith & Sons` is a team's name
            entry.team, entry.players = whole, []
        else:
            entry.team = entry.players.pop(0).name
    return entry


def _parts(cell: str, form: Form) -> list[str]:
    parts = split_names(cell)
    if form == "individual" and len(parts) == 2 and "," in cell and not any(part.isdecimal() for part in parts):
        return [cell]  # `Lee, Ann`
    return parts


def _players(cells: list[str]) -> list[Player]:
    """Member numbers stand all before their names, or all after."""
    words = [word.strip() for cell in cells for word in _MEMBER.split(cell) if word and word.strip()]
    numbers_first = bool(words) and words[0].isdecimal()
    players: list[dict[str, str]] = []
    for word in words:
        key = "member" if word.isdecimal() else "name"
        opens = (key == "member") == numbers_first
        if opens or key in players[-1]:
            players.append({})
        players[-1][key] = word
    return [Player(**player) for player in players]
