"""Loads that are measured and reported, with no baseline."""

import asyncio
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

import httpx

from benchmarks.club import club_history, event_list
from benchmarks.crowd import Crowd, frame
from benchmarks.hall import Hall, burst, hall, watching
from benchmarks.publishing import publishing_delay, publishing_upload
from benchmarks.relay import TABLES, our_delays, rate
from benchmarks.rig import hub_beside, launched, percentile, topboard
from topboard.wire.codec import to_json

_PHONE_PAGES = ["event", "clock", "announcements", "edition", "boards", "ranking/1"]  # as the players' page watches


async def phone() -> str:
    """A round of 400 pairs with no two results close enough to share a page, which is the worst for a phone."""
    async with launched(*topboard()) as server, hall(server, 400) as room:
        await burst(room.tables, await room.results(1))
        await room.director.page("seating/3")
        with room.crowd("topboard.v1.json") as phones:
            await phones.join([frame(to_json({"type": "subscribe", "pages": _PHONE_PAGES}), 1)])
            await phones.reach(len(_PHONE_PAGES))
            opening = phones.lines[0].bytes
            for result in await room.results(2):
                await burst(room.tables, [result])
                await asyncio.sleep(0.01)
            later, frames = phones.lines[0].bytes - opening, phones.total - len(_PHONE_PAGES)
        async with httpx.AsyncClient(trust_env=False) as http:
            own = (await http.get(server.url + room.path.replace("socket", "entrants/1"))).raise_for_status()
    return (
        f"{opening / 1000:.1f} KB to open, then {later / 1000:.0f} KB in {frames} frames; "
        f"the pair's own page, asked a few times a round, is {own.num_bytes_downloaded / 1000:.1f} KB"
    )


async def rebuild() -> str:
    async with launched(*topboard()) as server, hall(server, 4000, rounds=42) as room:
        for number in range(1, 43):
            await burst(room.tables, await room.results(number))
        await server.settled()
        async with launched(*hub_beside(server)) as fresh, httpx.AsyncClient(trust_env=False, timeout=120) as http:
            began = time.perf_counter()
            answer = await http.get(fresh.url + room.path.replace("socket", "standings"))
            taken, places = time.perf_counter() - began, answer.raise_for_status().json()["standings"]
            results, memory = sum(place["boards"] for place in places) // 2, fresh.memory_bytes() / 1e6
    return f"a new server takes {taken:.1f} s and {memory:.0f} MB from a log of {results} results to the standings"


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


async def start_up() -> str:
    rows = "".join(f'{table} {table + 10} "{table * 10}"\n' for table in range(1, 11))
    games = "".join(
        f'[Board "{board}"]\n[Scoring "MatchPoints"]\n[ScoreTable "PairId_NS;PairId_EW;Score_NS"]\n{rows}\n'
        for board in range(1, 25)
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "event.pbn").write_text(games)
        taken = []
        for _ in range(7):
            began = time.perf_counter()
            command = [sys.executable, "-m", "topboard_server", "score", f"{folder}/event.pbn", "--json"]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            taken.append(time.perf_counter() - began)
    return f"`topboard score` on 240 results takes {median(taken):.2f} s"


MEASUREMENTS: dict[str, Callable[[], Awaitable[str]]] = {
    each.__name__: each
    for each in (
        phone,
        rebuild,
        clubs,
        reconnect,
        stalled,
        stores,
        start_up,
        club_history,
        event_list,
        publishing_delay,
        publishing_upload,
    )
}
