"""`deals`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from topboard.errors import InputError
from topboard_server.cli.output import JsonFlag, note, print_json, print_table
from topboard_server.cli.remote import Remote, TournamentOption
from topboard_server.cli.results_file import read_file

if TYPE_CHECKING:
    from topboard.model.deal import Deal


def deals(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A file of deals: PBN, LIN, BRI, DGE, DUP, DLM or USEBIO.")
    ],
    server: Annotated[str | None, typer.Option(metavar="URL", help="Store the deals on this server.")] = None,
    tournament: TournamentOption = None,
    session: Annotated[int, typer.Option(min=1, max=500, help="The session that they are for.")] = 1,
    show: Annotated[bool, typer.Option("--show", help="Print the hands.")] = False,
    analyse: Annotated[bool, typer.Option("--analyse", help="Print the hands with double-dummy par.")] = False,
    write: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Save the deals as .pbn, .bri, .dge, .dup or .dlm.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Write over a file that is there.")] = False,
    as_json: JsonFlag = False,
    check: Annotated[
        Path | None, typer.Option(metavar="TEXT", help="Check the deals against this text of a --fingerprint.")
    ] = None,
    fingerprint: Annotated[str | None, typer.Option(metavar="HEX", help="As it was published before play.")] = None,
) -> None:
    """Check a file of deals card by card, and with --server store them. The hands are shown only if asked for."""
    from topboard.formats.deals import read_deals
    from topboard.views.deals import deal_view
    from topboard_server.cli.loop import run

    if tournament and not server:
        raise InputError("--tournament needs --server.")
    if overwrite and not write:
        raise InputError("--overwrite needs --write.")
    if (check is None) != (fingerprint is None):
        raise InputError("--check and --fingerprint need each other.")
    data = read_file(file)
    found = read_deals(data, str(file), session)
    for each in found.notes:
        note(each)
    more: dict[str, object] = {}
    if check is not None and fingerprint is not None:
        more["checked"] = _check(found.deals, session, check, fingerprint)
    if write:
        _save(found.deals, write, file, overwrite=overwrite)
    if server:
        run(_store(Remote.at(server), tournament, data, session, more))
    if analyse:
        run(_analyse(found.deals))
    if as_json:
        shown = {"deals": [deal_view(deal) for deal in found.deals]} if show or analyse else {}
        print_json({"boards": [deal.board for deal in found.deals], **shown, **more})
    elif show or analyse:
        columns = ["Board>", "North", "East", "South", "West", *(["Par N-S>", "Par contract"] if analyse else [])]
        print_table(columns, ([deal.board, *deal.hands.values(), *_par(deal)] for deal in found.deals))
    else:
        first, last, count = found.deals[0].board, found.deals[-1].board, len(found.deals)
        subject = f"1 deal, board {first}, is" if count == 1 else f"{count} deals, boards {first} to {last}, are"
        print(f"{subject} {'stored' if server else 'sound'}.")


def format_of(out: Path) -> str:
    if out.is_dir():
        raise InputError(f"{out} is a folder: name the file to write.")
    return out.suffix.removeprefix(".") or out.name


def check_free(out: Path, *, overwrite: bool) -> None:
    if out.exists() and not overwrite:
        raise InputError(f"{out} is already there. Choose another name, or give --overwrite.")


def _save(found: list["Deal"], out: Path, source: Path, *, overwrite: bool) -> None:
    from topboard.formats.deals import write_deals
    from topboard_server.hosting.disk import write_whole

    content = write_deals(found, format_of(out))
    if out.exists() and out.samefile(source):
        raise InputError(f"{out} is the file that is being read; write to another.")
    check_free(out, overwrite=overwrite)
    write_whole(out, content)
    note(f"Saved in {out}.")


def _check(found: list["Deal"], session: int, path: Path, published: str) -> list[int]:
    """The boards that the fingerprint vouches for. A mismatch ends the command with status 1."""
    from topboard.formats.text import decode_text
    from topboard.model.fingerprint import fingerprint_of, read_fingerprint_text

    published = "".join(published.lower().split())
    if not re.fullmatch("[0-9a-f]{64}", published):
        raise InputError("--fingerprint takes all of the fingerprint's 64 digits, 0-9 and a-f.")
    data = read_file(path)
    try:
        salt, promised = read_fingerprint_text(decode_text(data))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if (actual := fingerprint_of(salt, promised)) != published:
        note(f"{path} is not the text of that fingerprint. Its own is {actual}.")
        raise typer.Exit(1)
    several = found[0].session != found[-1].session
    cards = {deal.board: deal.pbn for deal in found if deal.session == session or not several}
    checked = sorted(cards.keys() & promised.keys())
    if other := [board for board in checked if cards[board] != promised[board]]:
        note(f"These boards have other cards than the fingerprint was made of: {_listed(other)}.")
    elif not checked:
        note("The fingerprint covers none of these boards.")
    if other or not checked:
        raise typer.Exit(1)
    note(f"These boards match the fingerprint: {_listed(checked)}.")
    if rest := sorted(cards.keys() - promised.keys()):
        note(f"It says nothing of these: {_listed(rest)}.")
    return checked


async def _store(remote: Remote, tournament: str | None, data: bytes, session: int, more: dict[str, object]) -> None:
    """`more` is what `--json` prints besides the boards."""
    answer = await remote.call(f"{await remote.tournament(tournament)}/deals", data, session=session)
    more["played_before"] = repeats = answer.get("played_before", [])  # an older server does not say
    for each in repeats:
        where = f"in {each['name'] or each['event']} on {each['day']}"
        note(f"Warning: board {each['board']} has been played before, as board {each['as_board']} {where}.")
    if answer["missing"]:
        note(f"There is still no deal for board {_listed(answer['missing'])}.")
    note(answer["analysis"]["message"] or "The server is working out double-dummy tricks and par.")


def _listed(boards: list[int]) -> str:
    return ", ".join(map(str, boards))


async def _analyse(found: list["Deal"]) -> None:
    from rich.console import Console
    from rich.progress import track

    from topboard_server.analysis.analyst import solver

    async with solver(leads=False) as solve:
        for index in track(range(len(found)), "Analysing", console=Console(stderr=True), transient=True):
            found[index] = replace(found[index], analysis=await solve(found[index]))


def _par(deal: "Deal") -> list[object]:
    if deal.analysis is None:
        return []
    contracts = (f"{each.contract} {each.declarer} {each.tricks}" for each in deal.analysis.par_contracts)
    return [deal.analysis.par, ", ".join(contracts) or "Pass"]
