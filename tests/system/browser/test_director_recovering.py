"""The director's page when the server is in trouble."""

import asyncio

import httpx
from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.directing import Desk
from tests.system.browser.test_table import event, scores, tablet_at
from topboard.store.backup import take_backup
from topboard_server.live import inbox_monitor
from topboard_server.running import run_server
from topboard_workers.worker import Worker


async def test_going_back_to_a_backup_stays_gone_back(store, browser, tmp_path):
    browser.tolerate("400", "503")
    async with run_server(store, KEY, folder=tmp_path) as server, event(server) as director:
        (backup := tmp_path / "early.topboard").write_bytes(await take_backup(store))
        tablet = await tablet_at(browser, director)
        await tablet.enter(1, "4H", "S", 10)
        await tablet.enter(2, "3NT", "N", 9)
        desk = await Desk.open(browser, server.url, director.tournament, KEY)
        await desk.page.get_by_role("button", name="Table 2, round 1").click()
        await desk.type("4SN=")
        while len(await scores(server, director)) < 3:
            await asyncio.sleep(0.05)

        await desk.click("All events")
        await desk.page.get_by_label("Restore a backup").set_input_files(backup)
        await desk.click("Go back to the backup", desk.dialog)
        await desk.sees("Table 1 offers 2 results", "The director's page offers one result")
        await expect(tablet.page.locator(".board.owed")).to_have_count(2)
        assert await scores(server, director) == {}

        await desk.click("Leave all", desk.item("The director's page offers"))
        await desk.finish("Leave all")
        await desk.click("Choose", desk.item("Table 1 offers"))
        await desk.dialog.get_by_label("board 2").check()
        await desk.finish()
        await desk.sees("Nothing is waiting for you")
        await tablet.sees("N–S +600")
        assert await scores(server, director) == {2: 600}


async def test_an_inbox_that_nobody_works_shows_on_the_page_and_in_the_health_check(store, browser, monkeypatch):
    async def health():
        async with httpx.AsyncClient(trust_env=False) as http:
            return (await http.get(f"{server.url}/healthz")).status_code

    monkeypatch.setattr(inbox_monitor, "STALLED_AFTER_S", 1)
    working = asyncio.create_task(Worker(store).run())
    async with run_server(store, KEY, workers=False) as server, event(server) as director:
        desk = await Desk.open(browser, server.url, director.tournament, KEY)
        working.cancel()
        await asyncio.wait([working])
        await (await tablet_at(browser, director)).enter(1)
        await desk.sees("Results are being stored, but they are not being scored")
        assert await health() == 503
        working = asyncio.create_task(Worker(store).run())
        await expect(desk.page.get_by_role("alert")).to_have_count(0, timeout=30_000)
        assert (await health(), await scores(server, director)) == (200, {1: 0})
    working.cancel()
    await asyncio.wait([working])
