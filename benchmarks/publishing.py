"""A hall of 12 tables that publishes to a public server on loopback: the delay, and what goes up the line."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from statistics import median

from benchmarks.crowd import Crowd
from benchmarks.hall import JSON, Hall, burst, hall, watching
from benchmarks.rig import KEY, Server, launched, percentile, topboard
from topboard.commands import MakeFinal, SetMovement
from topboard.model.deal import Deal
from topboard.movements.plan import Movement
from topboard.tournament.deals.commands import SetDeals
from topboard_clients import Viewer

_PAIRS, _ROUNDS, _BOARDS = 24, 9, 27
_TIMED_ROUNDS = 8, 9  # when the pages and answers are at their largest
_GAP_S = 0.7  # twelve tables send a result about every 35 s; as there, both servers are idle again
_IDLE_S, _EVENING_S = 60, 4 * 3600
_MOVEMENTS = {
    "Monrad": None,
    "Mitchell": SetMovement(movement=Movement(kind="mitchell", rounds=_ROUNDS, boards_per_round=3)),
}


def _publishing(store: str, port: int) -> tuple[str, ...]:
    return "env", f"TOPBOARD_PUBLISH_KEY={KEY}", *topboard(store), "--publish-to", f"http://127.0.0.1:{port}"


@asynccontextmanager
async def _viewer_there(public: Server, room: Hall) -> AsyncIterator[Viewer]:
    tournament = room.director.tournament
    while True:
        with suppress(ValueError):  # the event has not come yet
            await Viewer(public.url, tournament).ask("pages/event")
            break
        await asyncio.sleep(0.1)
    async with Viewer(public.url, tournament) as viewer:
        yield viewer


async def _delays(room: Hall, ports: list[int]) -> list[list[float]]:
    """For a viewer at each port, milliseconds from each result until the ranking has changed."""

    async def until_changed(viewer: Crowd, wanted: int, began: float) -> float:
        await viewer.reach(wanted)
        return (time.perf_counter() - began) * 1000

    for number in range(1, _TIMED_ROUNDS[0]):
        await burst(room.tables, await room.results(number))
    viewers, taken = [Crowd(port, room.path, JSON) for port in ports], []
    for viewer in viewers:
        await viewer.join([watching("ranking/1")])
    for number in _TIMED_ROUNDS:
        await asyncio.sleep(2)
        for at, sent in await room.results(number):
            await asyncio.sleep(_GAP_S)
            waits = [until_changed(each, each.total + 1, time.perf_counter()) for each in viewers]
            room.tables.lines[at].transport.write(sent)
            taken.append(await asyncio.gather(*waits))
    for viewer in viewers:
        viewer.__exit__()
    return [list(each) for each in zip(*taken, strict=True)]


async def publishing_delay() -> str:
    found = []
    for store in ("redis", "sqlite"):
        async with launched(*topboard(store)) as server, hall(server, _PAIRS, _ROUNDS) as room:
            (alone,) = await _delays(room, [server.port])
        async with (
            launched(*topboard(store)) as public,
            launched(*_publishing(store, public.port)) as server,
            hall(server, _PAIRS, _ROUNDS) as room,
            _viewer_there(public, room),
        ):
            here, there = await _delays(room, [server.port, public.port])
        figures = [f"{median(each):.1f} ms (p99 {percentile(each, 0.99):.1f})" for each in (there, here, alone)]
        found.append(
            f"{store}: {median(there) / median(here):.2f} times, goal 3; public {figures[0]}, hall {figures[1]}, "
            f"hall with no publishing {figures[2]}; {len(here)} results"
        )
    return "\n  ".join(["", *found])


class _CountingProxy:
    def __init__(self, port: int) -> None:
        self.port = port
        self.up = 0

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)
        await asyncio.gather(self._pump(reader, far_writer, up=True), self._pump(far_reader, writer, up=False))

    async def _pump(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, *, up: bool) -> None:
        with suppress(OSError):
            while data := await reader.read(65536):
                self.up += len(data) * up
                writer.write(data)
        writer.close()


def _deals() -> tuple[Deal, ...]:
    def hand(cards: list[int]) -> str:
        return ".".join("".join("AKQJT98765432"[c % 13] for c in sorted(cards) if c // 13 == s) for s in range(4))

    packs = (random.Random(board).sample(range(52), 52) for board in range(_BOARDS + 9))
    return tuple(
        Deal(board=board, hands=dict(zip(("N", "E", "S", "W"), (hand(pack[at::4]) for at in range(4)), strict=True)))
        for board, pack in enumerate(packs, 1)
    )


async def _evening(room: Hall, viewer: Viewer) -> int:
    """Each result waits until the copy's answers have it, so that none shares a message with another."""
    count = 0
    await room.director.do(SetDeals(deals=_deals()))
    for number in range(1, _ROUNDS + 1):
        for result in await room.results(number):
            before = await viewer.page("answers")
            await burst(room.tables, [result])
            await viewer.page("answers", before.__ne__)
            count += 1
    await room.director.do(MakeFinal())
    await viewer.page("event", lambda event: event["final"])
    await asyncio.sleep(10)  # the worker retires, and the club's pages follow
    return count


async def publishing_upload() -> str:
    found = []
    for name, movement in _MOVEMENTS.items():
        async with launched(*topboard()) as public:
            line = _CountingProxy(public.port)
            async with (
                await asyncio.start_server(line.carry, "127.0.0.1", 0) as listener,
                launched(*_publishing("sqlite", listener.sockets[0].getsockname()[1])) as server,
                hall(server, _PAIRS, _ROUNDS, movement) as room,
                _viewer_there(public, room) as viewer,
            ):
                count, played = await _evening(room, viewer), line.up
                await asyncio.sleep(_IDLE_S)
                idle = (line.up - played) * _EVENING_S / _IDLE_S
            await asyncio.sleep(0.5)  # for the proxy to find its line closed
        found.append(
            f"{name}: {(played + idle) / 1e6:.2f} MB, goal 5; {played / 1e6:.2f} MB for {count} results, "
            f"and {idle / 1e6:.2f} MB for four hours at the rate of an idle minute"
        )
    return "\n  ".join(["", *found])
