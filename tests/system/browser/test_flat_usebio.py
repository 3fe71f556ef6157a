from pathlib import Path

from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.setting_up import fill, go_to, press, sees, set_up


async def test_an_australian_scale_puts_the_flat_file_first(server, browser):
    browser.tolerate("status of 4")
    page = await set_up(browser, server.url, KEY, count=6, movement="Mitchell", boards=1)
    await go_to(page, "Ranking", "Print and files")
    offers = page.get_by_role("button", name="USEBIO")
    await expect(offers).to_have_text(["USEBIO", "USEBIO for Australia"])
    await fill(page, {"Awarded by": "EBU, club"})
    await press(page, "USEBIO for Australia")
    await sees(page, "another federation")
    await fill(page, {"Awarded by": "ABF, green points"})
    await expect(offers).to_have_text(["USEBIO for Australia", "USEBIO"])
    async with page.expect_download() as coming:
        await press(page, "USEBIO for Australia")
    download = await coming.value
    assert download.suggested_filename.endswith("club-night-flat-provisional.xml")
    assert b'<EVENT EVENT_TYPE="MP_PAIRS">' in Path(await download.path()).read_bytes()
