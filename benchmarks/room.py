"""What one question or one command costs a server, its Redis included, in a room that is busy."""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import AsyncExitStack, ExitStack
from statistics import fmean, median

from benchmarks.asking import Asker
from benchmarks.crowd import messages
from benchmarks.hall import TWO_TIEBREAKS, Hall, Sent, burst, hall
from benchmarks.rig import Comparison, Server, launched, topboard


async def _cpu_ms(server: Server, work: Awaitable[object]) -> float:
    before = server.cpu_s()
    await work
    return (server.cpu_s() - before) * 1000


async def _late_in_the_event(room: Hall) -> list[Sent]:
    """Play until half of the last round's tables have finished. Gives the last boards of the others."""
    await room.play(7)
    results = await room.results(8)
    await burst(room.tables, results[: len(results) * 5 // 6])
    await room.server.settled()
    return results[len(results) * 5 // 6 :]


async def _one(room: Hall, sent: Sent) -> None:
    """Until the pages are written too, and all else that follows."""
    revision = (await room.director.page("director/revision"))["revision"]
    await burst(room.tables, [sent])
    await room.director.page("director/revision", lambda page: page["revision"] > revision)
    await asyncio.sleep(0.02)


async def phones(runs: int) -> dict[str, Comparison]:
    """400 pairs with two tie-breaks. A cached answer is the same question asked again, with nothing changed."""
    async with launched(*topboard()) as server, hall(server, 400, rules=TWO_TIEBREAKS) as room:
        results = await _late_in_the_event(room)
        with ExitStack() as stack:
            askers = [stack.enter_context(Asker(server.port)) for _ in range(400)]
            waits: list[float] = []

            async def all_ask(path: str) -> None:
                waits[:] = await asyncio.gather(
                    *(each.ms(f"{room.api}/entrants/{n + 1}{path}") for n, each in enumerate(askers))
                )

            await all_ask("")
            cards, cached, places, slowest = [], [], [], 0.0
            for _ in range(runs):
                await asyncio.sleep(4)  # the public's share of the time has been saved up again
                await all_ask("")  # so that every connection is open
                await _one(room, results.pop())
                cards.append(await _cpu_ms(server, all_ask("/scorecard")) / 400)
                slowest = max(slowest, *waits)
                cached.append(await _cpu_ms(server, all_ask("/scorecard")) / 400)
                first = []
                for n in range(1, 11):
                    await _one(room, results.pop())
                    first.append(await _cpu_ms(server, askers[0].get(f"{room.api}/entrants/{n}")))
                places.append(fmean(first))
    return {
        "scorecard_vs_cached": Comparison("ms", cards, cached, f"the last of 400 has it after {slowest:.0f} ms"),
        "place_vs_cached": Comparison("ms", places, cached, await _sixty_phones()),
    }


async def _sixty_phones() -> str:
    """Each asks after a result of its own."""
    async with launched(*topboard()) as server, hall(server, 2000, rules=TWO_TIEBREAKS) as room:
        results = await _late_in_the_event(room)

        async def ask(number: int) -> float:
            await asyncio.sleep(number / 20)
            room.tables.lines[results[number][0]].transport.write(results[number][1])
            with Asker(server.port) as asker:
                return await asker.ms(f"{room.api}/entrants/{number + 1}")

        first = await ask(0)
        waits = await asyncio.gather(*map(ask, range(1, 61)))
    return f"at 2,000 pairs the first phone waits {first:.0f} ms, and the slowest of 60 more {max(waits):.0f} ms"


async def _mean_cpu_ms(room: Hall, commands: Sequence[Sent]) -> float:
    async def send() -> None:
        for sent in commands:
            await _one(room, sent)

    return await _cpu_ms(room.server, send()) / len(commands)


async def tiebreaks(runs: int) -> dict[str, Comparison]:
    """A result with its pages, at 2,000 pairs."""
    ours, theirs = [], []
    async with (
        launched(*topboard()) as server,
        hall(server, 2000, rules=TWO_TIEBREAKS) as broken,
        hall(server, 2000) as plain,
    ):
        results = await _late_in_the_event(broken), await _late_in_the_event(plain)
        for run in range(runs):
            ours.append(await _mean_cpu_ms(broken, results[0][20 * run :][:20]))
            theirs.append(await _mean_cpu_ms(plain, results[1][20 * run :][:20]))
    return {"tiebreaks_vs_none": Comparison("ms", ours, theirs)}


async def names(runs: int) -> dict[str, Comparison]:
    """At 400 pairs, in the first round."""
    ours, theirs = [], []
    async with launched(*topboard()) as server, hall(server, 400) as room:
        results, given = await room.results(1), []
        for sitting in (await room.director.page("seating/1"))["sittings"]:
            (who,) = sitting["ns"]
            players = [{"name": f"{name} Example {who}", "member": f"{n}{who}"} for n, name in ((8, "Ann"), (9, "Bo"))]
            command = {"type": "give_names", "id": f"names-{who}", "entrant": who, "players": players}
            given.append((room.names.index(sitting["table"]), messages({"type": "command", "command": command})))
        await burst(room.tables, results[:50])
        await server.settled()
        for run in range(runs):
            ours.append(await _mean_cpu_ms(room, given[20 * run :][:20]))
            theirs.append(await _mean_cpu_ms(room, results[50 + 20 * run :][:20]))
    return {"names_vs_result": Comparison("ms", ours, theirs)}


async def many_events(runs: int) -> dict[str, Comparison]:
    """Evenings of 12 tables after four rounds, all with their tables connected. No question is asked twice."""
    async with launched(*topboard()) as server, AsyncExitStack() as stack:
        rooms = [await stack.enter_async_context(hall(server, 24)) for _ in range(500)]
        for start in range(0, len(rooms), 20):
            await asyncio.gather(*(room.play(4) for room in rooms[start : start + 20]))
        asker, before = stack.enter_context(Asker(server.port)), server.memory_bytes()

        async def ask(some: Sequence[Hall], entrants: range) -> float:
            paths = [f"{room.api}/entrants/{n}/scorecard" for n in entrants for room in some]
            await asyncio.sleep(6)  # the public's share of the time has been saved up again
            return median([await asker.ms(path) for path in paths])

        await ask(rooms, range(1, 2))
        memory, idle = server.memory_bytes(), await _cpu_ms(server, asyncio.sleep(10)) / 10_000
        ours, theirs = [], []
        for run in range(runs):
            ours.append(await ask(rooms, range(2 + run, 3 + run)))
            theirs.append(await ask(rooms[:32], range(10, 25)))
    note = f"{memory / 1e6:.0f} MB, {(memory - before) / 1e6:.0f} of them for questions; idle {idle:.0%} of a core"
    return {"events_500_vs_32": Comparison("ms", ours, theirs, note)}
