"""How a whole event's cost grows with its field."""

import asyncio
from itertools import pairwise
from statistics import fmean

from benchmarks.hall import TWO_TIEBREAKS, burst, hall, watching
from benchmarks.rig import Comparison, launched, topboard


async def _event(pairs: int) -> tuple[float, float]:
    """CPU in seconds and the most memory in MB, above idle, of `serve` and its Redis."""
    async with launched(*topboard()) as server:
        await asyncio.sleep(0.5)
        idle_cpu, idle_memory = server.cpu_s(), server.memory_bytes()
        most = 0
        async with hall(server, pairs, rules=TWO_TIEBREAKS) as room:
            with room.crowd() as viewers:
                await viewers.join([watching("event", "names", "ranking/1")] * 10)
                for number in range(1, 9):
                    await burst(room.tables, await room.results(number))
                    await room.director.page("event", lambda event, n=number: event["round"] == min(n + 1, 8))  # type: ignore[misc]
                    most = max(most, server.memory_bytes())
                await room.director.page("ranking/1", _all_played)
                return server.cpu_s() - idle_cpu, (most - idle_memory) / 1e6


def _all_played(page: dict[str, list[list[int]]]) -> bool:
    boards = list(map(str, page["columns"])).index("boards")
    return all(row[boards] == 24 for row in page["rows"])


async def growth(runs: int) -> dict[str, Comparison]:
    large, around = [], [await _event(200)]
    for _ in range(runs):
        large.append(await _event(2000))
        around.append(await _event(200))
    # The machine's speed drifts, so each large event is set against the small ones on either side of it.
    small = [[fmean(figures) for figures in zip(*pair, strict=True)] for pair in pairwise(around)]
    cpu, memory = (
        Comparison(unit, [run[at] for run in large], [run[at] for run in small]) for at, unit in enumerate(("s", "MB"))
    )
    worse = max(cpu, memory, key=lambda each: each.ratio)
    note = f"CPU {cpu.ratio:.1f}×, memory {memory.ratio:.1f}×"
    return {"growth_10x": Comparison(worse.unit, worse.ours, worse.theirs, note)}
