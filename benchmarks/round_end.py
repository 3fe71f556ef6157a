"""The end of a round, until everyone has what they wait for, beside a relay that scores nothing."""

import asyncio
import json
import time
from collections.abc import Sequence
from functools import partial

from benchmarks.crowd import Crowd
from benchmarks.hall import Hall, Sent, accepted, burst, hall, watching
from benchmarks.relay import TABLES
from benchmarks.rig import Comparison, baseline, launched, topboard
from topboard.wire.codec import pack

_VIEWERS = 1000
_ROUNDS = 8


async def _ours(room: Hall, viewers: Crowd, number: int, results: Sequence[Sent]) -> float:
    """Frames are only noted as they come. Whether they were the right ones is checked when the time has been taken."""
    # A Monrad is drawn a round ahead, so the last result of one round seats the round after the next.
    seated = pack("round") + pack(min(number + 2, _ROUNDS))
    ends = {"verdicts": 0.0, "viewers": 0.0, "tables": 0.0}
    pages: dict[int, bytes] = {}
    verdicts = 0

    def at_table(table: int, payload: bytes) -> None:
        nonlocal verdicts
        if b"verdict" in payload[:16]:
            verdicts += accepted(payload)
            ends["verdicts"] = time.perf_counter()
        elif b"page" in payload[:16]:
            pages[table], ends["tables"] = payload, time.perf_counter()

    def at_viewer(payload: bytes) -> bool:
        ends["viewers"] = time.perf_counter()
        return True

    for table, line in enumerate(room.tables.lines):
        line.heard = partial(at_table, table)
    viewers.counts = at_viewer
    began = time.perf_counter()
    for table, sent in results:
        room.tables.lines[table].transport.write(sent)
    while verdicts < len(results) or len(pages) < TABLES:
        await asyncio.sleep(0.05)
    await room.server.settled()
    if not all(seated in page for page in pages.values()):
        raise RuntimeError("a table does not have its next seats")
    final = (await room.director.ask("pages/ranking/1"))["rows"]
    if any(json.loads(line.last)["data"]["rows"] != final for line in viewers.lines):
        raise RuntimeError("a viewer does not have the final ranking")
    return (max(ends.values()) - began) * 1000


async def _theirs(tables: Crowd, viewers: Crowd, results: Sequence[Sent]) -> float:
    wanted = tables.total + len(results) + TABLES, viewers.total + _VIEWERS
    began = time.perf_counter()
    await burst(tables, results)
    await tables.reach(wanted[0])
    await viewers.reach(wanted[1])
    return (time.perf_counter() - began) * 1000


async def round_end(runs: int) -> dict[str, Comparison]:
    """Every round that ends in a draw is timed."""
    ours, theirs = [], []
    for _ in range((runs + 1) // 2):
        async with (
            launched(*topboard()) as server,
            launched(*baseline("relay"), str(3 * TABLES)) as relay,
            hall(server, 2 * TABLES, _ROUNDS) as room,
        ):
            with room.crowd() as viewers, Crowd(relay.port, "/table") as tables, Crowd(relay.port, "/viewer") as others:
                await viewers.join([watching("ranking/1")] * _VIEWERS)
                await tables.join([b""] * TABLES)
                await others.join([b""] * _VIEWERS)
                await server.settled()
                for number in range(1, _ROUNDS - 1):
                    results = await room.results(number)
                    ours.append(await _ours(room, viewers, number, results))
                    with server.paused():
                        theirs.append(await _theirs(tables, others, results))
                    await server.settled()
    return {
        "round_end_vs_relay": Comparison(
            "ms", ours, theirs, f"{ours[0]:.0f} ms in round 1, {ours[-1]:.0f} ms in round {number}"
        )
    }
