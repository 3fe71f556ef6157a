"""A whole congress through one round: 400 pairs with two tie-breaks, 200 tablets, 400 phones and two projectors."""

import asyncio
import json
import random
import time
import zlib
from collections import defaultdict
from contextlib import suppress
from functools import partial
from statistics import median

from benchmarks.asking import Asker
from benchmarks.crowd import Line, json_messages, messages
from benchmarks.hall import TWO_TIEBREAKS, Hall, accepted, hall, watching
from benchmarks.rig import launched, percentile, topboard
from topboard.wire.codec import pack

_ROUND_S = 120  # ten times the real pace; the phones' and the server's own timers run as they are
_ALWAYS = ["event", "clock", "announcements", "edition", "boards", "copy"]
_TABS = "place", "place", "scorecard", "ranking"

Waits = dict[str, list[float]]


class _Phone:
    """It watches and asks what `web/player` does on one tab, and pauses as `web/lib/queries.js` does."""

    def __init__(self, room: Hall, entrant: int, waits: Waits) -> None:
        self._room, self._waits, self._rng = room, waits, random.Random(entrant)
        self._tab, self._entrant = _TABS[entrant % len(_TABS)], entrant
        self._pages: dict[str, object] = {}
        self._outdated = asyncio.Event()

    @property
    def greeting(self) -> bytes:
        own = {"place": [f"place/{self._entrant}", f"played/{self._entrant}"], "scorecard": [f"played/{self._entrant}"]}
        paced = ["names", f"ranking/{self._rng.randint(1, 8)}"] if self._tab == "ranking" else []
        return json_messages(
            {"type": "hello"},
            {"type": "subscribe", "pages": [*_ALWAYS, "lists", *own.get(self._tab, ())], "compressed": True},
            {"type": "subscribe", "pages": paced, "paced": True, "compressed": True},
        )

    def heard(self, payload: bytes) -> None:
        message = json.loads(payload if payload.startswith(b"{") else zlib.decompress(payload))
        name, data = message.get("page", ""), message.get("data")
        if name in ("event", "edition", "boards") or name.startswith("played/"):
            shown = (data["round"], data["stage"]) if name == "event" else data
            if self._pages.get(name, ()) != shown:
                self._pages[name] = shown
                self._outdated.set()

    async def ask(self) -> None:
        path = f"{self._room.api}/entrants/{self._entrant}{'/scorecard' * (self._tab == 'scorecard')}"
        with Asker(self._room.server.port) as asker:
            while self._tab != "ranking":
                await self._outdated.wait()
                self._outdated.clear()
                self._waits[f"a phone for its {self._tab}"].append(await asker.ms(path))
                await asyncio.sleep(self._rng.uniform(1.5, 4.5))


async def _ping(lines: list[Line], message: bytes) -> None:
    """Each every five seconds."""
    while True:
        for start in range(0, len(lines), 10):
            for line in lines[start : start + 10]:
                line.transport.write(message)
            await asyncio.sleep(50 / len(lines))


async def congress() -> str:
    waits: Waits = defaultdict(list)
    sent: dict[object, float] = {}  # when the result that each is waiting to hear of left its table

    def note(what: str, who: object) -> None:
        if (began := sent.pop((what, who), None)) is not None:
            waits[what].append((time.perf_counter() - began) * 1000)

    def at_table(table: int, payload: bytes) -> None:
        if b"verdict" in payload[:16] and accepted(payload):
            note("a tablet for its verdict", table)
        elif b"page" in payload[:16]:
            note("a tablet for its page", table)
            if next_seats in payload:
                note("a tablet for the draw", table)

    def at_projector(number: int, payload: bytes) -> None:
        if b'"ranking/' in payload[:40]:
            note("a projector", number)

    next_seats = pack("round") + pack(7)
    async with launched(*topboard()) as server, hall(server, 400, rules=TWO_TIEBREAKS) as room:
        await room.play(4)
        results, phones = await room.results(5), [_Phone(room, n, waits) for n in range(1, 401)]
        with room.crowd() as crowd, room.crowd() as projectors:
            shown = watching(*_ALWAYS, "names", "ranking/before", *(f"ranking/{n}" for n in range(1, 9)))
            await projectors.join([shown] * 2)
            await crowd.join([b""] * len(phones))
            for line, phone in zip(crowd.lines, phones, strict=True):
                line.heard = phone.heard
                line.transport.write(phone.greeting)
            for lines, heard in ((room.tables.lines, at_table), (projectors.lines, at_projector)):
                for number, line in enumerate(lines):
                    line.heard = partial(heard, number)
            pings = (
                _ping(crowd.lines, json_messages({"type": "ping"})),
                _ping(room.tables.lines, messages({"type": "ping"})),
            )
            running = asyncio.gather(*pings, *(phone.ask() for phone in phones))
            await asyncio.sleep(6)
            waits.clear()
            began, cpu = time.perf_counter(), server.cpu_s()
            for number, (table, result) in enumerate(results):
                await asyncio.sleep(began + number / len(results) * _ROUND_S - time.perf_counter())
                now = time.perf_counter()
                sent |= dict.fromkeys([("a tablet for its verdict", table), ("a tablet for its page", table)], now)
                sent |= dict.fromkeys([("a projector", 0), ("a projector", 1)], now)
                room.tables.lines[table].transport.write(result)
            sent |= {("a tablet for the draw", table): now for table in range(len(room.names))}
            await asyncio.wait([running], timeout=8)
            share = (server.cpu_s() - cpu) / (time.perf_counter() - began)
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running  # a phone that was refused raises here
    figures = (
        f"{what} {median(each):.0f} ms, p99 {percentile(each, 0.99):.0f} ({len(each)})" for what, each in waits.items()
    )
    return f"{'; '.join(figures)}; {share:.0%} of a core"
