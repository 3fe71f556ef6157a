"""`entries` and `members`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from secrets import token_hex
from typing import TYPE_CHECKING, Annotated, Any, cast
from urllib.parse import quote

import typer

from topboard.errors import InputError
from topboard.model.shapes import to_plain
from topboard_server.cli.output import JsonFlag, note, print_json, print_table
from topboard_server.cli.remote import Remote, TournamentOption
from topboard_server.cli.results_file import EncodingOption, read_file

if TYPE_CHECKING:
    from topboard.formats.entries.layout import Layout
    from topboard.log.protocol import Command
    from topboard.model.rules import Form

ListFile = Annotated[Path, typer.Argument(metavar="FILE", help="CSV, xlsx or text; - for standard input.")]
Server = Annotated[str | None, typer.Option(metavar="URL", help="A running server.")]
Apply = Annotated[bool, typer.Option("--apply", help="Carry out what the preview shows.")]
Columns = Annotated[
    str | None,
    typer.Option(
        metavar="A,B,…", help="What each column holds, as in member,last-name,first-name,-,club. - is not read."
    ),
]
FirstLine = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="With --columns: the line on which the list starts, below its headings."),
]


def entries(
    file: ListFile,
    form: Annotated[
        str | None, typer.Option(metavar="pairs|teams|individual", help="By default pairs, or the tournament's.")
    ] = None,
    server: Server = None,
    tournament: TournamentOption = None,
    apply: Apply = False,
    renumber: Annotated[
        bool, typer.Option("--renumber", help="Number the list from 1, in place of who is there.")
    ] = False,
    encoding: EncodingOption = None,
    columns: Columns = None,
    first_line: FirstLine = None,
    as_json: JsonFlag = False,
) -> None:
    """Preview an entry list, and with --apply give it to a tournament."""
    from topboard.formats.entries.layout import Layout
    from topboard.formats.entries.lists import EntryList, read_entries
    from topboard.model.entrant import Entrant
    from topboard.model.shapes import from_plain
    from topboard.tournament.field.entrants import SetEntrants

    if form not in (None, "pairs", "teams", "individual"):
        raise InputError(f"--form is pairs, teams or individual, not {form!r}.")
    source, name = _source(file)
    layout = Layout(encoding, columns, first_line)
    if server or tournament or apply:
        if form not in (None, there := _call(server, tournament, "entry-list")["form"]):
            raise InputError(f"The tournament's form is {there}, not {form}.")
        params = {"file": name, "renumber": "yes" if renumber else "no", **asdict(layout)}
        with _naming_the_option():
            found = _call(server, tournament, "previews/entries", source, **params)
        read = EntryList(from_plain(list[Entrant], found["entrants"]), found["notes"], found["replaces"])
    else:
        with _naming_the_option():
            read = read_entries(source, cast("Form", form or "pairs"), name, layout=layout)
        found = to_plain(read)
    if apply:
        _send(server, tournament, SetEntrants(entrants=tuple(read.entrants)))
    rows = [
        {
            "No.>": each.id,
            "Team": each.team,
            "Players": " - ".join(f"{p.name} ({p.member})".strip() if p.member else p.name for p in each.players),
            "Club": each.club,
            "Categories": ", ".join(each.categories),
            "Handicap>": f"{each.handicap:g}" if each.handicap else "",
            "Carry-over>": f"{each.carry_over:g}" if each.carry_over else "",
        }
        for each in read.entrants
    ]
    if read.replaces:
        note(f"The list takes the place of numbers {', '.join(read.replaces)}.")
    for match in found.get("matches", ()):
        note(_match_note(match))
    _show(found, rows, name, applied=apply, as_json=as_json)


def members(
    file: ListFile,
    server: Server = None,
    tournament: TournamentOption = None,
    register: Annotated[bool, typer.Option("--register", help="For the club's register, not a tournament.")] = False,
    club: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Whose register. By default the key's club, or the first.")
    ] = None,
    apply: Apply = False,
    encoding: EncodingOption = None,
    columns: Columns = None,
    first_line: FirstLine = None,
    as_json: JsonFlag = False,
) -> None:
    """Preview the club's member list, and with --apply give it to the register or to a tournament."""
    from topboard.formats.entries.layout import Layout
    from topboard.formats.entries.members import read_members
    from topboard.tournament.field.members import SetMembers

    source, name = _source(file)
    layout = Layout(encoding, columns, first_line)
    if register or club:
        if tournament:
            raise InputError("The register is the whole club's, so leave out --tournament.")
        _fill_register(_remote(server), club, source, name, layout, apply=apply, as_json=as_json)
        return
    with _naming_the_option():
        read = read_members(source, name, layout=layout)
    if apply:
        _send(server, tournament, SetMembers(members=tuple(read.members)))
    rows = [{"Member>": each.member, "Name": each.name, "Club": each.club} for each in read.members]
    _show(to_plain(read), rows, name, applied=apply, as_json=as_json)


def _fill_register(
    remote: Remote, club: str | None, source: bytes, name: str, layout: "Layout", *, apply: bool, as_json: bool
) -> None:
    import asyncio

    from topboard.club.addresses import FIRST_CLUB
    from topboard_server.access.keys import club_named

    path = f"clubs/{quote(club or club_named(remote.key) or FIRST_CLUB, safe='')}"
    with _naming_the_option():
        preview = asyncio.run(remote.call(f"{path}/previews/people", source, file=name, **asdict(layout)))
    people, counts = preview["people"], preview["counts"]
    if apply:
        command = {"id": token_hex(8), "type": "import_people", "people": people, "version": preview["version"]}
        asyncio.run(remote.call(f"{path}/commands", command))
    summary = "New: {added}. Corrected: {corrected}. Unchanged: {unchanged}. Not on the list, and kept: {missing}."
    shown = {"people": people, "counts": counts, "notes": [*preview["notes"], summary.format(**counts)]}
    rows = [{"Member>": each["member"], "Name": each["name"], "Club": each["club"]} for each in people]
    _show(shown, rows, name, applied=apply, as_json=as_json)


@contextmanager
def _naming_the_option() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if error.details.get("needs") == "columns":
            raise InputError(f"{error}. Or say which column is which, with --columns.") from None
        raise


def _match_note(match: dict[str, Any]) -> str:
    players = [each["player"] for each in match["people"]]
    numbers = " or ".join(each["member"] or "no number" for each in players)
    return f"Entry {match['entrant']}: {players[0]['name']} is entered by name alone, but the register has {numbers}."


def _source(file: Path) -> tuple[bytes, str]:
    return (sys.stdin.buffer.read(), "the pasted text") if str(file) == "-" else (read_file(file), str(file))


def _show(preview: dict[str, Any], rows: list[dict[str, str]], name: str, *, applied: bool, as_json: bool) -> None:
    if as_json:
        print_json({**preview, "applied": applied})
        return
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    print_table(columns, ([row[column] for column in columns] for row in rows), name)
    for remark in preview["notes"]:
        note(remark)
    note(f"Applied: {len(rows)} in all." if applied else "A preview: nothing is changed without --apply.")


def _send(server: str | None, tournament: str | None, command: "Command") -> None:
    from topboard.model.shapes import to_plain

    if _call(server, tournament, "commands", to_plain(command))["status"] != "accepted":
        raise InputError("The server has stored the list, but no worker has applied it yet.")


def _remote(server: str | None) -> Remote:
    if not server:
        raise InputError("Name the running server with --server URL.")
    return Remote.at(server)


def _call(server: str | None, tournament: str | None, path: str, body: object = None, **params: object) -> Any:
    import asyncio

    remote = _remote(server)

    async def answer() -> Any:
        return await remote.call(f"{await remote.tournament(tournament)}/{path}", body, **params)

    return asyncio.run(answer())
