"""`demo`."""

from enum import StrEnum
from typing import Annotated

import typer

from topboard_server.cli.output import JsonFlag, note, print_standings


class DemoForm(StrEnum):
    PAIRS = "pairs"
    TEAMS = "teams"
    INDIVIDUAL = "individual"


def demo(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="The port; 0 takes any that is free.")] = 0,
    form: Annotated[DemoForm, typer.Option(help="The form of event.")] = DemoForm.PAIRS,
    entrants: Annotated[int, typer.Option(min=2, max=2000, help="How many pairs, teams or players.")] = 24,
    rounds: Annotated[int | None, typer.Option(min=1, max=100, help="How many rounds.")] = None,
    boards: Annotated[int | None, typer.Option(min=1, max=64, help="Boards a round.")] = None,
    movement: Annotated[
        str | None, typer.Option(help="monrad, swiss, knockout, or a fixed movement such as howell or round-robin.")
    ] = None,
    method: Annotated[
        str | None, typer.Option(help="matchpoints, butler or cross-imps; for teams, imps or board-a-match.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed plays the same event.")] = 1,
    club: Annotated[bool, typer.Option("--club", help="Play it in a club with a simulated season behind it.")] = False,
    fast: Annotated[bool, typer.Option("--fast", help="Play without pauses, print the standings and exit.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Start everything on scratch data, and play a simulated event through real sockets."""
    import asyncio
    from datetime import date

    from topboard_clients.simulated_club import SimulatedClub
    from topboard_clients.simulated_event import SimulatedEvent
    from topboard_clients.simulator import simulate
    from topboard_server.cli.demo_season import store_season
    from topboard_server.cli.loop import run
    from topboard_server.running import scratch_server

    say = note if as_json else print
    event = SimulatedEvent(
        form=form.value, entrants=entrants, rounds=rounds, boards=boards, movement=movement, method=method, seed=seed
    )
    simulated = SimulatedClub(date.today(), seed) if club else None
    event = simulated.tonight(event) if simulated else event
    event.check()

    async def main() -> None:
        async with scratch_server(host, port) as running:
            if simulated:
                await store_season(running.store, simulated)
                say(f"Club: {running.url}/")
            rows = await simulate(running.url, running.key, event, board_s=0 if fast else 6, announce=say)
            print_standings(rows, "Final standings", as_json=as_json)
            if not fast:
                say("The event is over. The pages stay up until you press Ctrl-C.")
                await asyncio.Event().wait()

    run(main())
