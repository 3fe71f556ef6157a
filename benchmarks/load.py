"""Loads that are measured and reported, with no baseline."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from statistics import median

from benchmarks.club import club_history, event_list
from benchmarks.congress import congress
from benchmarks.crowd import Crowd
from benchmarks.hall import Hall, burst, hall, watching
from benchmarks.publishing import publishing_delay, publishing_upload
from benchmarks.relay import TABLES, our_delays, rate
from benchmarks.rig import launched, percentile, topboard


async def _timed(tables: Crowd, result: tuple[int, bytes]) -> float:
    began = time.perf_counter()
    await burst(tables, [result])
    return (time.perf_counter() - began) * 1000


async def clubs() -> str:
    """200 events of 12 tables. Each sends a result a second, some 35 times its real pace."""

    async def play(room: Hall, offset_s: float) -> list[float]:
        await asyncio.sleep(offset_s)
        taken = []
        for result in (await room.results(1))[:15]:
            taken.append(await _timed(room.tables, result))
            await asyncio.sleep(1)
        return taken

    async with launched(*topboard()) as server, AsyncExitStack() as stack:
        rooms = [await stack.enter_async_context(hall(server, 24)) for _ in range(200)]
        began, cpu = time.perf_counter(), server.cpu_s()
        taken = [ms for run in await asyncio.gather(*(play(r, at / 200) for at, r in enumerate(rooms))) for ms in run]
        elapsed = time.perf_counter() - began
        return (
            f"{len(taken) / elapsed:.0f} results/s accepted in {median(taken):.1f} ms, "
            f"p99 {percentile(taken, 0.99):.0f} ms; "
            f"{(server.cpu_s() - cpu) / elapsed:.0%} of a core, {server.memory_bytes() / 1e6:.0f} MB"
        )


async def reconnect() -> str:
    """2,000 viewers return at the same instant, with no jitter, while 20 results a second come in."""
    async with launched(*topboard()) as server, hall(server, 200) as room:
        results = await room.results(1)
        with room.crowd() as viewers:

            async def return_together() -> float:
                began = time.perf_counter()
                await viewers.join([watching("ranking/1")] * 2000, at_once=2000)
                while not all(line.frames for line in viewers.lines):
                    await asyncio.sleep(0.01)
                return time.perf_counter() - began

            returning, taken = asyncio.create_task(return_together()), []
            while not returning.done():
                taken.append(await _timed(room.tables, results.pop()))
                await asyncio.sleep(0.05)
    return f"all have a page after {returning.result():.2f} s; the slowest result meanwhile took {max(taken):.0f} ms"


async def stalled() -> str:
    plain, stuck = [median((await our_delays(40, stalled=one))[0]) for one in (False, True)]
    return f"delay to 1,000 viewers {stuck:.1f} ms with one stalled among them, {plain:.1f} ms without"


async def stores() -> str:
    lines = []
    for store in ("redis", "sqlite"):
        async with launched(*topboard(store)) as server, hall(server, 2 * TABLES) as room:
            await server.settled()
            rates = [await rate(server, room.tables, await room.results(number)) for number in range(1, 6)]
        taken, _ = await our_delays(40, store)
        lines.append(f"{store} {median(rates):.0f} results/s, delay {median(taken):.1f} ms")
    return "; ".join(lines)


MEASUREMENTS: dict[str, Callable[[], Awaitable[str]]] = {
    each.__name__: each
    for each in (
        congress,
        clubs,
        reconnect,
        stalled,
        stores,
        club_history,
        event_list,
        publishing_delay,
        publishing_upload,
    )
}
