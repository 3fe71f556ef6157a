"""Long work shows that it is under way. Its request is held, and the test lets it go."""

import asyncio

from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.directing import Desk
from tests.support.live import monrad
from topboard.tournament.event.settings import MakeFinal


async def holding(page, address):
    held = asyncio.Queue()
    await page.route(address, lambda route: held.put_nowait(route))
    return held


async def test_work_shows_above_a_dialog_and_is_started_once(server, browser):
    browser.tolerate("ERR_FAILED")
    async with monrad(server.url, KEY, entrants=4, rounds=2) as director:
        desk = await Desk.open(browser, server.url, director.tournament, KEY)
        page, bar = desk.page, desk.page.get_by_role("progressbar")
        exports, previews = await holding(page, "**/exports/*"), await holding(page, "**/preview")
        for _ in range(2):  # the button is a new one after a change of tab
            await desk.tab("Ranking", "Print and files")
            await desk.click("Ranking as CSV")
            await desk.tab("Players")
        await expect(bar).to_have_accessible_name("Writing the file…")
        async with page.expect_download():
            await (await exports.get()).fallback()
        await expect(bar).to_have_count(0)
        assert exports.empty()

        await desk.click("Change", desk.row("1").first)
        await desk.click("Withdraw", desk.dialog)
        await desk.click("Continue", desk.dialog)
        await expect(desk.dialog.get_by_role("status")).to_have_text("Working out what this would change…")
        await desk.click("Continue", desk.dialog)
        await (await previews.get()).abort()
        await desk.sees("The server cannot be reached", within=desk.dialog)
        await expect(bar).to_have_count(0)
        assert previews.empty()


async def test_a_public_download_shows_its_work_and_tells_of_a_failure(server, browser):
    browser.tolerate("ERR_FAILED")
    async with monrad(server.url, KEY, entrants=4, rounds=2) as director:
        await director.do(MakeFinal(force=True))
        page = await browser.open(f"{server.url}/player?t={director.tournament}#view=ranking", 360, 740, locale="nb")
        exports, link = await holding(page, "**/exports/*"), page.get_by_role("link", name="Stilling som CSV")
        await link.click()
        await expect(page.get_by_role("progressbar", name="Skriver filen …")).to_be_in_viewport()
        await link.click()
        await (await exports.get()).abort()
        await expect(page.get_by_role("alert")).to_contain_text("Får ikke kontakt")
        await expect(page.get_by_role("progressbar")).to_have_count(0)
        assert exports.empty()

        await link.click()
        async with page.expect_download() as saving:
            await (await exports.get()).fallback()
        assert (await saving.value).suggested_filename.endswith(".csv")
        await expect(page.get_by_role("alert")).to_have_count(0)
