from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.directing import Desk
from tests.support.hall import barometer, enter, event
from tests.support.prizes import list_prizes, start_prize_giving, winners
from tests.support.setting_up import fill, press, printed, sees
from topboard import Entrant, Outcome, Player, Prizes
from topboard.commands import SetPrizes

expect.set_options(timeout=20_000)
NAMES = ["Ada", "Bo", "<b>Cleo</b>", "Dag", "Eli", "Finn"]
PAIRS = [
    Entrant(id=str(n), players=(Player(name=name),), categories=("Juniors",) * (n == 3))
    for n, name in enumerate(NAMES, 1)
]


async def test_prizes_are_listed_printed_and_revealed(server, browser):
    async with event(server, PAIRS, barometer(3, 1)) as director:
        for table, score in enumerate((300, 200, 100), 1):  # Ada and Finn have tops, and Cleo and Dag averages
            await enter(director, 1, table, 1, Outcome(score=score))
        page = (await Desk.open(browser, server.url, director.tournament, KEY)).page
        await list_prizes(page, {"Amounts": "100, 60 40"}, {"Ranking list": "Category: Juniors", "Amounts": "50"})
        await expect(winners(page)).to_contain_text(["80 each", "Dag"])

        overall = page.get_by_role("group", name="Overall")
        await fill(overall, {"Amounts": "1,000"})
        await press(page, "Save")
        await sees(page, "“000” is not an amount")
        await fill(overall, {"Amounts": "90, 60, 40"})
        await director.do(SetPrizes(prizes=(Prizes(values=(7,)),)))
        await expect(winners(page)).to_contain_text(["3.50 each"])
        await press(page, "Save")
        await sees(page, "Someone else has changed the prizes")
        await press(page, "Do it anyway")
        await expect(winners(page)).to_contain_text(["75 each", "Dag"])

        paper = await printed(browser, page, "Prize list")
        await expect(winners(paper, "Category: Juniors")).to_contain_text(["<b>Cleo</b>"])
        await paper.close()

        await list_prizes(page, {"Description": "The Cup", "A trophy or goods, which cannot be shared": True})
        await expect(winners(page).filter(has_text="The Cup")).to_contain_text("place 1= · by lot")
        await start_prize_giving(page)
        screen = await browser.open((await director.links())["Projector"], 1024, 768)
        await expect(screen.get_by_role("main")).to_have_text("Prize-giving")
        await page.get_by_role("button", name="Next prize").dblclick(delay=120)
        await sees(page, "3 more are still", "The projectors are showing the prize-giving")
        await expect(screen.locator(".names")).to_have_text("<b>Cleo</b>")
        await press(page, "Back")
        await expect(screen.get_by_role("main")).to_have_text("Prize-giving")
        await press(page, "End the prize-giving")
        await press(page.get_by_role("dialog"), "End the prize-giving")
        await sees(screen, "Ranking", "Ada")
