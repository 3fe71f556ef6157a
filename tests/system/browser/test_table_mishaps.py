"""The table's page in the hands of players who tap twice, walk away, and mistype."""

import time

from playwright.async_api import expect

from tests.support.hall import deal
from tests.support.tablet import Tablet, Wifi
from tests.support.teams import match
from tests.system.browser.test_table import PAIRS, event, tablet_at
from topboard import Entrant, Player, commands
from topboard.model.member import Member
from topboard_server.live.channel import Channel

NOTE_QR_TEXT = """() => {
  const send = fetch;
  window.fetch = async (address, options) => {
    if (address.endsWith("/qr")) window.posted = await options.body.text();
    return send(address, options);
  };
}"""


async def walk_away(tablet, director, minutes=2):
    await tablet.page.clock.set_system_time(time.time() + 60 * minutes)
    await director.do(commands.Announce(text=f"Move, please ({minutes})"))


async def test_only_show_them_uncovers_and_a_half_made_correction_stays(server, browser):
    async with event(server) as director:
        await director.do(commands.SetDeals(deals=(deal(1), deal(2))))
        tablet = await tablet_at(browser, director)
        body = tablet.page.locator("body")
        await tablet.enter(1, "4H", "S", 10)
        await walk_away(tablet, director)
        await tablet.sees("The results are for those who played round 1 here")
        await tablet.board(1).click(force=True)
        await tablet.enter(2)  # as newcomers might, to get on to their own round
        await tablet.board(1).click(force=True)
        await tablet.sees("The results are for those who played round 1 here")
        await expect(body).not_to_contain_text("420")

        await tablet.tap("Show them")
        await tablet.board(1).click()
        await tablet.sees("AK64")
        await tablet.tap("Correct it", "5")
        await walk_away(tablet, director, 4)
        await tablet.page.get_by_role("button", name="(11 tricks").click()
        await tablet.tap("East confirms")
        await tablet.sees("N–S +450")


async def test_no_double_tap_does_a_second_thing(server, browser):
    async def double_tap(name):
        await tablet.page.wait_for_timeout(450)  # or the first tap would be the second of the tap before
        key = tablet.page.get_by_role("button", name=name, exact=True)
        await key.wait_for()
        box = await key.bounding_box()
        point, now = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}, time.time()
        for after, kind in ((0, "Start"), (0.03, "End"), (0.12, "Start"), (0.15, "End")):
            points = [point] if kind == "Start" else []
            await finger.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points, "timestamp": now + after}
            )
            await tablet.page.evaluate("new Promise(requestAnimationFrame)")

    async with event(server) as director:
        tablet = await Tablet.open(
            browser, server.url, director.tournament, (await director.codes())["1"], has_touch=True
        )
        finger = await tablet.page.context.new_cdp_session(tablet.page)
        pressed = tablet.page.locator("[aria-pressed=true]")
        await tablet.board(1).click()
        await tablet.tap("4", "Spades", "North")
        await double_tap("X")
        await expect(pressed).to_have_count(4)
        before = await pressed.all_text_contents()
        await tablet.tap("Add the lead (optional)")
        await tablet.page.get_by_role("group", name="Lead").get_by_role("button", name="Hearts").click()
        for card in ("A", "9", "4"):
            await double_tap(card)
            await expect(pressed).to_have_text(before)
            await tablet.page.get_by_role("button", name="Lead").click()
        await tablet.page.get_by_role("button", name="K", exact=True).dblclick(delay=40)
        await expect(pressed).to_have_text(before)


async def test_names_survive_an_unknown_number_and_a_number_is_looked_up_after_an_outage(server, browser):
    named = (Entrant(id="1", players=(Player(name="Ann Ace", member="7"), Player(name="Bo Void"))), *PAIRS[1:])
    async with event(server, entrants=named) as director, Wifi(server.url, browser) as wifi:
        browser.tolerate("404")
        await director.do(
            commands.SetMembers(members=(Member(member="7", name="Ann Ace"), Member(member="9", name="Cy Dal")))
        )
        tablet = await tablet_at(browser, director, wifi.url)
        north, south = (tablet.page.get_by_role("group", name=seat) for seat in ("North", "South"))
        await tablet.tap("Names: Pair 1")
        await north.get_by_label("Member no.").fill("9")
        await expect(north.get_by_label("Name")).to_have_value("Cy Dal")
        await tablet.page.keyboard.type("99")
        await tablet.sees("This number is not on the member list")
        await north.get_by_label("Name").press("Enter")
        await expect(south.get_by_label("Name")).to_be_focused()
        await tablet.page.keyboard.press("Enter")
        page = await director.page("table/1", lambda page: page["entrants"]["1"]["players"][0]["member"] == "999")
        assert [player["name"] for player in page["entrants"]["1"]["players"]] == ["Ann Ace", "Bo Void"]

        wifi.cut()
        await tablet.tap("Names: Pair 4")
        for seat, number in (("East", "9"), ("West", "999")):
            await tablet.page.get_by_role("group", name=seat).get_by_label("Member no.").fill(number)
        await tablet.tap("Save")
        await tablet.sees("Member 9 – Member 999")
        wifi.mend()
        await tablet.sees("Cy Dal – Member 999", "Member 999 is also entered in: Pair 1")


async def test_a_late_play_gets_a_receipt_under_its_own_round(server, browser):
    async with event(server) as director:
        tablet = await tablet_at(browser, director)
        await tablet.enter(1)
        await tablet.put_off(2)
        await tablet.tap("Finish the round")
        await tablet.sees("Round 2 of 3")
        await tablet.board(2).click()
        await expect(tablet.page.get_by_role("banner")).to_contain_text("Round 1")
        await expect(tablet.page.get_by_role("button", name="Remove")).to_have_count(0)
        await tablet.key_in("4H", "S", 10)
        await tablet.tap("East confirms")
        await tablet.sees("N–S +620", "Entered for round 1")
        await expect(tablet.page.locator(".board-heading .badge.good")).to_be_visible()


async def test_a_call_is_not_said_to_have_arrived_before_it_has(server, browser, monkeypatch):
    async with event(server) as director:
        tablet = await tablet_at(browser, director)
        await director.page("table/1", lambda page: page["holder"])
        delayed, post = [], Channel.post
        monkeypatch.setattr(Channel, "post", lambda *posted: delayed.append(posted))
        await tablet.tap("Call the director")
        await tablet.sees("Calling the director")
        while not delayed:
            await tablet.page.wait_for_timeout(20)
        post(*delayed[0])
        await tablet.sees("The director has been called")


async def test_a_tablet_forgets_evenings_that_it_was_put_away_from(server, browser):
    async def kept():
        names = await tablet.page.evaluate("Object.keys(localStorage)")
        return {name.split(":")[2] for name in names if name.startswith("topboard:outbox:")}

    async with event(server) as final, event(server) as unfinished, event(server) as tonight:
        tablet = await tablet_at(browser, final)
        device = tablet.page.context
        for each in (unfinished, tonight):
            await tablet.enter(1)
            await expect(tablet.page.locator(".board .badge.good")).to_be_visible()
            await tablet.page.close()
            if each is tonight:
                await final.do(commands.MakeFinal(force=True))
                await final.page("event", lambda page: page["final"])
            card = f"{server.url}/table#t={each.tournament}&key={(await each.codes())['1']}"
            tablet = Tablet(await browser.new_tab(device, card))
        for left in ({unfinished.tournament, tonight.tournament}, {tonight.tournament}):
            while await kept() != left:
                await tablet.page.wait_for_timeout(50)
            await tablet.page.clock.set_system_time(time.time() + 15 * 86_400)
            await tablet.page.reload()


async def scanned(browser, tablet, who):
    """The phone of one who scans the private link's QR code at this table."""
    await tablet.page.evaluate(NOTE_QR_TEXT)
    await tablet.tap("Your own boards on your phone", who)
    await tablet.page.wait_for_function("() => document.querySelector('img.link-code')?.naturalWidth > 0")
    address = await tablet.page.evaluate("window.posted")
    await tablet.tap("Continue")
    return Tablet(await browser.open(address, 390, 844))


async def test_a_pair_follows_its_own_boards_and_its_next_seat(server, browser):
    async with event(server) as director:
        tablet = await tablet_at(browser, director)
        phone = await scanned(browser, tablet, "Pair 4")
        assert "own" not in phone.page.url
        await tablet.enter(1, "4H", "S", 10)
        await phone.sees("These are your own boards", "−420")
        public = Tablet(await browser.open(f"{server.url}/player#t={director.tournament}", 390, 844))
        await public.page.get_by_role("button", name="Pair 4").click()
        await public.sees("Table 1, East–West")
        await tablet.enter(2)
        await expect(public.page.get_by_label("Where to sit")).not_to_contain_text("Round 1", timeout=20_000)
        await public.page.get_by_role("link", name="Scorecard").click()
        await public.sees("Not open yet", "stays closed until every table has played it", "at your table")


async def test_teams_compare_at_the_table_and_on_their_phones(server, browser):
    """420 against 170 is 6 IMPs, and the WBF's formula gives 13.28 for that in four boards."""
    sittings = match("1", "2", range(1, 5)) + match("3", "4", range(1, 5), table=3)
    async with event(server, tuple(sittings), PAIRS[:4], "teams") as director:
        first, second = [await tablet_at(browser, director, table=name) for name in "12"]
        phone = await scanned(browser, second, "Team 2")
        for tablet, contract in ((first, "4S"), (second, "2S")):
            await expect(first.page.get_by_label("Comparison")).to_have_count(0)
            await tablet.enter(1, contract, "N", 10)
            for board in (2, 3, 4):
                await tablet.enter(board)
        for each in (first, second):
            await each.sees("+420", "+170", "Total60", "Victory points13.286.72")
        await phone.sees("Team 2 – Team 1", "Total06", "Victory points6.7213.28")
        for page in (first.page, phone.page):
            sheet = await page.locator("table.comparison").bounding_box()
            assert sheet["x"] + sheet["width"] <= page.viewport_size["width"]
