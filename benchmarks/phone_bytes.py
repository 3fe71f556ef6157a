"""What the real players' page, in Chromium, costs a phone's data plan through a round of 400 pairs."""

import asyncio
import shutil
import time
from contextlib import AsyncExitStack, suppress

from playwright.async_api import Browser, Page, async_playwright

from benchmarks.fast_clock import SPEED
from benchmarks.hall import Hall, burst, hall, watching
from benchmarks.rig import Comparison, launched, topboard

_ROUND_S = 1200
_STALEST_S = 10
_TABS = "place", "scorecard", "ranking", "boards", "review"
_FAST_TIMERS = f"""
for (const name of ["setTimeout", "setInterval"]) {{
  const real = window[name];
  window[name] = (work, ms = 0) => real(work, ms / {SPEED});
}}"""


class _Phone:
    """It reaches the server through a proxy, which counts every byte both ways: heads, frames and pings."""

    page: Page

    def __init__(self, port: int) -> None:
        self.bytes = 0
        self.frames = 0
        self._port = port

    async def open(self, stack: AsyncExitStack, chromium: Browser, room: Hall, entrant: str) -> None:
        proxy = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        stack.callback(proxy.close)
        self.page = await chromium.new_page(viewport={"width": 390, "height": 800})
        await self.page.add_init_script(_FAST_TIMERS)
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._count))
        address = f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
        await self.page.goto(f"{address}/player?t={room.director.tournament}#entrant={entrant}&view=place")
        await self.page.wait_for_selector(".figures")

    def _count(self, payload: bytes | str) -> None:
        self.frames += isinstance(payload, bytes)

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, questions = await asyncio.open_connection("127.0.0.1", self._port)
        await asyncio.gather(self._pass_on(reader, questions), self._pass_on(answers, writer))

    async def _pass_on(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError, RuntimeError):
            while data := await reader.read(65536):
                self.bytes += len(data)
                writer.write(data)
        writer.close()


async def phone_bytes(runs: int) -> dict[str, Comparison]:
    """Round 5, for a pair in the middle of the field. Bytes hardly vary, so it is run once."""
    async with (
        launched(*topboard(module="benchmarks.fast_clock")) as server,
        hall(server, 400) as room,
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=shutil.which("chromium")) as chromium,
        AsyncExitStack() as stack,
    ):
        await room.play(4)
        results, entrant = await room.results(5), (await room.director.ask("standings"))["standings"][225]["id"]
        phones = {tab: _Phone(server.port) for tab in _TABS}
        for tab, phone in phones.items():
            await phone.open(stack, chromium, room, entrant)
            phone.bytes = phone.frames = 0
            await phone.page.evaluate(f"location.hash = 'entrant={entrant}&view={tab}'")
        whole = stack.enter_context(room.crowd())
        await whole.join([watching("ranking/5")])
        began = time.perf_counter()
        for number, result in enumerate(results, 1):
            await burst(room.tables, [result])
            await asyncio.sleep(began + number / len(results) * _ROUND_S / SPEED - time.perf_counter())
        await asyncio.sleep(_STALEST_S / SPEED)
        spent, baseline = {tab: phone.bytes / 1000 for tab, phone in phones.items()}, whole.lines[0].bytes / 1000
    if (frames := phones["ranking"].frames) < 0.95 * _ROUND_S / _STALEST_S:  # a page may stand still for a while
        raise RuntimeError(f"{frames} pages are too few for the ranking to have been fresh")
    note = ", ".join(f"{tab} {size:.0f} KB" for tab, size in spent.items()) + f"; {frames} pages for {whole.total}"
    return {"phone_bytes_vs_whole_pages": Comparison("KB", [max(spent.values())], [baseline], note)}
