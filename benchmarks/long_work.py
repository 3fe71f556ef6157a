"""What a club's evening waits for, while an event of 2,000 pairs on the same server has long work done."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from itertools import count
from statistics import median
from typing import Any

import httpx

from benchmarks.asking import Asker
from benchmarks.hall import Hall, Sent, burst, hall
from benchmarks.rig import KEY, Comparison, launched, topboard
from topboard.model.shapes import to_plain
from topboard.tournament.field.entrants import SetEntrants
from topboard_clients.players import invented_entrants

_GAP_S = 0.05


async def _every_result(room: Hall) -> AsyncIterator[Sent]:
    for number in count(1):
        for result in await room.results(number):
            yield result


async def _beside(
    work: Awaitable[object], room: Hall, results: AsyncIterator[Sent]
) -> tuple[float, float, list[float]]:
    """How long the work took, the longest that a phone waited meanwhile, and what each result did."""
    began, working = time.perf_counter(), asyncio.ensure_future(work)
    verdicts, answers = [], []
    with Asker(room.server.port) as phone:
        while not working.done():
            result = await anext(results)
            sent = time.perf_counter()
            await burst(room.tables, [result])
            verdicts.append((time.perf_counter() - sent) * 1000)
            answers.append(await phone.ms(f"{room.api}/entrants/1"))
            await asyncio.wait([working], timeout=_GAP_S)
    await working
    return (time.perf_counter() - began) * 1000, max(answers), verdicts


async def long_work(runs: int) -> dict[str, Comparison]:
    """The ratio is that of the kind of work where it is worst. Each kind is done once, whatever `runs` is."""
    async with (
        launched(*topboard()) as server,
        hall(server, 2000) as large,
        hall(server, 60, rounds=40) as small,
        httpx.AsyncClient(base_url=server.url, headers={"Authorization": f"Bearer {KEY}"}, timeout=120) as http,
    ):
        await large.play(8)

        async def call(method: str, path: str, **options: Any) -> httpx.Response:
            return (await http.request(method, path, **options)).raise_for_status()

        new = await call("POST", "/api/v1/tournaments", json={"type": "create_tournament", "id": "new", "name": "New"})
        commands = f"/api/v1/tournaments/{new.json()['tournament']}/commands"
        await call("POST", commands, json=to_plain(SetEntrants(entrants=invented_entrants(2000, 2, 1))))
        sections = [f"S{number}" for number in range(50)]
        seat = {
            "type": "set_movement",
            "id": "seat",
            "movement": {"kind": "mitchell", "rounds": 9},
            "sections": sections,
        }
        files: list[bytes] = []

        async def export() -> None:
            files.append((await call("GET", f"{large.api}/exports/pbn")).content)

        kinds: dict[str, Callable[[], Awaitable[object]]] = {
            "nothing": lambda: asyncio.sleep(3),
            "export": export,
            "preview": lambda: call("POST", f"{large.api}/preview", json={"type": "change_rules", "preset": "ebu"}),
            "import": lambda: call("POST", "/api/v1/imports", content=files[0]),
            "adviser": lambda: call("GET", "/api/v1/movements/advice?entrants=60&boards=60&copies=4"),
            "movement": lambda: call("POST", commands, json=seat),
        }
        found, lines, results = [], [], _every_result(small)
        for name, work in kinds.items():
            await server.settled()
            taken, phone, verdicts = await _beside(work(), small, results)
            found.append(Comparison("ms", [phone], [taken]))
            lines.append(
                f"{name} {taken:.0f} ms: phones {phone:.0f} at most, "
                f"results {median(verdicts):.1f} and {max(verdicts):.0f} at most"
            )
    worst = max(found[1:], key=lambda each: each.ratio)
    return {"wait_vs_long_work": Comparison("ms", worst.ours, worst.theirs, "; ".join(lines))}
