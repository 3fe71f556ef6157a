"""`entries` and `members`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from topboard.errors import InputError
from topboard.model.shapes import to_plain
from topboard_server.cli.output import JsonFlag, note, print_json, print_table
from topboard_server.cli.remote import Remote, TournamentOption
from topboard_server.cli.results_file import read_file

if TYPE_CHECKING:
    from topboard.log.protocol import Command

ListFile = Annotated[Path, typer.Argument(metavar="FILE", help="CSV, xlsx or text; - for standard input.")]
Server = Annotated[str | None, typer.Option(metavar="URL", help="A running server.")]
Apply = Annotated[bool, typer.Option("--apply", help="Give the list to the tournament.")]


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
    as_json: JsonFlag = False,
) -> None:
    """Preview an entry list, and with --apply give it to a tournament."""
    from topboard.formats.entries.lists import numbers_in_use, read_entries
    from topboard.model.entrant import Entrant
    from topboard.model.member import Member
    from topboard.model.shapes import from_plain
    from topboard.tournament.field.entrants import SetEntrants

    if form not in (None, "pairs", "teams", "individual"):
        raise InputError(f"--form is pairs, teams or individual, not {form!r}.")
    there: dict[str, Any] = {"form": form or "pairs", "entrants": [], "members": []}
    if server or tournament or apply:
        there = _call(server, tournament, "entry-list")
        if form not in (None, there["form"]):
            raise InputError(f"The tournament's form is {there['form']}, not {form}.")
    source, name = _source(file)
    present, known = from_plain(list[Entrant], there["entrants"]), from_plain(list[Member], there["members"])
    begun = bool(present) and _call(server, tournament, "stages")["begun"]
    reserved = set() if renumber else numbers_in_use(present, begun=begun)
    read = read_entries(source, there["form"], name, present=present, members=known, reserved=reserved)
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
    _show(to_plain(read), rows, name, applied=apply, as_json=as_json)


def members(
    file: ListFile,
    server: Server = None,
    tournament: TournamentOption = None,
    apply: Apply = False,
    as_json: JsonFlag = False,
) -> None:
    """Preview the club's member list, and with --apply give it to a tournament."""
    from topboard.formats.entries.members import read_members
    from topboard.tournament.field.members import SetMembers

    source, name = _source(file)
    read = read_members(source, name)
    if apply:
        _send(server, tournament, SetMembers(members=tuple(read.members)))
    rows = [{"Member>": each.member, "Name": each.name, "Club": each.club} for each in read.members]
    _show(to_plain(read), rows, name, applied=apply, as_json=as_json)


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


def _call(server: str | None, tournament: str | None, path: str, body: object = None) -> Any:
    import asyncio

    if not server:
        raise InputError("Name the running server with --server URL.")
    remote = Remote.at(server)

    async def answer() -> Any:
        return await remote.call(f"{await remote.tournament(tournament)}/{path}", body)

    return asyncio.run(answer())
