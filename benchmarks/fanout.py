"""What a viewer costs: CPU for each ranking frame received, and memory while idle."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial

import httpx

from benchmarks.crowd import Crowd, frame
from benchmarks.hall import burst, hall, watching
from benchmarks.rig import Comparison, Server, baseline, launched, topboard

_FRAMES = 12


@dataclass(frozen=True)
class Cost:
    cpu_us: float
    memory_kb: float
    pages: list[bytes]


async def _measure(
    server: Server, crowd: Crowd, greeting: bytes, viewers: int, sends: Sequence[Callable[[], Awaitable[object]]]
) -> Cost:
    idle = server.memory_bytes()
    await crowd.join([greeting] * viewers)
    await asyncio.sleep(1)
    memory = (server.memory_bytes() - idle) / viewers
    pages, began, before = [], server.cpu_s(), crowd.total
    for send in sends:
        wanted = crowd.total + viewers
        await send()
        await crowd.reach(wanted)
        pages.append(crowd.lines[0].last)
    return Cost((server.cpu_s() - began) / (crowd.total - before) * 1e6, memory / 1000, pages)


async def _ours(viewers: int) -> Cost:
    """The whole of `serve` and its Redis is counted, scoring and durable writes included."""
    async with launched(*topboard()) as server, hall(server, 50) as room:
        await burst(room.tables, await room.results(1))
        sends = [partial(burst, room.tables, [result]) for result in (await room.results(2))[:_FRAMES]]
        with room.crowd() as crowd:
            return await _measure(server, crowd, watching("ranking/1"), viewers, sends)


async def _theirs(name: str, path: str, greeting: bytes, viewers: int, pages: list[bytes]) -> Cost:
    async with launched(*baseline(name)) as server, httpx.AsyncClient(trust_env=False) as http:
        post = partial(http.post, f"{server.url}/publish", headers={"Content-Type": "application/octet-stream"})
        with Crowd(server.port, path) as crowd:
            cost = await _measure(server, crowd, greeting, viewers, [partial(post, content=page) for page in pages])
    if cost.pages != pages:
        raise RuntimeError(f"{name} did not deliver the same bytes")
    return cost


async def against_nchan(runs: int) -> dict[str, Comparison]:
    ours, theirs = [], []
    for _ in range(runs):
        ours.append(await _ours(10_000))
        theirs.append(await _theirs("nchan", "/viewer", b"", 10_000, ours[-1].pages))
    size = f"frames of {len(ours[0].pages[-1])} bytes"
    return {
        "fanout_vs_nchan": Comparison("µs", [c.cpu_us for c in ours], [c.cpu_us for c in theirs], size),
        "viewer_memory_vs_nchan": Comparison("KB", [c.memory_kb for c in ours], [c.memory_kb for c in theirs]),
    }


async def against_socketio(runs: int) -> dict[str, Comparison]:
    ours, theirs = [], []
    for _ in range(runs):
        ours.append(await _ours(1000))
        path = "/socket.io/?EIO=4&transport=websocket"
        theirs.append(await _theirs("socket_io", path, frame(b"40", 1), 1000, ours[-1].pages))
    return {"fanout_vs_socketio": Comparison("µs", [c.cpu_us for c in ours], [c.cpu_us for c in theirs])}
