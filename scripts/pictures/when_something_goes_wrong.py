"""The pictures of "When something goes wrong": nine pairs, and an evening with every kind of bad luck."""

import asyncio
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from playwright.async_api import Page, expect

from pictures import hall
from pictures.camera import PATIENCE_MS, Camera
from topboard_clients import Director
from topboard_server.running import scratch_server

PAIRS = 9


class Wifi:
    """A relay in front of the server, which can be cut."""

    def __init__(self, url: str) -> None:
        self._port, self._up = urlsplit(url).port, True
        self._lines: list[asyncio.StreamWriter] = []

    def switch(self, *, on: bool) -> None:
        self._up = on
        while self._lines:
            self._lines.pop().transport.abort()

    async def relay(self, near_reader: asyncio.StreamReader, near: asyncio.StreamWriter) -> None:
        if not self._up:
            near.transport.abort()
            return
        far_reader, far = await asyncio.open_connection("127.0.0.1", self._port)
        self._lines += near, far
        await asyncio.gather(self._pipe(near_reader, far), self._pipe(far_reader, near))

    @staticmethod
    async def _pipe(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
                await writer.drain()
        writer.close()


async def approve(camera: Camera, desk: Page) -> None:
    await camera.sees(desk, "preview.title")
    await hall.finish(camera, desk, "preview.confirm")


async def set_up(camera: Camera, desk: Page) -> None:
    await camera.field(desk, "setup.event.name").fill(camera.either("Tuesday pairs", "Tirsdagsbridge"))
    await camera.press(desk, "setup.home.create")
    await hall.preview_names(camera, desk, hall.lines_of_names(PAIRS, 2, " - "))
    await hall.accept_names(camera, desk, PAIRS)
    await hall.seat(camera, desk)


async def look_for_tablets(camera: Camera, desk: Page) -> None:
    question = desk.get_by_text(camera.words("setup.network.none_yet"))
    await question.click()
    await camera.save_parts("trouble-network", camera.card(desk, "setup.prompt"), ring=[question])
    await camera.go_to(desk, "settings", "network")
    await camera.sees(desk, "setup.network.help")


async def lose_wifi_and_tablet(camera: Camera, desk: Page, director: Director, table: int) -> None:
    wifi = Wifi(director.url)
    async with await asyncio.start_server(wifi.relay, "127.0.0.1", 0) as listener:
        tablet = await hall.scan(camera, director, table, f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}")
        await hall.enter(camera, tablet, 4, "H", "S", 10)
        await camera.sees(tablet, "table.progress.accepted")
        wifi.switch(on=False)
        await hall.enter(camera, tablet, 3, "NT", "E", 9)
        await camera.sees(tablet, "table.progress.unsent")
        await camera.save_parts("trouble-wifi", tablet)
        wifi.switch(on=True)
        await expect(tablet.get_by_text(camera.words("table.progress.accepted"))).to_have_count(2, timeout=PATIENCE_MS)
        await tablet.close()
        wifi.switch(on=False)

    phone = await hall.scan(camera, director, table)
    take_over = camera.button(phone, "table.take_over")
    await camera.save_parts("trouble-take-over", phone.get_by_role("banner"), take_over, ring=[take_over])
    await take_over.click()
    await hall.enter(camera, phone, 2, "S", "N", 7)
    await camera.go_to(desk, "room")
    await camera.press(desk, "action.fine")


async def put_results_right(camera: Camera, desk: Page, table: int) -> None:
    await hall.square(camera, desk, table, 1, 3, 3).click()
    await camera.button(desk, "ruling.open").first.click()
    for side, award in (("NS", "average_plus"), ("EW", "average_minus")):
        await hall.choose(camera, desk, "ruling.gets", f"award.{award}", side=camera.words(f"bridge.seat.{side}"))
    await hall.save_dialog(camera, "trouble-ruling", desk, "desk.save")
    await hall.finish(camera, desk, "desk.save")

    await expect(desk.get_by_text(camera.words("results.unsent"))).to_have_count(0, timeout=PATIENCE_MS)
    buttons = [camera.button(desk, key) for key in ("mishap.swap_round", "mishap.record")]
    await camera.save_parts("trouble-mishaps", desk.locator("main .card").last, ring=buttons)
    await buttons[0].click()
    await camera.sees(desk, "preview.title")
    await hall.save_dialog(camera, "trouble-preview", desk, "preview.confirm")
    await approve(camera, desk)

    await camera.go_to(desk, "results", "history")
    latest = desk.get_by_role("main").get_by_role("listitem")
    undo = camera.button(latest.first, "history.undo")
    await camera.save_parts("trouble-undo", desk.get_by_role("navigation").last, latest.nth(1), ring=[undo])
    await undo.click()
    await approve(camera, desk)


async def let_a_pair_in(camera: Camera, desk: Page) -> None:
    await camera.go_to(desk, "players")
    await camera.press(desk, "field.late")
    for number, name in enumerate(hall.lines_of_names(2 * PAIRS + 2, 1, "")[-2:], 1):
        await camera.field(hall.dialog(desk), "field.player", number=number).first.fill(name)
    await hall.dialog(desk).get_by_role("heading").click()
    await hall.save_dialog(camera, "trouble-late", desk, "desk.continue")
    await camera.press(hall.dialog(desk), "desk.continue")
    await approve(camera, desk)


async def type_a_traveller(camera: Camera, desk: Page) -> None:
    await camera.go_to(desk, "results", "results")
    await hall.choose(camera, desk, "results.order", "results.by.board")
    await camera.field(desk, "desk.board").select_option("13")
    box = hall.result_box(camera, desk)
    await box.fill("+620")
    await box.press("Enter")
    await expect(desk.locator(".saved")).to_contain_text("620")
    await box.fill("4S N -1")
    await expect(desk.get_by_text(camera.words("results.unsent"))).to_have_count(0, timeout=PATIENCE_MS)
    cards = desk.locator("main .card")
    await camera.save_parts("trouble-typing", cards.first, cards.last, ring=[camera.field(desk, "results.order"), box])
    await box.press("Enter")


async def cut_short(camera: Camera, desk: Page) -> None:
    await camera.go_to(desk, "players")
    await camera.button(desk, "field.change").nth(3).click()
    await camera.press(hall.dialog(desk), "field.do.withdraw")
    await hall.save_dialog(camera, "trouble-withdraw", desk, "desk.continue")
    await camera.press(hall.dialog(desk), "desk.continue")
    await approve(camera, desk)

    await camera.go_to(desk, "seating")
    await camera.press(desk, "draw.length")
    last = camera.field(desk, "draw.last")
    await last.fill(str(int(await last.input_value()) - 1))
    await hall.save_dialog(camera, "trouble-time", desk, "desk.continue")
    await camera.press(hall.dialog(desk), "desk.continue")
    await approve(camera, desk)


async def restore(camera: Camera, desk: Page, backup: Path) -> None:
    await camera.press(desk, "desk.all_events")
    await desk.get_by_label(camera.words("setup.open.backup")).set_input_files(backup)
    await camera.sees(desk, "setup.open.copy_kept")
    await hall.save_dialog(camera, "trouble-restore", desk)
    await camera.press(hall.dialog(desk), "setup.open.go_back")
    await camera.sees(desk, "attention.title")


async def photograph(camera: Camera) -> None:
    async with scratch_server() as server:
        desk = await hall.open_desk(camera, server)
        await set_up(camera, desk)
        await look_for_tablets(camera, desk)
        async with hall.client_of(server, desk) as director:
            sittings = (await director.page("seating/1"))["sittings"]
            table = next(int(each["table"]) for each in sittings if each["ns"] and each["ew"])
            await lose_wifi_and_tablet(camera, desk, director, table)
            await hall.play(director, 1, {str(table): 0})
            await put_results_right(camera, desk, table)
        await let_a_pair_in(camera, desk)
        with tempfile.TemporaryDirectory() as folder:
            await camera.go_to(desk, "ranking", "files")
            async with desk.expect_download() as download:
                await camera.press(desk, "setup.backup.download")
            await (await download.value).save_as(backup := Path(folder) / "evening.topboard")
            await cut_short(camera, desk)
            await type_a_traveller(camera, desk)
            await restore(camera, desk, backup)
