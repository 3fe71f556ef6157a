"""A pair's review, on a phone."""

from playwright.async_api import expect

from tests.support.hall import ANALYSIS, barometer, deal, enter, event, player_link
from tests.support.setting_up import sees
from tests.support.solver import needs_solver
from topboard.commands import SetDeals
from topboard.model.entrant import Entrant, Player
from topboard.model.result import Outcome

PAIRS = [Entrant(id=str(n), players=(Player(name=f"<b>Ann {n}"), Player(name=f"Bo {n}"))) for n in range(1, 7)]


@needs_solver
async def test_a_review_grows_as_boards_open(server, browser):
    async with event(server, PAIRS, barometer(3, 2)) as director:
        await director.do(SetDeals(deals=(deal(1, analysis=ANALYSIS),)))
        address = f"{player_link(director)}&entrant=1&view=review"
        await enter(director, 1, 1, 1, Outcome(contract="3NT", declarer="N", tricks=10))
        page = await browser.open(address, 360, 740)
        await sees(page, "The review comes when a board")
        for table in (2, 3):
            await enter(director, 1, table, 1, Outcome(contract="4S", declarer="S", tricks=10))
        await sees(page, "Notrump against a major: 3NT N +1 (+430) against 4♠ S = (+420) at 2 tables.")
        await sees(page, "Place 1 of 6", "Would be 1= of 6", "<b>Ann 1 declaring")
        boards = page.get_by_role("region", name="Board by board")
        await boards.locator("summary").click()
        await expect(boards).to_contain_text("One trick more100%+1.0One trick fewer0%−1.0")
        await sees(page, "Par is +990 for you.", "Against double dummy: −2.")
        await boards.get_by_role("link", name="Play it again").click()
        await expect(page.get_by_role("region", name="Board by board")).to_have_count(0)

        norsk = await browser.open(address, 320, 640, locale="nb-NO")
        await sees(norsk, "Grand mot major", "Ville gitt 1= av 6")
        assert await norsk.evaluate("document.documentElement.scrollWidth") <= 320
