"""The director's page during play. Scores are those of Law 77, worked out apart from the code."""

import re
from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.directing import Desk
from tests.support.live import monrad
from tests.support.tablet import Wifi
from tests.system.browser.test_table import PAIRS, event, tablet_at
from topboard.model.result import Artificial, Assigned, Outcome, Weighted
from topboard.model.sitting import Slot
from topboard.movements.plan import Movement
from topboard.store.replica import Replica
from topboard.tournament.drawing.movement import SetMovement
from topboard.tournament.event.settings import CreateTournament
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.results.entry import SubmitResult
from topboard_clients import Director

expect.set_options(timeout=20_000)

POST = """async ([tournament, key, command]) =>
    new (await import("/lib/api.js")).ApiClient(key, tournament).ask("POST commands", {}, command)"""


@asynccontextmanager
async def desk_of(browser, opening, **size):
    async with opening as director:
        desk = await Desk.open(browser, director.url, director.tournament, KEY, **size)
        yield director, desk
        await desk.page.close()


async def state_of(server, director):
    return await Replica(server.store, director.tournament).catch_up()


async def saved(desk):
    await desk.page.evaluate("new Promise(requestAnimationFrame)")  # so that what was just sent has been drawn
    await expect(desk.page.get_by_text("unsent")).to_have_count(0)
    await expect(desk.page.get_by_text("Not confirmed yet")).to_have_count(0)


async def test_the_key_is_asked_for_once_and_kept_out_of_the_address(server, browser):
    browser.tolerate("401")
    async with event(server) as director:
        desk = Desk(await browser.open(f"{server.url}/director#t={director.tournament}", 390, 844))
        for key, answer in (("a guess", "That is not the director's key"), (KEY, "Nothing is waiting for you")):
            await desk.page.get_by_label("Director's key").fill(key)
            await desk.click("Open")
            await desk.sees(answer)
        await desk.page.reload()
        await desk.sees("Club night", "Provisional", "Nothing is waiting for you")
        assert KEY not in desk.page.url


async def test_typed_results_are_read_as_directors_write_them(server, browser):
    page = await browser.open(server.url)
    read = """async ([language, texts]) => {
        (await import("/lib/language.js")).setLanguage(language);
        const { readOutcome, NotationError } = await import("/director/notation.js");
        const words = (value) => value?.grade ? value.percent ?? value.grade : value;
        return texts.map((text) => {
            try { return Object.values(readOutcome(text)).map(words).join(" ").trim(); }
            catch (error) { if (error instanceof NotationError) return null; throw error; }
        });
    }"""
    english = {
        "4SX N -1": "4SX N 9",
        "4sxn-1": "4SX N 9",
        "3NN=": "3NT N 9",
        "3ns+2": "3NT S 11",
        "7NTXX w 0": "7NTXX W 0",
        "2♥ E 8 kd": "2H E 8 DK",
        "1c s +6 h10": "1C S 13 HT",
        "pass": "PASS",
        "-50": "-50",
        "np": "not_played",
        "A+ A-": "average_plus average_minus",
        "60/50": "average_plus average",
        "55/45": "55 45",
        "?": "pending",
        **dict.fromkeys(("4S N", "4S N +4", "1C N -8", "8S N =", "4S N 14", "420", "+425", "4 10", "4S N = S1", "3N=")),
    }
    norwegian = {
        "3K Ø +1 RD": "3C E 10 DQ",
        "2r v = kkn": "2D W 8 CJ",
        "4S S 10 KE": "4S S 10 CA",
        "1NT N = DK": "1NT N 7 DK",
    }
    for language, cases in (("en", english), ("nb", norwegian)):
        assert dict(zip(cases, await page.evaluate(read, [language, list(cases)]), strict=True)) == cases


async def test_results_by_keyboard_through_an_outage_and_beside_another_director(server, browser):
    async with desk_of(browser, event(server)) as (director, other), Wifi(server.url, browser) as wifi:
        desk = await Desk.open(browser, wifi.url, director.tournament, KEY)
        await desk.tab("Results")
        await desk.sees("Round 1, table 1, board 1")
        await desk.type("4S N +4")
        await desk.sees("That would be 14 tricks")
        await desk.tab("Room")
        await desk.tab("Results")
        await expect(desk.box).to_have_value("4S N +4")
        await desk.box.press("Escape")
        await desk.type("4SX N -1", "3nt w 10 h4")
        await desk.sees("Round 1, table 2, board 3")
        await saved(desk)

        wifi.cut()
        await desk.type("pass")
        await desk.page.keyboard.press("ArrowUp")
        await desk.type("+110")
        await desk.finish("Replace it")
        await desk.sees("2 unsent", "Round 1, table 2, board 4")
        wifi.mend()
        await desk.sees("Connected")
        await saved(desk)

        await desk.box.press_sequentially("2H E")
        await other.page.get_by_role("button", name="Table 2, round 1: 1 of 2 boards").click()
        await other.sees("Round 1, table 2, board 4")
        await other.type("6C S =")
        await desk.sees("+1370", within=desk.row("Board 4"))
        await expect(desk.box).to_have_value("2H E")
        await expect(desk.box).to_be_focused()
        await desk.type(" =")
        await desk.sees("Someone else changed that result first")
        scores = {result.board: result.outcome.score for result in (await state_of(server, director)).entered()}
        assert scores == {1: -100, 2: -430, 3: 110, 4: 1370}

        await other.tab("Room")
        await other.click("Accept it", other.item("Sent: 2♥ E ="))
        await other.approve("+1370", "\N{MINUS SIGN}110")
        await other.sees("Nothing is waiting for you")
        await other.tab("Results", "History")
        await other.click("Undo", other.item("board 4").first)
        await other.approve("+1370")
        await saved(other)
        assert (await state_of(server, director)).results[Slot(1, "2", 4)].outcome.score == 1370

        await desk.page.get_by_label("Order").select_option("By board")
        await desk.sees("Round 1, table 3, board 5")
        await desk.type("1NT N =", "1NT N +1", "1NT N +2")
        await desk.sees("Round 1, table 3, board 6")
        await saved(desk)
        fives = {r.round: r.outcome.score for r in (await state_of(server, director)).entered() if r.board == 5}
        assert fives == {1: 90, 2: 120, 3: 150}
        await desk.page.close()


async def test_a_ruling_keeps_the_tables_result_although_the_sheet_is_slow_to_come(server, browser):
    async with desk_of(browser, event(server)) as (director, desk):
        await desk.page.route(re.compile(r"/sheet\?(?!.*board=)"), lambda route: None)  # never answered
        await (await tablet_at(browser, director)).enter(2, "4H", "N", 10)
        await desk.page.get_by_role("button", name="Table 1, round 1: 1 of 2").click()
        await desk.sees("Entered", within=desk.row("Board 2"))
        await desk.click("Ruling", desk.row("Board 2"))
        await desk.fill({"North–South get": "Average plus", "East–West get": "Average minus"})
        await desk.finish()
        (result,) = (await state_of(server, director)).entered()
        assert (result.outcome.score, result.outcome.ns_award) == (620, Artificial(grade="average_plus"))


async def test_rulings_and_mishaps_on_a_phone(server, browser):
    async with desk_of(browser, event(server), width=390, height=844) as (director, desk):
        tablet = await tablet_at(browser, director)
        await tablet.put_off(1, "Skip")
        await tablet.enter(2, "4H", "N", 10)
        await tablet.tap("Call the director")
        await desk.sees("Calling", within=desk.row("Table 1"))
        await desk.click("On my way", desk.item("Table 1 called"))
        await desk.click("Give a ruling", desk.item("board 1: skipped"))
        await desk.fill({"North–South get": "Average plus", "East–West get": "A percentage", "Percentage": "45"})
        await desk.finish()
        await desk.sees("Nothing is waiting for you")
        await tablet.page.close()
        await desk.sees("Offline", within=desk.row("Table 1"))

        await desk.page.get_by_role("button", name="Table 1, round 1: 2 of 2").click()
        await desk.click("Ruling", desk.row("Board 2"))
        await desk.fill({"North–South get": "An assigned or weighted score", "Result 1": "4H N =", "Weight 1, %": 60})
        await desk.click("Weigh in another result")
        await desk.fill({"Result 2": "4H N -1", "Weight 2, %": 30, "The board was marked": "Nobody vulnerable"})
        await desk.click("Save")
        await desk.sees("add up to 90%", within=desk.dialog)
        await desk.fill({"Weight 2, %": 40, "Fouled board: group": "B"})
        await desk.finish()
        await desk.sees("Group B")
        first, second = (result.outcome for result in (await state_of(server, director)).entered())
        assert (first.ns_award, first.ew_award.percent) == (Artificial(grade="average_plus"), 45)
        shares = Weighted(score=420, percent=60, note="4H N ="), Weighted(score=-50, percent=40, note="4H N -1")
        assert (second.score, second.ns_award, second.ew_award) == (420, *[Assigned(scores=shares)] * 2)

        await desk.page.get_by_label("Table", exact=True).select_option("2")
        await desk.sees("Round 1, table 2, board 3")
        await desk.type("4S S =")
        await saved(desk)
        await desk.click("Ruling", desk.row("Board 3"))
        await desk.click("Move to another board")
        await desk.fill({"It was played on board": 4})
        await desk.click("Continue")
        await desk.approve("+420", "+620")
        await desk.click("Swap the sides for the round")
        await desk.approve("5 v 2")
        await desk.sees("5", within=desk.row("Board 4").locator(".ns"))
        await desk.click("Who really played")
        await desk.fill({"East–West": "3"})
        await desk.click("Continue")
        await desk.approve("5 v 3", "needs an award")
        (moved,) = (result for result in (await state_of(server, director)).entered() if result.table == "2")
        assert (moved.board, moved.ns, moved.ew, moved.outcome.score) == (4, ("5",), ("3",), 620)
        assert await desk.page.evaluate("document.documentElement.scrollWidth") == 390


async def test_a_draft_is_edited_and_published_and_the_field_changes(server, browser):
    async with desk_of(browser, monrad(server.url, KEY, entrants=10, rounds=5)) as (director, desk):
        await desk.tab("Seating")
        await desk.page.get_by_label("Let me review each draw").check()
        await desk.click("Draw round 3 now")
        await desk.approve()
        await desk.sees("Round 3 is a draft")
        top = (await director.page("director/draft"))["sittings"][0]
        await desk.page.locator("button.seat").nth(0).click()
        await desk.page.locator("button.seat").nth(1).click()
        await expect(desk.page.locator("button.seat b").first).to_have_text(top["ew"][0])
        await desk.click("Publish")
        assert (await director.page("seating/3"))["sittings"][0]["ns"] == top["ew"]
        await desk.click("Draw again")
        await desk.approve()
        await desk.click("Drop or add rounds")
        await desk.fill({"Last round": 4})
        await desk.click("Continue")
        await desk.approve()
        await desk.sees("Round 1 of 4")

        await desk.tab("Players")
        names = {key: each["names"][0] for key, each in (await director.page("names")).items()}
        await desk.change(f"3 {names['3']}", "Withdraw", {"From round": 2}, "Sit-out")
        await desk.click("Late entry")
        await desk.fill({"Player 1": "<b>Åse</b>", "Player 2": "王小明", "From round": 2})
        await desk.click("Continue")
        await desk.approve("11")
        await desk.change("11 <b>Åse</b> – 王小明", "Away for some rounds", {"From round": 4, "Through round": 4})
        await desk.change(f"5 {names['5']}", "Stay at one table", {"Table": 2, "Direction": "East–West"})
        await desk.change(f"7 {names['7']}", "Fine or bonus", {"Points": "1,5", "Reason": "Slow play"})
        await desk.sees("Withdrawn from round 2", "Away in round 4", "Stays at table 2 E–W", "Slow play")
        assert [(a.entrant, a.amount) for a in (await state_of(server, director)).adjustments.values()] == [("7", -1.5)]
        await desk.click("Take back")
        await expect(desk.page.get_by_text("Slow play")).to_have_count(0)
        await desk.change(f"3 {names['3']}", "Bring back", {"From round": 4})
        await desk.sees("Away in rounds 2–3")
        assert not (await state_of(server, director)).adjustments


async def test_the_clock_announcements_a_playing_director_and_final_results(server, browser):
    async with desk_of(browser, event(server)) as (director, desk):
        tablet = await tablet_at(browser, director, table="2")
        await desk.click("Set the clock")
        await desk.fill({"Minutes a round (0 for no clock)": "14,5"})
        await desk.finish()
        await desk.click("+1 min")
        await tablet.sees("15:30")
        await desk.click("Reset")
        await tablet.sees("14:30")
        await desk.page.get_by_label("Show on every screen").fill("Coffee <i>now</i>")
        await desk.click("Announce")
        await tablet.sees("Coffee <i>now</i>")
        await desk.click("Take down")

        await desk.tab("Ranking")
        await desk.page.get_by_label("I am playing as").select_option("1")
        await saved(desk)
        await tablet.enter(3, "6D", "W", 12)
        await desk.tab("Results", "History")
        await desk.sees("Table 2", "2 v 5: Hidden until you have played it")

        await desk.tab("Room")
        await desk.click("Table 2")
        code = desk.dialog.locator(".table-code")
        await expect(code).to_have_text(old := (await director.codes())["2"])
        await desk.click("Cut off and make a new code")
        await desk.click("Cut off and make a new code", desk.dialog)
        await tablet.sees("replaced")
        await expect(code).not_to_have_text(old)
        await desk.finish("Close")

        await desk.tab("Ranking")
        await desk.click("Make final")
        await desk.click("Make final", desk.dialog)
        await desk.sees("awaiting a ruling: 17", within=desk.dialog)
        await desk.finish("Do it anyway")
        await desk.sees("The results are final")
        await desk.page.get_by_label("Find by name or number").fill("5")
        await desk.click("Why?", desk.page.get_by_role("row").filter(has=desk.page.locator(".side", has_text="5")))
        await desk.sees("+1370", "In all, that is", within=desk.dialog)
        await desk.finish("Close")
        await desk.click("Reopen")
        await desk.sees("The results are provisional")


async def test_help_is_offered_until_a_tablet_gets_through_and_the_guide_is_a_click_away(server, browser):
    async with desk_of(browser, event(server)) as (director, desk):
        offer = desk.page.get_by_text("No tablet has got through yet")
        await offer.click()
        await expect(desk.page.get_by_text("Allow an app through Windows Firewall")).to_be_visible()
        await desk.sees("http://club.test:", "the same wifi", within=desk.page.locator("details[open]"))
        await tablet_at(browser, director)
        await expect(offer).to_be_hidden(timeout=30_000)
        async with desk.page.expect_popup() as opened:
            await desk.page.get_by_role("link", name="Guide", exact=True).click()
        await expect((await opened.value).get_by_role("link", name="Your first evening")).to_be_visible()


async def test_a_correction_on_a_finished_sheet_stays_there(server, browser):
    async with desk_of(browser, monrad(server.url, KEY)) as (director, desk):
        for board in (1, 2):
            await director.do(SubmitResult(round=1, table="4", board=board, outcome=Outcome(score=420)))
        await desk.page.get_by_role("button", name="Table 4, round 1: 2 of 2").click()
        await desk.sees("+420", within=desk.row("Board 1"))
        await desk.type("+450")
        await desk.finish("Replace it")
        await expect(desk.box).to_have_value("")
        await desk.sees("+450", within=desk.row("Board 1"))


async def test_a_lost_seating_is_adopted_and_a_suspicious_result_corrected(server, browser):
    async with desk_of(browser, monrad(server.url, KEY)) as (director, desk):
        for table, declarer in zip("1234", "NNSE", strict=True):
            outcome = Outcome(contract="4S", declarer=declarer, tricks=10)
            await director.do(SubmitResult(round=1, table=table, board=1, outcome=outcome))
        await desk.click("Correct it", desk.item("Most tables played it the other way"))
        await desk.sees("Round 1, table 4, board 1")
        await desk.type("4S N =")
        await desk.finish("Replace it")
        await desk.tab("Room")
        await desk.sees("Nothing is waiting for you")

        for board, draw in ((3, "lost"), (4, "also lost")):
            played = {"round": 2, "table": "1", "board": board, "outcome": {"contract": "PASS"}, "draw": draw}
            command = {"id": draw, "type": "submit_result", "ns": ["8"], "ew": ["3"], **played}
            await desk.page.evaluate(POST, [director.tournament, KEY, command])
        await desk.click("Stop waiting", desk.item("board 4: Held back"))
        await desk.click("Dismiss", desk.item("board 4: refused"))
        await expect(desk.item("board 4")).to_have_count(0)
        await desk.click("Adopt the seating")
        await desk.approve("8 v 3: Passed out")
        await desk.sees("which are guessed")
        assert (await state_of(server, director)).results[Slot(2, "1", 3)].ns == ("8",)


async def test_a_late_pair_fills_the_half_table_and_is_renamed(server, browser):
    async with await Director.create(server.url, KEY, CreateTournament(name="Club night")) as director:
        await director.do(SetEntrants(entrants=PAIRS[:5]))
        await director.do(SetMovement(movement=Movement(kind="mitchell")))
        desk = await Desk.open(browser, server.url, director.tournament, KEY)
        await desk.tab("Players")
        await desk.click("Late entry")
        await desk.fill({"Player 1": "Ada Trump"})
        await desk.click("Continue")
        await desk.approve("Sit-out")
        await desk.click("Change", desk.row("6 Ada Trump"))
        await desk.click("Names and details")
        await desk.fill({"Player 2": "Bo Finesse"})
        await desk.finish()
        await desk.sees("6 Ada Trump – Bo Finesse")
        assert not any(sitting.sit_out for sitting in (await state_of(server, director)).seating.sittings())
        await desk.page.close()
