"""Entries from lines with no header, as people paste them: `3. Ann Lee (1234) - Bob Ray`."""

import re
from collections.abc import Mapping

from topboard.errors import InputError
from topboard.formats.entries.columns import LOST_DIGITS
from topboard.formats.entries.entry import Entry, split_names
from topboard.formats.entries.layout import unknown_columns
from topboard.formats.entries.titles import without_titles
from topboard.formats.spreadsheets import Grid, Line
from topboard.model.entrant import Player
from topboard.model.member import Member, member_key
from topboard.model.rules import MOST_PLAYERS, Form

_BULLET = re.compile(r"^[-*\u2022\u2013] ")
_OWN_NUMBER = re.compile(r"(?:([1-9][0-9]{0,4})[.):](?![0-9])|([1-9][0-9]{0,4})(?= |$|,))[ ,]*(?:[-\u2013] )?")
_MEMBER = re.compile(r"\(([0-9]+)\)|(?:^| )([0-9]{3,})(?= |$)|^([0-9]+)$")
_AS_AMOUNT = re.compile(r"^([0-9]+)\.00?$")  # a number that has been through a spreadsheet
_AMOUNT = re.compile(r"[+-]?[0-9]+([.,][0-9]+)? ?%?")
_ONLY_NUMBERS = re.compile(r"[0-9]+(?:(?: ?[-\u2013\u2014&/+,;] ?| and | og | )[0-9]+)*")
_PLAYERS = {"individual": 1, "pairs": 2, "teams": 4}  # of a full entry

Known = Mapping[str, Member]  # by `member_key`


def pasted_entries(grid: Grid, form: Form, notes: list[str], known: Known) -> list[Entry]:
    if grid.fault:
        raise InputError(grid.fault)
    entries: list[Entry] = []
    for line in grid.lines:
        entries.append(_entry(grid, line, form, known, entries[-1].number if entries else ""))
    entries = without_titles(grid, entries, form, notes)
    _check_spare_numbers(grid, entries, form, notes, known)
    if form == "teams" and any(entry.team and entry.players for entry in entries):
        notes.append(f"{grid.file}: with no header, the first name on a line is taken as the team's.")
    return entries


def _check_spare_numbers(grid: Grid, entries: list[Entry], form: Form, notes: list[str], known: Known) -> None:
    """A column of tables, places or scores would pass for names or for member numbers."""
    cells = {line.number: line.cells for line in grid.lines}
    for entry in entries:
        names = [*entry.team.split(", "), *(player.name for player in entry.players)]
        if spare := next((name for name in names if _AMOUNT.fullmatch(name) and name in cells[entry.line]), None):
            cause = f"it is unclear what {spare} stands for; name each column in a header"
            raise unknown_columns(grid, entry.line, cause)
    doubtful = [_doubtful_number(entry, cells[entry.line], form, known) for entry in entries]
    if len(doubtful) > 1 and all(doubtful):
        notes.append(f"{grid.file}: with no header, a number such as {doubtful[0]} is taken as a member number.")


def _doubtful_number(entry: Entry, cells: tuple[str, ...], form: Form, known: Known) -> str:
    """One in a cell of its own that no member list bears out, if it is short or the only one beside several names."""
    numbers = [player.member for player in entry.players if player.member and player.name]
    if len(numbers) != 1 or numbers[0] not in cells:
        return ""
    member = known.get(member_key(numbers[0]))
    borne_out = member and member.name.casefold() in (player.name.casefold() for player in entry.players)
    return "" if borne_out or (form == "individual" and len(numbers[0]) > 2) else numbers[0]


def _entry(grid: Grid, line: Line, form: Form, known: Known, number_above: str) -> Entry:
    cells = [_AS_AMOUNT.sub(r"\1", cell) for cell in line.cells if cell]
    if lost := next(filter(LOST_DIGITS.fullmatch, cells), None):
        raise grid.error(line.number, f"{lost} has lost digits; format the column as text, and enter it again")
    if grid.separator == "," and not any("," in cell for cell in cells):
        cells = [", ".join(cells)]  # the commas may be inside names
    cells[0] = _BULLET.sub("", cells[0])
    unnumbered = _people(line, cells, form, known)
    if not (own := _OWN_NUMBER.match(cells[0])):
        return unnumbered
    if not own[1] and _is_member(own[2], unnumbered, form, known, follows=str(int(own[2]) - 1) == number_above):
        return unnumbered
    entry = _people(line, [cells[0][own.end() :], *cells[1:]], form, known)
    entry.number = own[1] or own[2]
    return entry


def _is_member(number: str, unnumbered: Entry, form: Form, known: Known, *, follows: bool) -> bool:
    """Whether a line's first number, which has nothing to mark it, is a member's and not the entry's own.

    `unnumbered` is the line as read if it is. `follows` says that it goes on from the entry's number above.
    """
    players, member = unnumbered.players, known.get(member_key(number))
    if len(number) > 3 and not follows:
        return True
    if unnumbered.team or not players or players[0].member != number or len(players) > MOST_PLAYERS[form]:
        return False
    if member and players[0].name:
        return players[0].name.casefold() == member.name.casefold()
    full = len(players) == _PLAYERS[form]
    if member and len(players) <= _PLAYERS[form]:
        return full or not follows
    if follows or len(number) < 3 or (form == "individual" and players[0].name):
        return False
    # With no help from the member list: it makes up an entry in which everyone has a number.
    alike = len(players) > _PLAYERS[form] and all(len(each.member) == len(number) for each in players)
    return alike or (full and all(each.member for each in players))


def _people(line: Line, cells: list[str], form: Form, known: Known) -> Entry:
    entry, cells = Entry(line.number), [cell for cell in cells if cell]
    if numbers := _member_numbers(" ".join(cells), known):
        entry.players = [Player(member=number) for number in numbers]
        return entry
    if form == "teams" and cells and ":" in cells[0]:
        entry.team, cells[0] = (part.strip() for part in cells[0].split(":", 1))
    elif form == "teams" and 1 < len(cells) < 4:
        entry.team = cells.pop(0)
    whole, in_one_cell = " ".join(cells), len(cells) == 1
    if sum(not cell.isdecimal() for cell in cells if cell) == 1:
        cells = [part for cell in cells for part in _parts(cell, form)]
    entry.players = _players(cells)
    if form == "pairs" and in_one_cell and len(cells) == 2 and len(entry.players) == 1:
        (player,) = entry.players
        member = known.get(member_key(player.member)) if player.member in cells else None
        if member and member.name.casefold() != player.name.casefold():  # `101 - Bob Ray` is a member and a guest
            entry.players = [each for cell in cells for each in _players([cell])]
    if form == "teams" and not entry.team and entry.players and len(entry.players) != 4:
        if len(entry.players) < 4:  # `Smith & Sons` is a team's name
            entry.team, entry.players = whole, []
        elif not all(player.member for player in entry.players):
            entry.team = entry.players.pop(0).name
    return entry


def _member_numbers(text: str, known: Known) -> list[str]:
    """Those of a text that has nothing else. A bare hyphen parts only members, since it may be a date's."""
    numbers: list[str] = re.findall("[0-9]+", text) if _ONLY_NUMBERS.fullmatch(text) else []
    dated = re.search("[0-9][-/][0-9]", text) and not all(member_key(number) in known for number in numbers)
    return [] if dated else numbers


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
    return [Player(name=player.get("name", ""), member=player.get("member", "")) for player in players]
