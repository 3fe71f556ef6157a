"""A simulated room: each table has its own socket, and plays whatever its page seats."""

import asyncio
import random
from collections.abc import Callable
from typing import Any

from topboard.draws.plan import MonradPlan
from topboard.tournament.commands.entrants import SetEntrants
from topboard.tournament.commands.event import CreateTournament, MakeFinal
from topboard.tournament.commands.monrad import StartMonrad
from topboard_clients.players import invented_entrants, play_board
from topboard_clients.roles import Director, Table


async def simulate(
    url: str,
    key: str,
    *,
    entrants: int,
    rounds: int,
    seed: int,
    board_s: float = 0,
    announce: Callable[[str], object] = lambda _: None,
) -> list[dict[str, Any]]:
    """Run a Monrad for pairs from start to finish, and give its final standings."""
    async with await Director.create(url, key, CreateTournament(name="Topboard demo")) as director:
        await director.do(SetEntrants(entrants=invented_entrants(entrants, 2, seed)))
        await director.do(StartMonrad(plan=MonradPlan(rounds=rounds, seed=str(seed))))
        await director.page("event", lambda event: event["seated"])
        for name, link in (await director.links()).items():
            announce(f"{name}: {link}")
        await play_out(director, seed=seed, board_s=board_s)
        await director.do(MakeFinal(force=True))
        return await director.standings(final=True)


async def play_out(director: Director, *, seed: int, board_s: float = 0, through_round: int | None = None) -> None:
    """Play every board as it is seated, to the end of the event or of the round given."""
    playing: dict[str, asyncio.Task[None]] = {}
    number = 0
    async with asyncio.TaskGroup() as room:
        while number < (through_round or (await director.page("event"))["rounds"]):
            number += 1
            seating = await director.page(f"seating/{number}")
            if any(sitting["table"] not in playing for sitting in seating["sittings"]):
                for name, code in (await director.codes()).items():
                    if name not in playing:
                        table = Table(director.url, director.tournament, code)
                        playing[name] = room.create_task(_play_table(table, seed, board_s, through_round))
            await _round_is_in(director, number)
        for task in playing.values():
            task.cancel()


async def _round_is_in(director: Director, number: int) -> None:
    await director.page(
        "director/grid", lambda grid: any(r["round"] == number and not r["missing"] for r in grid["rounds"])
    )


async def _play_table(table: Table, seed: int, board_s: float, through_round: int | None) -> None:
    def next_board() -> tuple[dict[str, Any], int] | None:
        for sitting in (table.pages.get(f"table/{table.name}") or {}).get("sittings", ()):
            for entry in sitting["boards"]:
                if entry.get("status", "deleted") == "deleted" and sitting["round"] <= (
                    through_round or sitting["round"]
                ):
                    return sitting, entry["board"]
        return None

    async with table:
        table.watch(f"table/{table.name}")
        while True:
            due = await table.until(next_board)
            await asyncio.sleep(board_s * random.uniform(0.4, 1.6))
            if (now := next_board()) and (now[0]["round"], now[1]) == (due[0]["round"], due[1]):  # else a person did it
                sitting, board = now
                outcome = play_board(board, sitting["ns"], sitting["ew"], seed)
                if (await table.submit(sitting["round"], board, outcome)).status == "refused":
                    await asyncio.sleep(0.2)  # the seating has changed, and its page is on the way
