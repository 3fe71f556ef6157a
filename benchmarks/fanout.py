"""What a viewer costs: CPU for each ranking frame received, and memory while idle."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial

import httpx

from benchmarks.crowd import Crowd
from benchmarks.hall import JSON, burst, hall, watching
from benchmarks.rig import Comparison, Server, baseline, hub_beside, launched, topboard

_WARM_UP = 20  # frames. Linux acknowledges each of a new line's first segments at once, at the sender's cost.


@dataclass(frozen=True)
class Cost:
    cpu_us: list[float]  # of each server
    memory_kb: float
    pages: list[bytes]


async def _measure(
    servers: Sequence[Server], crowd: Crowd, greetings: list[bytes], sends: Sequence[Callable[[], Awaitable[object]]]
) -> Cost:
    """The crowd is on the first server."""
    idle = servers[0].memory_bytes()
    await crowd.join(greetings)
    await asyncio.sleep(1)
    memory = (servers[0].memory_bytes() - idle) / len(greetings)
    pages: list[bytes] = []
    for number, send in enumerate(sends):
        if number == _WARM_UP:
            began, before = [server.cpu_s() for server in servers], crowd.total
        wanted = crowd.total + len(greetings)
        await send()
        await crowd.reach(wanted)
        pages.append(crowd.lines[0].last)
    cpu = [(server.cpu_s() - then) / (crowd.total - before) * 1e6 for server, then in zip(servers, began, strict=True)]
    return Cost(cpu, memory / 1000, pages)


async def _ours(viewers: int, frames: int) -> Cost:
    """Each frame comes of a real result, which a second `serve` takes, stores and scores."""
    async with launched(*topboard()) as scoring, launched(*hub_beside(scoring)) as hub, hall(scoring, 50) as room:
        await burst(room.tables, await room.results(1))
        sends = [partial(burst, room.tables, [result]) for result in (await room.results(2))[: _WARM_UP + frames]]
        await asyncio.sleep(0.2)  # the pages have settled
        with Crowd(hub.port, room.path, JSON) as crowd:
            return await _measure([hub, scoring], crowd, [watching("ranking/1")] * viewers, sends)


async def _theirs(viewers: int, pages: list[bytes]) -> Cost:
    async with launched(*baseline("nchan")) as server, httpx.AsyncClient(trust_env=False) as http:
        post = partial(http.post, f"{server.url}/publish", headers={"Content-Type": "application/octet-stream"})
        with Crowd(server.port, "/viewer") as crowd:
            cost = await _measure([server], crowd, [b""] * viewers, [partial(post, content=p) for p in pages])
    if cost.pages != pages:
        raise RuntimeError("nchan did not deliver the same bytes")
    return cost


def _cpu(ours: Sequence[Cost], theirs: Sequence[Cost]) -> Comparison:
    baseline_us = [cost.cpu_us[0] for cost in theirs]
    whole = Comparison("µs", [sum(cost.cpu_us) for cost in ours], baseline_us)
    note = f"frames of {len(ours[0].pages[-1])} bytes; {whole.ratio:.3g} with intake, scoring and Redis counted too"
    return Comparison("µs", [cost.cpu_us[0] for cost in ours], baseline_us, note)


async def against_nchan(runs: int) -> dict[str, Comparison]:
    ours, theirs = [], []
    for _ in range(runs):
        ours.append(await _ours(10_000, 12))
        theirs.append(await _theirs(10_000, ours[-1].pages))
    return {
        "fanout_vs_nchan": _cpu(ours, theirs),
        "viewer_memory_vs_nchan": Comparison("KB", [c.memory_kb for c in ours], [c.memory_kb for c in theirs]),
    }
