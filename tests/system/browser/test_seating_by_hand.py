"""Seating that the director makes or adds after the first movement is chosen."""

import re

from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.directing import Desk
from tests.support.setting_up import PATIENCE_MS, fill, new_event, press, seat, set_up, tournament_of
from tests.system.browser.test_setting_up import stored


def typed(*tables):
    sides = ("North–South", "East–West")
    return {
        f"Table {n}: {side}": who for n, table in enumerate(tables, 1) for side, who in zip(sides, table, strict=True)
    }


async def seated(server, page, round):
    return [(s["ns"], s["ew"], s["boards"]) for s in (await stored(server, page, f"pages/seating/{round}"))["sittings"]]


async def test_pairs_are_seated_by_hand_round_after_round(server, browser):
    desk = Desk(page := await new_event(browser, server.url, KEY, width=390, height=844))
    await fill(page, {"Number of pairs": 5})
    await page.get_by_role("radio", name="One round at a time, by hand").check()
    await press(page, "Seat round 1")
    await desk.fill({**typed((1, 2), (3, 1)), "Table 1: Boards": "1-2"})
    await desk.sees("Not seated: 4, 5", within=desk.dialog)
    await desk.click("Continue")
    await desk.sees("two places at once", within=desk.dialog)
    await desk.fill(typed((1, 2), (3, 4), (5, "")))
    await desk.click("Continue")
    await desk.approve("3 – 4 (1–2)")

    await desk.tab("Seating")
    await desk.click("Seat round 2 by hand")
    await desk.fill(typed((2, 1), (5, 3), (4, "")))
    await desk.click("Continue")
    await desk.sees("meet in rounds 1 and 2", within=desk.dialog)
    await desk.click("Do it anyway")
    await desk.approve("2 – 1 (3–4)")

    await desk.tab("Players")
    await desk.change("4", "Away for some rounds", {"From round": 2, "For rounds missed they get": "Average"})
    await desk.tab("Seating")
    await desk.click("Seat round 2 by hand")
    await desk.fill({**typed((2, 5), (1, 3)), "Table 2: Boards": "5, 7–8"})
    await desk.click("Continue")
    await desk.approve()
    assert await seated(server, page, 2) == [(["2"], ["5"], [3, 4]), (["1"], ["3"], [5, 7, 8])]
    await desk.tab("Room")
    await page.get_by_role("button", name="Table 1, round 2").click()
    await desk.sees("Round 2, table 1, board 3")
    await desk.type("pass")
    await desk.tab("Ranking")
    await desk.click("Why?", page.get_by_role("row").filter(has=page.locator(".side b", has_text="4")))
    await desk.sees(
        "Board 3: a sit-out, worth 50%", within=desk.dialog
    )  # the absent pair has kept its score for the round


async def test_a_match_by_hand_needs_both_its_tables(server, browser):
    desk = Desk(page := await set_up(browser, server.url, KEY, form="teams", count=4, movement="Swiss", rounds=2))
    await desk.tab("Seating")
    await desk.click("Seat round 1 by hand")
    await desk.fill(typed((1, 4), (4, 1), (2, 3), ("", "")))
    await desk.click("Continue")
    await desk.sees("another table, with 3 North–South and 2 East–West", within=desk.dialog)
    await desk.fill(typed((1, 4), (4, 1), (2, 3), (3, 2)))
    await desk.click("Continue")
    await desk.approve()
    matches = (await stored(server, page, "matches?round=1"))["matches"]
    assert sorted((each["home"], each["away"], each["tables"]) for each in matches) == [
        ("1", "4", ["1", "2"]),
        ("2", "3", ["3", "4"]),
    ]


async def test_a_monrad_follows_a_mitchell(server, browser):
    desk = Desk(page := await set_up(browser, server.url, KEY, count=10, movement="Mitchell", rounds=2, boards=1))
    await desk.tab("Seating")
    await page.get_by_text("Set up the drawn rounds").click()
    await fill(page, {"Further rounds": 1, "Boards a round": 1, "A Monrad round is drawn on": "All rounds played"})
    await desk.click("Preview the drawn rounds")
    await desk.approve()
    await desk.sees("Round 1 of 3")
    await desk.tab("Results")
    for round in (1, 2):
        for table in range(1, 6):
            await desk.sees(f"Round {round}, table {table},")
            await desk.type(f"+{100 * table}")
    await desk.sees("Round 3 of 3")
    rounds = [await seated(server, page, round) for round in (1, 2, 3)]
    assert len({frozenset(ns + ew) for sittings in rounds for ns, ew, _ in sittings}) == 15
    played = {board for sittings in rounds[:2] for *_, boards in sittings for board in boards}
    assert [boards for *_, boards in rounds[2]] == [[max(played) + 1]] * 5

    await desk.tab("Ranking")
    await desk.page.get_by_label("Standing").select_option(label="After round 1")
    standings = (await stored(server, page, "standings?round=1"))["standings"]
    await expect(page.locator(".places .side b")).to_have_text([place["id"] for place in standings])


async def test_last_weeks_monrad_options_come_along(server, browser):
    options = {"Each draw": "Waits for my review", "Opening draw": "By number", "Danish rounds": 1, "Keep apart": "1 2"}
    page = await set_up(browser, server.url, KEY, count=16, movement="Monrad", rounds=6, boards=4, options=options)
    before = (await stored(server, page, "stages"))["plan"]
    first = tournament_of(page)
    await Desk(page).sees("Round 1 is drawn, and waits")
    await expect(page.get_by_text("Print the table cards")).to_be_hidden()  # a draft has no tables yet
    await Desk(page).tab("Results")
    await Desk(page).sees("once a round is published")
    await press(page, "All events")
    await page.get_by_label("Start from").select_option(first)
    await press(page, "Create the event")
    await fill(page, {"Number of pairs": 16})
    suggested = page.get_by_role("radio", name=re.compile("^Monrad.* 6 rounds of 4"))
    await expect(suggested).to_be_checked(timeout=PATIENCE_MS)
    await seat(page)
    after = (await stored(server, page, "stages"))["plan"]
    assert after == {**before, "seed": after["seed"], "keep_apart": []}  # next week, other pairs have those numbers


async def test_a_lost_sit_out_drops_no_round_and_a_withdrawal_is_undone(server, browser):
    desk = Desk(page := await set_up(browser, server.url, KEY, count=7, movement="Howell", boards=2))
    await desk.sees("Howell · 7 rounds of 2 · 14 boards")
    before = [await seated(server, page, round) for round in range(1, 8)]
    await desk.tab("Players")
    await desk.click("Change", page.get_by_role("row").last)
    await press(page, "Withdraw", "Continue")
    await desk.sees("Sit-out", within=desk.dialog)
    await expect(desk.dialog).not_to_contain_text("dropped")
    await desk.approve()
    await desk.tab("Results", "History")
    await desk.click("Undo", desk.item("Sit-out").first)
    await desk.approve()
    assert [await seated(server, page, round) for round in range(1, 8)] == before


async def test_a_new_movement_says_what_it_must_set_aside(server, browser):
    desk = Desk(page := await set_up(browser, server.url, KEY, count=6, movement="Mitchell", boards=2))
    await desk.tab("Results")
    await desk.sees("Round 1, table 1, board 1")
    await desk.type("pass", "3NT N =")
    await desk.tab("Seating")
    await press(page, "Choose a movement")
    await page.get_by_role("radio", name="Another movement").check()
    await fill(page, {"Session": "Change session 1", "Kind of movement": "Mitchell"})
    await page.get_by_role("spinbutton", name="Boards a round").fill("1")
    await page.get_by_label("Starting places").select_option(index=2)  # not kept
    await press(page, "Preview the seating")
    await desk.sees("Results that do not fit this movement: 1.", within=desk.dialog)
    await desk.dialog.locator("button.primary").click()
    await desk.approve("Redeal those boards")
    await desk.sees("table 1, board 2", "3NT N =", within=page.get_by_role("region", name="Results set aside"))
