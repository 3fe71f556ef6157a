import re
from urllib.parse import unquote

import httpx
from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.setting_up import fill, go_to, printed, rows_of, sees, set_up, table_codes, tournament_of
from topboard_server.running import run_server


async def test_cards_show_the_movement_its_sharing_and_a_code_that_opens_the_table(server, browser):
    page = await set_up(browser, server.url, KEY, names=["<i>Ann - 李小龙"], count=8, movement="Mitchell", boards=2)
    paper = await printed(browser, page, "Table cards")
    await paper.emulate_media(media="print")
    assert KEY not in paper.url
    await expect(paper.get_by_role("button", name="Print")).to_be_hidden()
    # Share and relay: East-West move up, the first and last tables share, and the stand is halfway round.
    first = await rows_of(paper.get_by_role("article", name="Table 1"))
    assert first == [[str(n + 1), "1", ew, f"{2 * n + 1}–{2 * n + 2}", "4"] for n, ew in enumerate("5876")]
    await expect(paper.get_by_role("article", name="Table 2")).to_contain_text("Boards from table 3 wait on a relay")
    assert len(re.findall(rb"/Type\s*/Page\b", await paper.pdf(format="Letter"))) == 2
    code = await paper.get_by_role("article", name="Table 3").locator("code").text_content()

    starts = await printed(browser, page, "Starting seats")
    assert (await rows_of(starts))[:2] == [["1", "<i>Ann – 李小龙", "1 N–S"], ["2", "Pair 2", "2 N–S"]]

    guides = await printed(browser, page, "Guide cards")
    await expect(guides.get_by_role("article", name="Pair 1")).to_contain_text("<i>Ann – 李小龙")
    moves = await rows_of(guides.get_by_role("article", name="Pair 5"))
    assert [row[1:3] for row in moves] == [[f"{table} E–W", table] for table in "1234"]

    phone = await browser.open(f"{server.url}/", 390, 844)
    await phone.get_by_role("textbox").fill(code)
    await phone.keyboard.press("Enter")
    await sees(phone, "Table 3", "Round 1 of 4")


async def test_a_director_on_localhost_prints_the_halls_address(store, browser):
    hall = "http://club.test:8080"
    async with run_server(store, KEY, public_url=hall) as server:
        page = await set_up(browser, server.url.replace("127.0.0.1", "localhost"), KEY, count=6)
        link = f"{hall}/table#t={tournament_of(page)}&key={(await table_codes(browser, page))['1']}"
        card = (await printed(browser, page, "Table cards")).get_by_role("article", name="Table 1")
        await expect(card).to_contain_text(hall)
        async with httpx.AsyncClient(trust_env=False) as client:
            picture = (await client.post(f"{server.url}/api/v1/qr", content=link)).text
        assert unquote(await card.get_by_role("img").get_attribute("src")) == f"data:image/svg+xml,{picture}"
        await page.context.close()


async def test_a_server_that_no_tablet_can_reach_says_so(server, browser):
    page = await set_up(browser, server.url.replace("127.0.0.1", "localhost"), KEY, count=6)
    paper = await printed(browser, page, "Table cards")
    await sees(paper, "No other device can reach this computer")
    await fill(paper, {"Language": "Norsk"})
    await sees(paper, "Bord 1", "Skann koden")
    await go_to(page, "Settings", "Network")
    await sees(page, "No other device can reach this computer")
