"""A director writes the site, and a member opens it from disk."""

import json
from zipfile import ZipFile

from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.club import club_api, evening
from tests.support.directing import Desk
from tests.support.hall import deal
from tests.support.season import Season
from topboard.exports.wording import Wording
from topboard.model.shapes import to_plain
from topboard.tournament.deals.commands import SetDeals
from topboard.tournament.event.publication import SetPublication
from topboard_server.running import run_server

FOUR = ("Ann <i>Ruff 1", "Bo Void 2"), ("Cy Slam", "Di Trump"), ("Ed Entry", "Flo Fit"), ("Gro Game", "Hal Hand")


async def test_the_site_is_written_downloaded_and_read_from_disk(store, browser, tmp_path):
    browser.tolerate("400 (Bad Request)")
    async with run_server(store, KEY, folder=tmp_path) as server, club_api(server.url, KEY) as club:
        create, *rest = evening(*FOUR, name="First night")
        awards = SetPublication(settings={"awards": [{"points": [10, 4]}]})
        await club.play([create, awards, SetDeals(deals=(deal(1),)), *rest])
        await club.do("set_series", rules={"name": "Winter"})
        desk = await Desk.open(browser, server.url, "", KEY)
        await desk.tab("Club", "Publishing")
        await desk.click("Write the site")
        await desk.sees("Files written: 17. Unchanged: 0. Removed: 0.")
        await expect(desk.page.get_by_label("The folder on the server")).to_have_value(str(tmp_path / "site/main"))
        await desk.click("Write the site")
        await desk.sees("Files written: 0. Unchanged: 17.")
        (tmp_path / "site/main/index.html").write_text("Ours")
        await desk.click("Write the site")
        await desk.sees("index.html in the site's folder was not written by Topboard")
        async with desk.page.expect_download() as download:
            await desk.click("Download as a zip file")
        with ZipFile(await (await download.value).path()) as archive:
            archive.extractall(folder := tmp_path / "Nedlastinger #1" / "vår side")
        await desk.page.context.close()

    page, asked = await browser.open("about:blank", 360, 740), []
    page.on("request", lambda request: asked.append(request.url))
    await page.goto((folder / "index.html").as_uri())

    async def follow(name, *texts):
        await page.get_by_role("link", name=name).first.click()
        for text in texts:
            await expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()
        await page.wait_for_load_state()
        boxes = page.locator("html, .scroll")
        assert await boxes.evaluate_all("all => all.filter(box => box.scrollWidth > box.clientWidth).length") == 0

    await expect(page.locator("header")).to_have_css("background-color", "rgb(18, 80, 60)")
    await follow("All events", "January 2026")
    await follow("First night", "Final results", "Master points: 7")
    await expect(page.get_by_role("link", name="Scorecard 1")).to_be_in_viewport(ratio=0.9)
    await follow("Scorecard 1")
    await expect(page.locator(":target")).to_contain_text("Ann <i>Ruff – Bo Void")
    await page.locator(":target").get_by_role("link", name="1", exact=True).click()
    await expect(page.locator(":target").get_by_role("group", name="N")).to_contain_text("AK64")
    await expect(page.locator(":target tbody tr")).to_contain_text(["490", "480"])
    await follow("Ann <i>Ruff", "1= of 4", "With Bo Void")
    await follow("Winter", "Players are ranked by their average percentage.")
    await page.locator(":target summary").click()
    await follow("More about Ann <i>Ruff", "All results")
    await follow("2026 · Club points", "1 award")
    await follow("Players", "Hal Hand")
    await follow("Hal Hand", "3= of 4")
    await follow("Home", "Latest results")
    assert [url for url in asked if not url.startswith(folder.as_uri())] == []


async def test_a_ladders_rule_is_worded_as_on_the_live_pages(server, browser):
    season, page = Season(1), await browser.open(server.url)
    season.play()
    every = [season.rules() for _ in range(200)]
    for language in ("en", "nb"):
        live = await page.evaluate(f"""async () => {{
            (await import("/lib/language.js")).setLanguage("{language}");
            const {{ ruleSentence }} = await import("/index/words.js");
            return {json.dumps([to_plain(each) for each in every])}.map(ruleSentence);
        }}""")
        assert [Wording(language).ladder_rule(each) for each in every] == live
