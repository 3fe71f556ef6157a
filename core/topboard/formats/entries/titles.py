"""The lines at the top of a list with no header that are not entries. Each that is left out is noted."""

import re
from dataclasses import replace

from topboard.formats.entries.columns import heads_a_list
from topboard.formats.entries.entry import Entry
from topboard.formats.spreadsheets import Grid
from topboard.model.rules import Form

_MOST_TITLES = 5


def below_heading(grid: Grid, notes: list[str]) -> Grid:
    """What follows a heading that stands alone, such as `Names`."""
    for at, line in enumerate(grid.lines[:_MOST_TITLES]):
        if sum(map(bool, line.cells)) == 1 and heads_a_list(line.cells[-1]):
            notes += [_left_out(grid, title.number) for title in grid.lines[:at]]
            return replace(grid, lines=grid.lines[at + 1 :])
    return grid


def without_titles(grid: Grid, entries: list[Entry], form: Form, notes: list[str]) -> list[Entry]:
    """A title is told by how it differs from the list, so what the other lines are like too makes none."""
    half = len(entries) / 2
    numbered = sum(bool(entry.number) for entry in entries) > half
    dates_stand_out = sum(not _has_digits(entry) for entry in entries) >= half
    plain = [entry for entry in entries if not (dates_stand_out and _has_digits(entry))]
    in_pairs = form == "pairs" and 2 * sum(len(entry.players) > 1 for entry in plain) >= len(plain)
    titles = 0
    for entry, line in zip(entries[:-1][:_MOST_TITLES], grid.lines, strict=False):
        differs = numbered or (dates_stand_out and _has_digits(entry)) or (in_pairs and _is_one_name(entry))
        if entry.number or not (differs or line.cells[-1].endswith(":")):
            break
        notes.append(_left_out(grid, entry.line))
        titles += 1
    return entries[titles:]


def _has_digits(entry: Entry) -> bool:
    return any(re.search("[0-9]", player.name) for player in entry.players)


def _is_one_name(entry: Entry) -> bool:
    """A member number alone is a player who waits for a partner."""
    return len(entry.players) < 2 and all(player.name for player in entry.players)


def _left_out(grid: Grid, line: int) -> str:
    return f"{grid.file}, line {line}: left out as a title."
