"""Playing a results file through the live path: one socket a table, and the director for the rest."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import Any

from topboard.errors import InputError
from topboard.formats.script import Script
from topboard.model.result import Outcome, completed
from topboard.tournament.event.settings import MakeFinal
from topboard.tournament.results.entry import SubmitResult
from topboard_clients.roles import Director, Table, Viewer


async def replay_script(
    url: str, key: str, script: Script, *, pace_s: float = 0, announce: Callable[[str], object] = lambda _: None
) -> list[dict[str, Any]]:
    """The standings that a projector's socket holds at the end."""
    async with AsyncExitStack() as stack:
        director = await stack.enter_async_context(await Director.create(url, key, script.create))
        for command in script.opening:
            await director.do(command)
        codes = await director.ask("codes")
        if pace_s:
            announce(f"Projector: {(await director.links())['Projector']}")
        projector = await stack.enter_async_context(Viewer(url, director.tournament, codes["projector"]))
        projector.watch("ranking/1", "names")
        tables = {
            name: await stack.enter_async_context(Table(url, director.tournament, code))
            for name, code in codes["tables"].items()
        }

        async def enter(result: SubmitResult) -> None:
            at_table = _as_a_table_enters_it(result)
            await (tables[result.table].do(at_table) if at_table else director.do(result))

        for played, (number, results) in enumerate(script.rounds.items()):
            await asyncio.sleep(pace_s if played else 0)
            await asyncio.gather(*map(enter, results))
            await asyncio.gather(*map(director.do, script.totals.get(number, ())))
        for command in (*script.closing, MakeFinal(force=True)):
            await director.do(command)
        return await projector.standings(final=True)


def _as_a_table_enters_it(result: SubmitResult) -> SubmitResult | None:
    """None for what only a director may enter: other seats, an award, or a score that the contract does not give."""
    if result.ns:
        return None
    got = result.outcome
    entered = Outcome(contract=got.contract, declarer=got.declarer, tricks=got.tricks, lead=got.lead)
    try:
        return replace(result, outcome=entered) if completed(entered, result.board) == got else None
    except InputError:
        return None
