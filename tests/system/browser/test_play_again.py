from playwright.async_api import expect

from tests.support.hall import barometer, enter, event, player_link
from tests.support.solver import needs_solver
from tests.system.browser.test_projector import PAIRS
from topboard.model.deal import Deal
from topboard.model.result import Outcome
from topboard.tournament.deals.commands import SetDeals

# In notrump East can take twelve hearts, and then gives South a diamond. If East leads the diamond, South takes twelve
# of those, and then gives West a club.
HANDS = {"N": "AKQJT9876543.2..", "E": ".AKQJT9876543.2.", "S": "..AKQJT9876543.2", "W": "2...AKQJT9876543"}


@needs_solver
async def test_a_pair_plays_its_board_again(server, browser, monkeypatch):
    async with event(server, PAIRS, barometer(2, 1)) as director:
        await director.do(SetDeals(deals=(Deal(board=1, hands=HANDS),)))
        await enter(director, 1, 1, 1, Outcome(contract="3NT", declarer="N", tricks=12, lead="D2"))
        await enter(director, 1, 2, 1, Outcome(contract="6S", declarer="N", tricks=12))
        page = await browser.open(f"{player_link(director)}&entrant=1&view=boards&session=1&board=1", 360, 640)
        await page.get_by_role("link", name="Play it again").click()
        cards, trick = page.locator(".choices button"), page.get_by_role("group", name="This trick")
        await expect(page.get_by_role("button", name="Hearts 10, −8, best")).to_be_visible(timeout=30_000)
        await expect(page.get_by_role("button", name="Diamonds 2, +3", exact=True)).to_be_visible()
        sizes = await cards.evaluate_all("(all) => all.map((each) => Math.min(each.offsetWidth, each.offsetHeight))")
        assert (len(sizes), min(sizes) >= 40) == (13, True)

        await page.get_by_role("button", name="Lead as at your table").click()
        await expect(cards).to_have_count(12)  # South must follow suit
        await page.keyboard.press("ArrowRight")
        await page.keyboard.press("Enter")
        await expect(trick).to_contain_text("South ♦︎K")
        await page.reload()
        await page.get_by_role("button", name="Clubs 3").click()
        await page.get_by_role("button", name="Hearts 2").click()
        await expect(page.get_by_role("group", name="Tricks")).to_have_text("TricksN–S 1E–W 0")
        await page.keyboard.press("Backspace")
        await expect(page.get_by_text("North to play")).to_be_visible()
        await page.go_back()
        await expect(page.get_by_text("South to lead")).to_be_visible()

        await page.get_by_label("Trumps", exact=True).select_option("S")
        await expect(page.get_by_role("button", name="Hearts A, +3, best")).to_be_visible()  # North loses one heart

        monkeypatch.setattr("topboard_server.analysis.analyst.find_spec", lambda _: None)
        await page.reload()
        await expect(page.get_by_text("cannot be played again")).to_be_visible()
        await page.get_by_role("link", name="Board 1").click()
        await expect(page.get_by_label("Results on board 1")).to_be_visible()
        await expect(page.get_by_role("link", name="Play it again")).to_have_count(0)
