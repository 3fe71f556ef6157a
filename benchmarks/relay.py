"""Delay and intake, beside a relay that scores nothing."""

import asyncio
import time
from collections.abc import Sequence
from statistics import median

from benchmarks.crowd import Crowd
from benchmarks.hall import Sent, accepted, burst, hall, watching
from benchmarks.rig import Comparison, Server, baseline, launched, percentile, topboard

_VIEWERS = 1000
TABLES = 1000
# A hundred tables send a result about every four seconds. This gap is shorter, but as there, the server is idle again.
_GAP_S = 0.08


async def delays(tables: Crowd, viewers: Crowd, results: Sequence[Sent], expected: int) -> list[float]:
    """Milliseconds from each result until every viewer has a new frame. Only one result is under way at a time."""
    taken = []
    for at, sent in results:
        await asyncio.sleep(_GAP_S)
        before, began = viewers.total, time.perf_counter()
        tables.lines[at].transport.write(sent)
        try:
            await asyncio.wait_for(viewers.reach(before + expected), 1)
        except TimeoutError:
            if viewers.total == before:
                continue  # it moved nobody on the watched page
            await viewers.reach(before + expected)
        taken.append((time.perf_counter() - began) * 1000)
    return taken


async def our_delays(count: int, store: str = "redis", *, stalled: bool = False) -> tuple[list[float], list[Sent]]:
    async with launched(*topboard(store)) as server, hall(server, 200) as room:
        await burst(room.tables, await room.results(1))
        results = await room.results(2)
        await burst(room.tables, results[:50])  # so that each later result is compared with many
        with room.crowd() as viewers, room.crowd() as stuck:
            await viewers.join([watching("ranking/1")] * _VIEWERS)
            await viewers.reach(_VIEWERS)
            if stalled:
                await stuck.join([watching("ranking/1", "ranking/2", "ranking/3", "ranking/4")])
                stuck.lines[0].transport.pause_reading()
                stuck.lines[0].transport.write(watching("names") * 600)  # fills its socket's buffers
                await asyncio.sleep(1)
            timed = (results[50:100] + results[110:])[:count]
            taken = await delays(room.tables, viewers, timed, _VIEWERS)
            if stalled:
                stuck.lines[0].transport.resume_reading()
                await asyncio.sleep(1)
                if stuck.total >= 600 or stuck.lines[0].transport.is_closing():
                    raise RuntimeError("the stalled viewer skipped nothing, or was dropped")
            return taken, timed


async def delay(runs: int, count: int = 40) -> dict[str, Comparison]:
    ours, theirs = [], []
    for _ in range(runs):
        taken, results = await our_delays(count)
        ours.append(taken)
        async with launched(*baseline("relay")) as server:
            with Crowd(server.port, "/table") as tables, Crowd(server.port, "/viewer") as viewers:
                await tables.join([b""] * 100)
                await viewers.join([b""] * _VIEWERS)
                theirs.append(await delays(tables, viewers, results, _VIEWERS))
    p99 = [percentile([each for run in side for each in run], 0.99) for side in (ours, theirs)]
    note = f"p99 {p99[0]:.1f} ms against {p99[1]:.1f} ms, of {sum(map(len, ours))} results"
    return {"delay_vs_relay": Comparison("ms", list(map(median, ours)), list(map(median, theirs)), note)}


async def rate(server: Server, tables: Crowd, results: Sequence[Sent]) -> float:
    """Results a second. The work that follows the burst is waited for, so that it weighs on no other."""
    began = time.perf_counter()
    await burst(tables, results)
    taken = time.perf_counter() - began
    await server.settled()
    return len(results) / taken


async def intake(runs: int) -> dict[str, Comparison]:
    """Each burst is a round of three boards from every table, sent to Topboard and then to the relay."""
    ours, theirs = [], []
    for _ in range((runs + 1) // 2):
        async with launched(*topboard()) as server, launched(*baseline("relay")) as relay:
            with Crowd(relay.port, "/table", counts=accepted) as tables:
                await tables.join([b""] * TABLES)
                async with hall(server, 2 * TABLES) as room:
                    await server.settled()
                    for number in range(1, 9):
                        results = await room.results(number)
                        ours.append(await rate(server, room.tables, results))
                        with server.paused():
                            theirs.append(await rate(relay, tables, results))
                        await server.settled()
    return {"intake_vs_relay": Comparison("results/s", ours, theirs)}
