"""Run the Windows zip under Wine: the one named, or else a new build.

It is for Debian, with the Python of `.venv`, and is not part of CI.
"""

import asyncio
import json
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote, urlsplit

from build_windows import build
from pictures.camera import Camera, chromium
from setup_env import BIN
from topboard.commands import MakeFinal
from topboard_clients import Director
from topboard_clients.api import call, download
from topboard_clients.simulated_event import SimulatedEvent
from topboard_clients.simulator import play_out, simulate
from topboard_server.running import scratch_server
from wine import Wine, fresh_wine

EVENT = SimulatedEvent(entrants=48, rounds=8, boards=3, seed=7)  # so large that another process writes its files
RESETS = 30
PLAIN_ASYNCIO = """
import asyncio, sys
async def main():
    await asyncio.start_server(lambda _, writer: writer.write(b"HTTP"), "127.0.0.1", sys.argv[1])
    await asyncio.sleep(300)
asyncio.run(main())
"""


def passed(true: object, what: str) -> None:
    if not true:
        sys.exit(f"FAILED: {what}")
    print(f"passed: {what}", flush=True)


async def until(done: Callable[[], object], what: str) -> None:
    for _ in range(1200):
        if done():
            return
        await asyncio.sleep(0.1)
    sys.exit(f"FAILED: waited in vain for {what}")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def answers(port: int) -> bool:
    try:
        with socket.create_connection(("127.0.0.1", port), timeout=10) as client:
            client.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
            return client.recv(4) == b"HTTP"
    except OSError:
        return False


def survives_resets(port: int) -> bool:
    for _ in range(RESETS):
        with socket.socket() as client:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # close by a reset
            client.connect_ex(("127.0.0.1", port))
    return answers(port)


class Laptop:
    def __init__(self, wine: Wine, archive: Path) -> None:
        self.wine, self.port = wine, free_port()
        self.first, self.newer = (wine.drive / "Bridgeklubben Kløver" / name for name in ("Topboard", "Topboard (2)"))
        for folder in (self.first, self.newer):
            shutil.unpack_archive(archive, folder)

    def start_command(self, folder: Path) -> list[str | Path]:
        return ["cmd", "/c", "call", folder / "Start Topboard.bat", "--host", "127.0.0.1", "--port", str(self.port)]

    async def double_click(self, folder: Path, times: int = 1) -> str:
        """Gives the link that the browser is asked to open."""
        before = len(self.wine.opened())
        for _ in range(times):
            self.wine.start(*self.start_command(folder))
        await until(lambda: len(self.wine.opened()) == before + times, "the browser")
        return self.wine.opened()[-1]

    def topboard(self, *words: str) -> str:
        return self.wine.run("cmd", "/c", "call", self.first / "python" / "topboard.bat", *words)

    async def kill(self) -> None:
        (server,) = self.wine.pythons("start")
        server.kill()
        await until(lambda: not self.wine.pythons("-m"), "the server's own processes to end")


def check_demos(laptop: Laptop) -> None:
    for more in (["--club"], ["--form", "teams"], ["--form", "individual"]):
        demo = ["demo", "--fast", "--json", "--entrants", "8", "--rounds", "3", *more]
        here = json.loads(subprocess.check_output([BIN / "topboard", *demo], stderr=subprocess.DEVNULL))
        there = laptop.topboard(*demo)
        passed(json.loads(there[there.index("{") :]) == here, f"demo {' '.join(more)} ends as it does on Linux")


async def check_that_resets_do_harm(laptop: Laptop) -> None:
    port, script = free_port(), laptop.wine.drive / "plain.py"
    script.write_text(PLAIN_ASYNCIO, "utf-8")
    plain = laptop.wine.start(laptop.first / "python" / "python.exe", script, str(port))
    await until(lambda: answers(port), "asyncio's own server")
    passed(not survives_resets(port), f"asyncio's own loop stops accepting after {RESETS} resets")
    plain.kill()


async def check_evening(laptop: Laptop, camera: Camera) -> None:
    link = await laptop.double_click(laptop.first, times=2)
    passed(laptop.wine.opened() == [link, link], "two double clicks at once both open the director's page")
    url, key = f"http://127.0.0.1:{laptop.port}", unquote(urlsplit(link).fragment.removeprefix("key="))
    passed("already running" in laptop.wine.run(*laptop.start_command(laptop.first)), "a later start finds the first")
    passed(survives_resets(laptop.port), f"Topboard answers after {RESETS} resets")

    page = await camera.open(link)
    await camera.field(page, "setup.event.name").fill("Blåbærcupen")
    await camera.press(page, "setup.home.create")
    await camera.sees(page, "next.seat")
    async with page.expect_popup() as guide:
        await camera.press(page, "desk.guide")
    await (await guide.value).get_by_role("link", name="Your first evening").click()
    passed("Blåbærcupen" in await page.title(), "Chromium creates an event by that link, and opens the guide")

    create, opening = EVENT.commands()
    async with await Director.create(url, key, create) as director:
        for command in opening:
            await director.do(command)
        playing = asyncio.create_task(play_out(director, seed=EVENT.seed))
        await director.page("event", lambda event: event["round"] >= 3)
        await laptop.kill()
        passed(not playing.done(), "the server is killed in the middle of play")
        passed(await laptop.double_click(laptop.newer) == link, "another copy of the zip starts with the same key")
        await playing
        await director.do(MakeFinal(force=True))
        there = await director.standings(final=True)
    async with scratch_server() as linux:
        here = await simulate(linux.url, linux.key, EVENT)
    places = [[(row["id"], row["rank"], row["score"]) for row in rows] for rows in (here, there)]
    passed(places[0] == places[1], "the tablets play on, and the event ends as one that was never stopped")
    await check_after_play(laptop, url, key, f"tournaments/{director.tournament}")


async def check_after_play(laptop: Laptop, url: str, key: str, event: str) -> None:
    pbn = await download(url, key, f"{event}/exports/pbn", patience_s=60)
    passed(
        pbn.count(b"[Board ") == 24 and laptop.wine.pythons("topboard_workers.offload"), "the pool writes a PBN file"
    )
    dealt = f"tournaments/{(await call(url, key, 'tournaments', {'id': 'a', 'name': 'A'}, patience_s=9))['tournament']}"
    await call(url, key, f"{dealt}/dealing?boards=1", {}, patience_s=9)
    while (analysis := await call(url, key, f"{dealt}/analysis", patience_s=9))["running"]:
        await asyncio.sleep(0.5)
    passed(analysis["done"] == 1, "a board is dealt and analysed")
    for _ in range(2):
        await call(url, key, "clubs/main/site", {}, patience_s=60)
    (data,) = laptop.wine.drive.glob("users/*/AppData/Local/topboard")
    passed(any(data.glob("site/**/index.html")) and any(data.glob("backups/*")), "the site and the backups are written")
    laptop.topboard("backup", "C:\\evening.topboard")
    restored = laptop.topboard("restore", "C:\\evening.topboard", "--data", "C:\\other")
    passed("Blåbærcupen" in restored, "a backup beside the running server restores")
    await laptop.kill()
    repaired = laptop.wine.run("cmd", "/c", "call", laptop.first / "Repair Topboard.bat", check=False)
    passed("is sound" in repaired, "Repair Topboard finds the store sound")
    log = "".join(path.read_text("utf-8") for path in data.glob("topboard.log"))
    passed(not log, f"nothing is logged, not even that Windows would not stay awake\n{log}".strip())


def check_start_inside_the_zip(laptop: Laptop) -> None:
    """Explorer then unpacks only the file that was clicked."""
    shutil.copy(laptop.first / "Start Topboard.bat", laptop.wine.drive)
    said = laptop.wine.run(*laptop.start_command(laptop.wine.drive), check=False)
    passed("Extract All" in said, "a start from inside the zip says what to do")


async def main(wine: Wine, archive: Path) -> None:
    laptop = Laptop(wine, archive)
    check_start_inside_the_zip(laptop)
    await check_that_resets_do_harm(laptop)
    async with asyncio.timeout(900), chromium() as browser:
        await check_evening(laptop, Camera(browser, "en", wine.drive))
    check_demos(laptop)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="topboard-wine-") as name, fresh_wine(Path(name)) as prefix:
        asyncio.run(main(prefix, Path(sys.argv[1]) if sys.argv[1:] else build()))
