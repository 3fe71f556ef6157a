"""An entry list, checked and ready for `set_entrants`."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from topboard.errors import InputError
from topboard.formats.entries.columns import ENTRY_COLUMNS, heads_entries
from topboard.formats.entries.entry import Entry
from topboard.formats.entries.headed import headed_entries
from topboard.formats.entries.layout import AS_IT_IS, Layout, chosen_table, unknown_columns
from topboard.formats.entries.pasted import pasted_entries
from topboard.formats.entries.titles import below_heading
from topboard.formats.spreadsheets import Grid, NoHeaderError, read_grids, read_table
from topboard.formats.spreadsheets.grid import as_text
from topboard.model.entrant import Entrant, Player
from topboard.model.member import Member, member_key
from topboard.model.record import MAX_ENTRANTS
from topboard.model.rules import MOST_PLAYERS, Form
from topboard.model.same_person import is_identified, name_key, same_person
from topboard.model.shapes import from_plain, to_plain


@dataclass(frozen=True, slots=True)
class EntryList:
    entrants: list[Entrant]
    notes: list[str]  # what was assumed or left out, for the director to see before applying
    replaces: list[str]  # numbers that the tournament already has


def read_entries(
    source: bytes | str,
    form: Form,
    file: str = "the pasted text",
    *,
    present: Iterable[Entrant] = (),
    members: Iterable[Member] = (),
    reserved: Collection[str] = (),
    worked_out: Collection[str] = (),
    layout: Layout = AS_IT_IS,
) -> EntryList:
    """Names are filled in from `members`. Those `present` keep what the list does not speak of.

    An entry with no number gets none of the `reserved` ones, unless the same people have it. Those who move to
    another number take their handicap along, unless theirs is one of the numbers whose handicap is `worked_out`.
    """
    notes: list[str] = []
    known = {member_key(each.member): each for each in members}
    grid, entries = _entries(as_text(source, file, layout.encoding), form, file, layout, notes, known)
    entries = [entry for entry in entries if entry.players or entry.team or entry.number]
    if not any(entry.players or entry.team for entry in entries):
        raise InputError(f"{file}: it holds no entries")
    if len(entries) > MAX_ENTRANTS:
        raise InputError(f"{file}: it has more than {MAX_ENTRANTS:,} entries")
    before = {entrant.id: entrant for entrant in present}
    _number(grid, entries, notes, {who: before.get(who) for who in reserved})
    seen: dict[str, int] = {}
    for entry in entries:
        if len(entry.players) > MOST_PLAYERS[form]:
            raise unknown_columns(
                grid,
                entry.line,
                f"{len(entry.players)} players are too many for one entry ({form}); "
                "if some cells are not names, name each column in a header",
            )
        remarks = _look_up(entry, known, seen)
        if form == "pairs" and len(entry.players) < 2:
            remarks.append(f"pair {entry.number} has {'only one player' if entry.players else 'no names'}")
        notes += [f"{grid.file}, line {entry.line}: {remark}." for remark in remarks]
    by_people = {people: each for each in before.values() if (people := _people(each.team, each.players))}
    entrants = []
    for entry in entries:
        there, same = before.get(entry.number), by_people.get(_people(entry.team, entry.players))
        entry.players = [_as_entered(each, same or there) for each in entry.players]
        if same and same is not there and same.handicap and same.id not in worked_out:
            entry.amounts.setdefault("handicap", same.handicap)
        entrants.append(_entrant(grid, entry, there))
    return EntryList(entrants, notes, [entrant.id for entrant in entrants if entrant.id in before])


def _entries(
    source: bytes | str, form: Form, file: str, layout: Layout, notes: list[str], known: Mapping[str, Member]
) -> tuple[Grid, list[Entry]]:
    try:
        table = chosen_table(source, ENTRY_COLUMNS, file, layout, notes)
        table = table or read_table(source, ENTRY_COLUMNS, file, fewest=2)
    except NoHeaderError:
        grid, *others = read_grids(source, file)
        if others and not grid.separator:
            raise InputError(f"{file}: several sheets hold something, and none has a header") from None
        header = next((line for line in grid.lines[:5] if any(map(heads_entries, line.cells))), None)
        if header is None or sum(map(bool, header.cells)) == 1:  # a heading alone says nothing about the cells
            grid = below_heading(grid, notes)
            return grid, pasted_entries(grid, form, notes, known)
        table = read_table(source, ENTRY_COLUMNS, file)
    entries = headed_entries(table, form)
    if table.ignored:
        notes.append(f"{table.grid.file}: these columns are not used: {', '.join(table.ignored)}.")
    return table.grid, entries


def numbers_in_use(entrants: Iterable[Entrant], *, begun: bool) -> set[str]:
    """Until play has begun, a number without names is waiting for some."""
    return {entrant.id for entrant in entrants if begun or entrant.names or entrant.team}


def _people(team: str, players: Iterable[Player]) -> frozenset[str]:
    return frozenset([team.casefold()] if team else (each.name.casefold() or each.member for each in players))


def _number(grid: Grid, entries: list[Entry], notes: list[str], reserved: Mapping[str, Entrant | None]) -> None:
    lines: dict[str, int] = {}
    for entry in entries:
        if entry.number and lines.setdefault(entry.number, entry.line) != entry.line:
            raise grid.error(entry.line, f"number {entry.number} is also given on line {lines[entry.number]}")
    free = (number for number in map(str, count(1)) if number not in lines and number not in reserved)
    own = {_people(each.team, each.players): who for who, each in reserved.items() if each and who not in lines}
    for entry in entries:
        if not entry.number:
            entry.number = own.pop(_people(entry.team, entry.players), "") or next(free)
            if lines:
                notes.append(f"{grid.file}, line {entry.line}: no number, so it gets {entry.number}.")


def _look_up(entry: Entry, known: Mapping[str, Member], seen: dict[str, int]) -> list[str]:
    remarks, clubs = [], []
    for seat, player in enumerate(entry.players):
        key = member_key(player.member)
        numbered = key != "0"  # which lists give to guests
        who = f"member {key}" if numbered else player.name
        if (earlier := seen.setdefault(who.casefold(), entry.line)) != entry.line:
            remarks.append(f"{player.name or who} is also on line {earlier}")
        if numbered and (member := known.get(key)):
            if player.name and player.name.casefold() != member.name.casefold():
                remarks.append(f"the member list has {member.name} for {player.member}, not {player.name}")
            else:
                entry.players[seat] = Player(name=member.name, member=member.member)
                clubs.append(member.club)
        elif numbered and (known or not player.name):
            remarks.append(f"no member list has number {player.member}")
    if not any(entry.clubs):
        entry.clubs = clubs
    return remarks


def _as_entered(player: Player, before: Entrant | None) -> Player:
    """One who stays remains the same person of the register."""
    linked = (each for each in (before.players if before else ()) if each.person or each.private)
    fitting = [each for each in linked if name_key(each.name) == name_key(player.name) and same_person(each, player)]
    if len(fitting) != 1:
        return player
    return replace(fitting[0], member=player.member) if is_identified(player) else fitting[0]


def _entrant(grid: Grid, entry: Entry, before: Entrant | None) -> Entrant:
    players = [to_plain(player) for player in entry.players]
    details: dict[str, Any] = {}
    if before is not None:
        # The ranking list goes with the seat. The rest goes with the people, and is not for those who take over.
        names = {name_key(each.name) for each in before.players if each.name}
        same = not names or names & {name_key(each.name) for each in entry.players} or before.team == entry.team != ""
        details = to_plain(before) if same else {"field": before.field}
    if "carry_over" in entry.amounts:  # in place of a percentage, not on top of it
        details.pop("carry_over_percent", None)
    given = {
        "id": entry.number,
        "players": players,
        "team": entry.team,
        "club": " / ".join(dict.fromkeys(filter(None, entry.clubs))),
        "categories": list(dict.fromkeys(filter(None, entry.categories))),
    }
    try:
        return from_plain(Entrant, details | {key: value for key, value in given.items() if value} | entry.amounts)
    except InputError as error:
        raise grid.error(entry.line, str(error).removesuffix(".")) from None
