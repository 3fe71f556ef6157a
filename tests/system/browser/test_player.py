from dataclasses import replace

from playwright.async_api import expect

from tests.support.hall import ANALYSIS, barometer, deal, enter, event, player_link
from tests.support.teams import MINUS, PLUS, match
from tests.system.browser.test_projector import PAIRS, TEAMS
from topboard.model.entrant import Player
from topboard.model.match import MatchRuling
from topboard.model.result import Outcome
from topboard.model.sitting import Sitting
from topboard.tournament.deals.commands import SetDeals
from topboard.tournament.event.reveal import ChangeReveal
from topboard.tournament.matches.commands import RuleOnMatch, SubmitMatchTotal
from topboard.tournament.results.adjustments import Adjust
from topboard.tournament.room.announcements import Announce
from topboard_clients.players import invented_entrants

GAME = Outcome(contract="4S", declarer="N", tricks=10, lead="HQ")
LEFT_OF = """({ firstChild: text }, name) => {
  const range = new Range();
  range.setStart(text, text.data.indexOf(name));
  range.setEnd(text, text.data.indexOf(name) + name.length);
  return range.getBoundingClientRect().left;
}"""


async def following(browser, director, name, **options):
    page = await browser.open(player_link(director), 390, 844, **options)
    await page.get_by_role("button", name=name).click()
    return page


async def explanation(browser, director, name, **options):
    page = await following(browser, director, name, **options)
    await page.locator("summary").click()
    return page.locator("details")


async def test_a_pair_follows_its_evening(server, browser):
    async with event(server, PAIRS, barometer(2, 2)) as director:
        await director.do(SetDeals(deals=(deal(1, analysis=ANALYSIS),)))
        page = await browser.open(player_link(director), 390, 844)
        await page.get_by_label("Name or number").press_sequentially("ad")
        await director.do(Announce(text="Welcome"))
        await expect(page.get_by_role("status")).to_have_text("Welcome")
        await page.keyboard.type("a")
        await expect(page.get_by_label("Name or number")).to_have_value("ada")
        await expect(page.locator(".choice")).to_have_count(1)
        await page.get_by_role("button", name="Ada").click()
        await expect(page.get_by_label("Where to sit")).to_contain_text("Round 1Table 1, North–SouthAgainst Bo")

        await enter(director, 1, 1, 1, GAME)
        await page.get_by_role("link", name="Scorecard").click()
        await expect(page.get_by_role("table")).to_contain_text("Not open yet")
        other = await enter(director, 1, 2, 1, replace(GAME, tricks=9))
        await expect(page.get_by_role("table")).to_contain_text("+420100%")

        await page.get_by_role("link", name="Board 1").click()
        await expect(page.get_by_role("group", name="North")).to_contain_text("AK64")
        await expect(page.get_by_text("Par +990")).to_be_visible()
        await expect(page.get_by_label("Results on board 1")).to_contain_text("−50")
        await enter(director, 1, 2, 1, replace(GAME, tricks=11), replaces=other)
        await expect(page.locator(".results .own")).to_contain_text("+4200%100%")

        for table, tricks in ((1, 11), (2, 10)):
            await enter(director, 2, table, 2, replace(GAME, tricks=tricks))
        await page.get_by_role("link", name="My place").click()
        await page.reload()
        await expect(page.get_by_role("img", name="Round 1: place 3; Round 2: place 2")).to_be_visible()
        await page.get_by_text("Why this place?").click()
        await expect(page.locator("details")).to_contain_text(
            "You have 2 points, where average is 2 and the most possible 4"
        )
        await expect(page.locator("details")).to_contain_text("place 2 is shared")

        await page.get_by_label("Language").select_option("nb")
        await page.get_by_label("Farger").select_option("dark")
        await page.get_by_role("link", name="Stilling").click()
        await expect(page.get_by_role("row").first).to_have_text("1Bo100,00 %")
        await expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        await director.do(ChangeReveal(reveal={"public": {"when": "final"}}))
        await expect(page.locator("main")).to_contain_text("Stillingen kommer når resultatene er endelige")
        await expect(page.get_by_role("row")).to_have_count(0)


async def test_a_category_has_its_list_and_partners_keep_their_order(server, browser):
    mixed = replace(PAIRS[3], players=(Player(name="نور"), Player(name="דנה")))
    async with event(server, [*PAIRS[:3], mixed], barometer(2, 1)) as director:
        await enter(director, 1, 1, 1, GAME)
        await enter(director, 1, 2, 1, replace(GAME, tricks=9))
        page = await browser.open(f"{player_link(director)}&view=ranking&list=category/Juniors", 390, 844)
        await expect(page.get_by_role("table", name="Juniors").locator(".who")).to_contain_text(["نور", "Cleo"])
        await expect(page.get_by_role("row")).to_have_count(2)
        first, second = [await page.locator(".who bdi").first.evaluate(LEFT_OF, name) for name in ("نور", "דנה")]
        assert first < second
        await page.get_by_role("link", name="Overall").click()
        await expect(page.get_by_role("row")).to_have_count(4)


async def test_awards_and_fines_are_explained_at_butler(server, browser):
    async with event(server, PAIRS, barometer(2, 1), rules={"method": "butler"}) as director:
        await enter(director, 1, 1, 1, Outcome(ns_award=PLUS, ew_award=MINUS))
        await enter(director, 1, 2, 1, GAME)
        await director.do(Adjust(id="late", entrant="1", amount=-1))
        why = await explanation(browser, director, "Ada")
        await expect(why).to_contain_text("Board 1: Average plus from the director, worth 3.")
        await expect(why).to_contain_text("A fine of 1 is taken off from round 1. In all, that is 2.00.")


async def test_a_team_is_told_its_scale_and_its_tie_break(server, browser):
    sittings = match("1", "2", range(1, 9)) + match("3", "4", range(1, 9), table=3)
    async with event(
        server, TEAMS, sittings, form="teams", rules={"tiebreaks": [{"name": "imp_quotient"}]}
    ) as director:
        await director.do(SubmitMatchTotal(match="1v2", home="1", away="2", home_imps=80, away_imps=20))
        why = await explanation(browser, director, "Aces")
        await expect(why).to_contain_text("No match counts yet.")
        await director.do(SubmitMatchTotal(match="3v4", home="3", away="4", home_imps=70, away_imps=10))
        await expect(why).to_contain_text("on the WBF continuous scale")
        await expect(why).to_contain_text("Round 1 against Kings: 80–20 in IMPs. That gives 20 VP.")
        await expect(why).to_contain_text("IMPs won divided by IMPs lost: you have 4. Behind Queens (7).")


async def test_a_knockout_net_imps_and_board_a_match_are_explained(server, browser):
    sittings = match("1", "2", (1, 2)) + match("3", "4", (1, 2), table=3)
    for rules, said in (  # 470 and 720 are 10 and 12 IMPs (Law 78B)
        ({"method": "board_a_match"}, "gives 2, and a tied one 1.Round 1 against Kings: 4–0 in points."),
        ({"matches": {"scale": "imps"}}, "Round 1 against Kings: 22–0 in IMPs. That gives 22 IMPs."),
        ({"matches": {"knockout": True}}, "22–0 in IMPs. You won.In a knockout"),
    ):
        async with event(server, TEAMS, sittings, form="teams", rules=rules) as director:
            for table in (1, 2, 3, 4):
                for board in (1, 2):
                    await enter(director, 1, table, board, replace(GAME, tricks=9 + table % 2))
            await expect(await explanation(browser, director, "Aces")).to_contain_text(said)


async def test_a_pair_is_told_that_its_margin_is_rounded_for_victory_points(server, browser):
    entrants, rules = invented_entrants(6, 2, 1), {"method": "cross_imps", "matches": {"pairs_by_vp": True}}
    async with event(server, [PAIRS[0], *entrants[1:]], barometer(3, 1), rules=rules) as director:
        for table, score in ((1, 450), (2, 420), (3, 450)):  # 1 IMP and 0, over two comparisons
            await enter(director, 1, table, 1, Outcome(score=score))
        why = await explanation(browser, director, "1 Ada")
        await expect(why).to_contain_text("A margin is rounded to a whole IMP first.")
        await expect(why).to_contain_text("0.50 IMPs. That gives")


async def test_a_pair_is_told_of_a_match_won_by_default(server, browser):
    async with event(server, PAIRS, barometer(2, 1), rules={"matches": {"pairs_by_vp": True}}) as director:
        await director.do(RuleOnMatch(match="1:1-2", ruling=MatchRuling(defaulted=("2",))))
        why = await explanation(browser, director, "Ada")
        await expect(why).to_contain_text("Round 1 against Bo: not played.")
        await expect(why).to_contain_text("The match was won by default.")


async def test_an_individual_is_told_seat_and_partner_in_norwegian(server, browser):
    sittings = [Sitting(round=1, table=1, ns=("1", "2"), ew=("3", "4"), boards=(1, 2))]
    async with event(server, PAIRS, sittings, form="individual") as director:
        why = await explanation(browser, director, "王小明", locale="nb-NO")
        await expect(why).to_contain_text("Ingen spill teller ennå")
        await expect(why.page.get_by_label("Hvor du skal sitte")).to_contain_text(
            "Bord 1, VestMed <b>Cleo</b>Mot Ada – Bo"
        )
        await enter(director, 1, 1, 1, GAME)
        await why.page.locator("nav a").nth(1).click()
        await expect(why.page.get_by_role("table")).to_contain_text("Med <b>Cleo</b> (3)Mot Ada – Bo (1+2)")
