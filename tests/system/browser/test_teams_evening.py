from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.directing import Desk
from tests.support.setting_up import printed, sees, set_up, table_codes, tournament_of
from tests.support.tablet import Tablet, Wifi

TEAMS = ["Owls: Ann Lee, Bob Ray, Cy Dal, Di Moe", "Lerkene: Åse Sørum, 李小龙, Ольга Иванова, Bo Berg"]


async def test_a_teams_match_with_an_outage_a_take_over_and_a_ruling(server, browser):
    page = await set_up(browser, server.url, KEY, form="teams", names=TEAMS, movement="Round robin", boards=4)
    desk, tournament, codes = Desk(page), tournament_of(page), await table_codes(browser, page)
    async with Wifi(server.url, browser) as wifi:
        owls_north = await Tablet.open(browser, wifi.url, tournament, codes["1"])
        owls_east = await Tablet.open(browser, server.url, tournament, codes["2"])
        await owls_north.sees("Connected")
        for each in (page, owls_north.page, owls_east.page):
            assert await each.evaluate("isSecureContext") is False

        wifi.cut()
        await owls_north.enter(1, "4S", "N", 10)  # 420 against 170: 6 IMPs to the Owls
        await owls_east.enter(1, "3S", "N", 10)
        await owls_north.enter(2, "3NT", "S", 9)
        await owls_east.enter(2, "3NT", "S", 9)
        await page.get_by_role("button", name="Table 2, round 1: 2 of 4").wait_for()
        await expect(page.get_by_role("button", name="Table 1, round 1: 0 of 4")).to_be_visible()
        wifi.mend()
        await page.get_by_role("button", name="Table 1, round 1: 2 of 4").wait_for()

        dead, owls_east = owls_east, await Tablet.open(browser, server.url, tournament, codes["2"])
        await owls_east.tap("Score on this device")
        await dead.sees("Another device has taken over table 2")
        await dead.page.close()
        await desk.click("That is fine", desk.item("Another device took over table 2"))

        await owls_north.enter(3, "2H", "E", 8)  # -110 against a pass-out: 3 IMPs to Lerkene
        await owls_east.enter(3)
        await owls_east.enter(4, "1NT", "W", 7)
        await owls_north.put_off(4, "Skip")
        await desk.sees("board 4: skipped")
        await owls_north.page.close()

    await desk.click("Give a ruling", desk.item("board 4: skipped"))
    await desk.fill({"North–South get": "Average plus", "East–West get": "Average minus"})  # 3 IMPs to the Owls
    await desk.finish()
    await desk.tab("Ranking")
    await desk.click("Make final")
    await desk.finish("Make final")
    await desk.sees("The results are final")

    # The WBF's formula for 6 IMPs in 4 boards: 10 + 10 (1 - 0.618^(3 * 6 / 30)) / (1 - 0.618^3)
    paper = await printed(browser, page, "Ranking")
    await sees(paper, "Final")
    rows = paper.get_by_role("row")
    await expect(rows.nth(1).get_by_role("cell")).to_contain_text(["1", "1", "Owls", "4", "13.28"])
    await expect(rows.nth(2).get_by_role("cell")).to_contain_text(["2", "2", "Lerkene", "4", "6.72"])
    await sees(await browser.open(f"{server.url}/projector#t={tournament}"), "Final", "13.28")

    owls = (await printed(browser, page, "Cross table")).get_by_role("row").filter(has_text="Owls")
    await expect(owls).to_contain_text("13.28v 29–3")
    pairs = (await printed(browser, page, "Butler")).get_by_role("row").filter(has_text="Owls")
    # Against datums of 300, 400 and -60 they win 3 IMPs and lose 2, and average plus is 3 more.
    await expect(pairs.filter(has_text="North–South").get_by_role("cell").nth(4)).to_have_text("4")

    travellers = await printed(browser, page, "Travellers")
    await sees(travellers, "+420", "+170")
    await expect(travellers.get_by_role("article", name="Board 4")).to_contain_text("Average plus")
    scorecard = (await printed(browser, page, "Scorecards")).get_by_role("article", name="Owls")
    await expect(scorecard).to_contain_text("Place 1 · 13.28")
    await expect(scorecard.get_by_role("row").filter(has_text="+420")).to_contain_text("+1706")
    await expect(scorecard).to_contain_text("Total93Victory points13.286.72")
