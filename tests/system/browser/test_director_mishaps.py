"""Evenings on which things go wrong, directed from a laptop and from a phone."""

import re

import pytest
from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.directing import Desk
from tests.support.setting_up import fill, set_up, tournament_of
from tests.support.tablet import Wifi
from topboard.store.replica import Replica
from topboard_clients.api import call

NAMES = [f"Ann {suit} - Bo {suit}" for suit in "Ace King Queen Jack Ten Nine Eight Seven Six".split()]
each_device = pytest.mark.parametrize("size", [(1280, 800), (390, 844)], ids=["laptop", "phone"])


async def evening(server, browser, size, **how):
    page = await set_up(browser, server.url, KEY, **how)
    await page.set_viewport_size({"width": size[0], "height": size[1]})
    return Desk(page), Replica(server.store, tournament_of(page))


async def fits(desk):
    """Six tabs, all in sight, and nothing to scroll sideways."""
    tabs = desk.page.get_by_role("navigation").first
    await expect(tabs.get_by_role("link")).to_have_count(6)
    for each in (tabs, desk.page.locator("html")):
        assert await each.evaluate("each => each.scrollWidth <= each.clientWidth")


async def type_round(desk, number, boards):
    await desk.tab("Results")
    await desk.sees(f"Round {number}, table 1, board")
    await desk.type(*(["4S N =", "3NT S -1", "2H E +1"] * boards)[:boards])


@each_device
async def test_a_howell_evening(server, browser, size):
    desk, replica = await evening(server, browser, size, names=NAMES[:8], movement="Howell", boards=3)
    page = desk.page
    await desk.sees("Round 1 is seated")
    await fits(desk)
    await desk.tab("Results")
    await desk.sees("Round 1, table 1, board 1")
    if size[0] > 1000:
        await expect(desk.box).to_be_focused()
    await desk.type("+9990")
    await desk.sees("+9990 is too much: no board can score more than 7600", "Round 1, table 1, board 1")
    await desk.box.fill("")
    await desk.type("+10")
    await desk.sees("No contract gives +10 on board 1", within=desk.dialog)
    await desk.finish("Cancel")
    await desk.box.fill("")
    await desk.click("Board 2")
    await desk.type("+620")
    await desk.click("Board 1")
    await desk.type("4S N =")
    await desk.sees("Saved. Round 1, table 1, board 1: 4♠ N = (+420)", "Round 1, table 1, board 3")
    await desk.click("Board 2")
    await desk.type("-100")
    await desk.sees("has a result", "+620", within=desk.dialog)
    await desk.finish("Replace it")
    await desk.sees("Round 1, table 1, board 3")
    await desk.type(*["3NT N ="] * 10)
    await desk.sees("Round 2, table 1")

    await desk.tab("Players")
    await desk.click("Late entry")
    await desk.fill({"Player 1": "Cy Late", "Player 2": "Di Late", "For rounds missed they get": "Average"})
    await desk.dialog.get_by_text("Another arrives with them").click()
    await desk.dialog.get_by_label("Player 1").last.fill("Ed Later")
    await desk.sees("Late entry", within=desk.dialog)
    await desk.click("Continue", desk.dialog)
    await desk.sees("Choose the new movement", "7 rounds of 3", within=desk.dialog)
    await desk.click("Continue", desk.dialog)
    await desk.approve("Cy Late", "Ed Later", "Joins after round 1")
    state = await replica.catch_up()
    assert (len(state.entered()), len(state.entrants), len(state.seating.rounds[2].sittings)) == (12, 10, 5)

    await page.get_by_label("Type or paste names").fill("1 Fi New - Gus New")
    await desk.click("Preview the names")
    await desk.click("Put them on the list")
    await desk.sees("Put new names in place of these?", "Ann Ace", within=desk.dialog)
    await desk.finish("Cancel")
    await page.get_by_label("Type or paste names").fill("Fi New - Gus New")
    await desk.click("Preview the names")
    await desk.click("Put them on the list")
    await desk.sees("Seats are needed for: 11", within=desk.dialog)
    await desk.finish("Cancel")

    await type_round(desk, 2, 15)
    await desk.sees("Round 3, table 1")
    await page.get_by_label("Round", exact=True).select_option("2")
    await desk.sees("Round 2, table 1")
    await page.reload()
    await desk.sees("Round 2, table 1")
    had = (await replica.catch_up()).seating.rounds[1].sittings[0].boards
    await desk.click("Who really played")
    await desk.fill({"Boards": f"{had[0]}-{had[-1]}"})
    await desk.click("Continue", desk.dialog)
    await desk.sees("board 1: needs an award", within=desk.dialog)
    await desk.dialog.get_by_label("Also record").first.check()
    await desk.approve()
    await desk.tab("Room")
    await desk.sees("Round 2, table 1, board 2: needs an award", "Suggested", within=desk.attention)
    await expect(desk.attention).not_to_contain_text("Round 2, table 1, board 1:")
    await desk.click("Set the clock")
    await desk.dialog.get_by_role("textbox").first.fill("1500")
    await desk.click("Save", desk.dialog)
    await desk.sees("at most 1440 minutes", within=desk.dialog)
    await desk.finish("Cancel")

    await desk.tab("Seating")
    await desk.click("Drop or add rounds")
    await desk.fill({"Last round": 6})
    await desk.click("Continue", desk.dialog)
    await desk.approve("The round is dropped")
    await desk.sees("of 6")
    await desk.tab("Results", "History")
    await desk.sees("Round 7Dropped", "Cy Late")
    await fits(desk)
    await desk.click("Undo", desk.item("Round 7Dropped"))
    await desk.approve()
    await desk.sees("of 7")


@each_device
async def test_a_monrad_evening(server, browser, size):
    desk, replica = await evening(server, browser, size, names=NAMES, movement="Monrad", rounds=6, boards=1)
    page = desk.page
    for number in (1, 2, 3):
        await type_round(desk, number, 4)
    await desk.sees("Round 4 can begin")
    await desk.tab("Players")
    await desk.change("Ann Ace", "Withdraw", {}, "Withdrawn from round 4")
    await desk.sees("Withdrawn from round 4")
    state = await replica.catch_up()
    assert [sum(s.sit_out for s in state.seating.rounds[number].sittings) for number in (4, 5)] == [0, 0]
    await desk.change("Ann King", "Fine or bonus", {"Points": 2, "Reason": "Slow play"})

    await desk.tab("Settings")
    await fill(page, {"Scored by": "Butler IMPs"})
    await desk.sees("Not saved yet")
    await page.get_by_role("link", name="Room").click()
    await desk.sees("Save the settings that you have changed?", within=desk.dialog)
    await desk.finish("Stay here")
    await page.get_by_role("link", name="Who sees what").click()
    await desk.click("Save", desk.dialog)
    await desk.sees("Slow play", within=desk.dialog)
    await desk.finish("Keep the numbers")
    await page.get_by_role("radio", name="Round by round").click()
    await expect(page.get_by_role("radio", name="Round by round")).to_be_checked()
    await desk.sees("Secret until the end")
    state = await replica.catch_up()
    assert (state.rules.method, state.reveal.public.when) == ("butler", "completed_rounds")

    await desk.tab("Seating")
    await page.get_by_label("Let me review each draw").check()
    await page.get_by_label("Round", exact=True).select_option("2")
    await type_round(desk, 4, 4)
    await desk.sees("Round 6 is drawn")
    await desk.tab("Seating")
    await desk.sees("Round 6 is a draft")
    await fits(desk)
    await desk.click("Publish round 6")
    await desk.sees("Round 5 can begin")
    await desk.tab("Results", "History")
    await desk.sees("Slow play", "Matchpoints → Butler", "Withdrawn from round 4", "Completed rounds only")
    await desk.click("Undo", desk.item("Matchpoints → Butler"))
    await desk.approve("Butler IMPs → Matchpoints")
    for number in (5, 6):
        await type_round(desk, number, 4)
    await desk.click("Finish the event")
    await desk.finish("Make final")
    await page.get_by_role("link", name="Print or export").click()
    await desk.sees("Scorecards")


async def test_a_whole_evening_is_typed_while_the_server_is_away(server, browser):
    page = await set_up(browser, server.url, KEY, count=8, movement="Howell", boards=1)
    async with Wifi(server.url, browser) as wifi:
        desk = await Desk.open(browser, wifi.url, tournament_of(page), KEY)
        async with desk.page.expect_response(lambda reply: reply.url.endswith("/sheets")):
            await desk.page.reload()
        await desk.sees("Table 4")
        wifi.cut()
        await desk.tab("Results")
        await desk.sees("Round 1, table 1")
        await desk.type(*(f"{1 + n % 7}NT N {n % 14}" for n in range(28)))
        await desk.sees("No board is missing", "28")
        wifi.mend()
        await Desk(page).sees("Every round is played")
    results = sorted((await Replica(server.store, tournament_of(page)).catch_up()).entered(), key=lambda r: r.slot)
    assert [result.outcome.tricks for result in results] == [n % 14 for n in range(28)]


async def test_a_knockout_with_extra_boards_and_a_late_correction(server, browser):
    desk, replica = await evening(server, browser, (1280, 800), form="teams", count=4, movement="Knockout", boards=4)

    async def total(at, home, away):
        await desk.page.get_by_role("button", name="Enter the total").nth(at).click()
        for box, imps in zip((0, 1), (home, away), strict=True):
            await desk.dialog.get_by_role("textbox").nth(box).fill(str(imps))
        await desk.finish()

    await desk.tab("Results", "Matches")
    await desk.page.get_by_role("button", name="Line-ups").first.click()
    await desk.sees("This team has no names yet", within=desk.dialog)
    await desk.finish("Cancel")
    await total(0, 20, 10)
    await total(1, 20, 10)
    await expect(desk.page.get_by_role("button", name="Enter the total")).to_have_count(1)
    await total(0, 9, 9)
    await desk.sees("are level", within=desk.page.get_by_role("region", name="Next step"))
    await desk.tab("Ranking")
    await desk.click("Make final")
    await desk.sees("are level. They will share the place", within=desk.dialog)
    await desk.finish("Cancel")
    await desk.tab("Results", "Matches")
    await desk.click("Add extra boards")
    await desk.finish()
    await total(0, 5, 0)
    assert [(m.home_imps, m.away_imps) for m in (await replica.catch_up()).scorer.matches()][-1] == (14, 9)

    await desk.page.get_by_label("Round", exact=True).select_option("1")
    await expect(desk.page.get_by_role("button", name="Enter the total")).to_have_count(2)
    await total(0, 10, 20)
    await desk.tab("Ranking")
    await desk.sees("Bracket", "Semi-final", "Winner")
    await expect(desk.page.get_by_role("main")).not_to_contain_text("3.00")
    await desk.tab("Room")
    await desk.click("Let it stand as played", desk.item("has not won its match"))
    await desk.sees("Every round is played")


async def test_a_fouled_board_is_in_the_history_and_a_refusal_is_norwegian_and_covers_no_button(server, browser):
    desk, _ = await evening(server, browser, (390, 844), count=8, movement="Howell", boards=1)
    page = desk.page
    await type_round(desk, 1, 1)
    await page.get_by_label("Table", exact=True).select_option("1")
    await desk.click("Ruling")
    await page.locator("dialog [name=result]").fill("4S N +9")
    await desk.click("Save", desk.dialog)
    await desk.sees("That would be 19 tricks", within=desk.dialog)
    error, save = [await each.bounding_box() for each in (page.get_by_role("alert"), desk.dialog.locator(".primary"))]
    assert error["y"] + error["height"] < save["y"]
    await page.locator("dialog [name=result]").fill("4S N =")
    await page.locator("dialog [name=group]").fill("B")
    await desk.finish()
    await desk.tab("Results", "History")
    await desk.sees("(+420) → 8 v 6: 4♠ N = (+420) · Group B")

    await desk.tab("Seating")
    await page.get_by_label("Language").select_option("nb")
    await desk.click("Stryk eller legg til runder")
    await page.locator("dialog [name=round]").fill("9")
    await desk.dialog.locator(".primary").click()
    await expect(page.get_by_role("alert").locator("span")).to_have_text(
        "Skifteplanen har 7 runder. Bytt den for å spille flere."
    )


async def test_a_round_robin_gets_another_scale_and_a_total_and_the_club_shows_only_its_winner(server, browser):
    desk, replica = await evening(server, browser, (1280, 800), form="teams", count=4, movement="Round robin", boards=4)
    await desk.tab("Settings")
    for scale, refusals in (("WBF 25-point scale", 1), ("WBF 20–0, whole points", 0)):  # the first needs 8 boards
        await fill(desk.page, {"Victory point scale": scale})
        await desk.page.locator("form", has_text="Victory point scale").get_by_role("button", name="Save").click()
        await expect(desk.page.locator(".toast.bad")).to_have_count(refusals)
    await desk.tab("Results", "Matches")
    await desk.page.get_by_role("button", name="Enter the total").first.click()
    for box, imps in enumerate(("23", "11")):
        await desk.dialog.get_by_role("textbox").nth(box).fill(imps)
    await desk.finish()
    await expect(desk.page.locator(".match").first).to_contain_text(re.compile("23.*11"))
    final = {"id": "final", "type": "make_final", "force": True}
    await call(server.url, KEY, f"tournaments/{replica.tournament}/commands", final, patience_s=10)
    events = await browser.open(f"{server.url}/#tab=events")
    await expect(events.locator(".winner > b")).to_have_text("", timeout=30_000)


async def test_old_links_open_what_they_did(server, browser):
    page = await set_up(browser, server.url, KEY, form="teams", count=4, movement="Round robin")
    tabs = {"room": "Room", "results": "Results", "matches": "Results", "history": "Results", "ranking": "Ranking"}
    tabs |= {"field": "Players", "entrants": "Players", "files": "Ranking", "settings": "Settings"}
    tabs |= dict.fromkeys(("draw", "movement", "prepare", "print"), "Seating")
    for name, tab in tabs.items():
        await page.goto(f"{page.url.partition('#')[0]}#t={tournament_of(page)}&tab={name}")
        await expect(page.locator(".tabs [aria-current]")).to_have_text(tab)
