"""`deals`."""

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
) -> None:
    """Check a file of deals card by card, and with --server store them. The hands are shown only if asked for."""
    from topboard.formats.deals import read_deals
    from topboard.views.deals import deal_view
    from topboard_server.cli.loop import run

    if tournament and not server:
        raise InputError("--tournament needs --server.")
    if overwrite and not write:
        raise InputError("--overwrite needs --write.")
    data = read_file(file)
    found = read_deals(data, str(file), session)
    for each in found.notes:
        note(each)
    if write:
        _save(found.deals, write, file, overwrite=overwrite)
    if server:
        run(_store(Remote.at(server), tournament, data, session))
    if analyse:
        run(_analyse(found.deals))
    if as_json:
        shown = {"deals": [deal_view(deal) for deal in found.deals]} if show or analyse else {}
        print_json({"boards": [deal.board for deal in found.deals], **shown})
    elif show or analyse:
        columns = ["Board>", "North", "East", "South", "West", *(["Par N-S>", "Par contract"] if analyse else [])]
        print_table(columns, ([deal.board, *deal.hands.values(), *_par(deal)] for deal in found.deals))
    else:
        first, last, count = found.deals[0].board, found.deals[-1].board, len(found.deals)
        subject = f"1 deal, board {first}, is" if count == 1 else f"{count} deals, boards {first} to {last}, are"
        print(f"{subject} {'stored' if server else 'sound'}.")


def _save(found: list["Deal"], out: Path, source: Path, *, overwrite: bool) -> None:
    from topboard.formats.deals import write_deals
    from topboard_server.hosting.disk import write_whole

    if out.is_dir():
        raise InputError(f"{out} is a folder: name the file to write.")
    content = write_deals(found, out.suffix.removeprefix(".") or out.name)
    if out.exists() and out.samefile(source):
        raise InputError(f"{out} is the file that is being read; write to another.")
    if out.exists() and not overwrite:
        raise InputError(f"{out} is already there. Choose another name, or give --overwrite.")
    write_whole(out, content)
    note(f"Saved in {out}.")


async def _store(remote: Remote, tournament: str | None, data: bytes, session: int) -> None:
    answer = await remote.call(f"{await remote.tournament(tournament)}/deals", data, session=session)
    if answer["missing"]:
        note(f"There is still no deal for board {', '.join(map(str, answer['missing']))}.")
    note(answer["analysis"]["message"] or "The server is working out double-dummy tricks and par.")


async def _analyse(found: list["Deal"]) -> None:
    from rich.console import Console
    from rich.progress import track

    from topboard_server.analysis.analyst import solver

    async with solver() as solve:
        for index in track(range(len(found)), "Analysing", console=Console(stderr=True), transient=True):
            found[index] = replace(found[index], analysis=await solve(found[index]))


def _par(deal: "Deal") -> list[object]:
    if deal.analysis is None:
        return []
    contracts = (f"{each.contract} {each.declarer} {each.tricks}" for each in deal.analysis.par_contracts)
    return [deal.analysis.par, ", ".join(contracts) or "Pass"]
