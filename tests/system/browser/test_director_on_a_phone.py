from urllib.parse import unquote

import httpx
from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.directing import Desk
from tests.support.hall import barometer, enter, event
from topboard.model.entrant import Entrant
from topboard.model.result import Outcome


async def test_a_qr_code_opens_the_page_and_a_narrow_grid_follows_the_round(server, browser):
    async with event(server, [Entrant(id=str(n)) for n in range(1, 19)], barometer(9, 9)) as director:
        laptop = await Desk.open(browser, server.url, director.tournament, KEY)
        await laptop.click("Open on your phone")
        link = f"{server.url.replace('127.0.0.1', 'club.test')}/director#t={director.tournament}&key={KEY}"
        async with httpx.AsyncClient(trust_env=False) as client:
            picture = (await client.post(f"{server.url}/api/v1/qr", content=link)).text
        assert unquote(await laptop.dialog.get_by_role("img").get_attribute("src")) == f"data:image/svg+xml,{picture}"
        await laptop.page.close()

        phone = Desk(await browser.open(link, 360, 1200))
        last = phone.page.get_by_role("button", name="Table 1, round 9")
        await last.wait_for()
        await expect(last).not_to_be_in_viewport()
        for round in range(1, 9):
            for table in range(1, 10):
                await enter(director, round, table, round, Outcome(score=100))
        await expect(last).to_be_in_viewport(ratio=0.9, timeout=20_000)

        await last.click()
        await phone.sees("Round 9, table 1")
        await phone.type("420")
        await phone.sees("Type +420 for North–South, or -420 for East–West")
