"""`deals`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from topboard_server.cli.output import JsonFlag, note, print_json, print_table
from topboard_server.cli.remote import Remote, TournamentOption
from topboard_server.cli.results_file import read_file

if TYPE_CHECKING:
    from topboard.model.deal import Deal


def deals(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A PBN file of deals.")],
    server: Annotated[str | None, typer.Option(metavar="URL", help="Store the deals on this server.")] = None,
    tournament: TournamentOption = None,
    session: Annotated[int, typer.Option(min=1, max=500, help="The session that they are for.")] = 1,
    show: Annotated[bool, typer.Option("--show", help="Print the hands.")] = False,
    analyse: Annotated[bool, typer.Option("--analyse", help="Print the hands with double-dummy par.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Check a file of deals card by card, and with --server store them. The hands are shown only if asked for."""
    from topboard.errors import InputError
    from topboard.formats.pbn.deals import read_deals
    from topboard.views.deals import deal_view
    from topboard_server.cli.loop import run

    if tournament and not server:
        raise InputError("--tournament needs --server.")
    data = read_file(file)
    found = read_deals(data, str(file), session)
    for each in found.notes:
        note(each)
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
        boards = f"boards {found.deals[0].board} to {found.deals[-1].board}"
        print(f"{len(found.deals)} deals, {boards}, are {'stored' if server else 'sound'}.")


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
