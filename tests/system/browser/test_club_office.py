"""The director's page with no event open: the club's events, people, staff and cards."""

import re

from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.club import club_api, evening
from tests.support.directing import Desk
from tests.support.setting_up import PATIENCE_MS, fill, go_to, press, sees, tournament_of

OTHERS = [("Al Ash", "Bo Birch"), ("Cy Cedar", "Di Dale"), ("Ed Elm", "Flo Fir")]


async def office(browser, server, key=KEY):
    return Desk(await browser.open(f"{server.url}/director#key={key}"))


async def has_links(page, *names):
    await expect(page.get_by_role("navigation").get_by_role("link")).to_have_text(list(names), timeout=PATIENCE_MS)


async def test_a_second_club_gets_an_owner_an_unlisted_event_and_cards(server, browser):
    desk = await office(browser, server)
    page = desk.page
    await desk.tab("Club")
    await page.get_by_text("Clubs on this server").click()
    await fill(page, {"Name of the new club": "Åsen <b>BK"})
    await press(page, "Make the club", "Invite its owner")
    await desk.fill({"Name": "Olga Owner"})
    await desk.click("Make the invitation", desk.dialog)
    invitation = await page.get_by_label("Invitation link").input_value()
    await page.goto(invitation)
    await sees(page, "Olga Owner · Owner", "Åsen <b>BK")
    assert "key=" not in page.url

    await fill(page, {"Name of the event": "Trial"})
    await page.get_by_text("More settings").click()
    await fill(page, {"Unlisted": True})
    await press(page, "Create the event")
    await desk.tab("Settings", "Name and form")
    event = tournament_of(page)
    await expect(page.get_by_label("Club", exact=True)).to_have_value("Åsen <b>BK")
    await expect(page.get_by_label("The players' link")).to_have_value(re.compile(rf"/player\?t={event}$"))
    async with club_api(server.url, club="asen-b-bk") as public:
        assert (await public.get("events"))["events"] == []
        browser.tolerate("404 (Not Found)")  # the page may ask about the event just as it goes
        await press(page, "Delete the event")
        await sees(page, "Trial has been deleted", "Can be brought back until")
        await press(page, "Go to the events")
        await sees(page, "There are no events yet", "Åsen <b>BK")
        await fill(page, {"Show": "Deleted"})
        await press(page, "Bring back")
        await fill(page, {"Show": "Current"})
        await desk.sees("Not started", "Unlisted", within=desk.item("Trial"))
        await press(page, "Unlist, archive or delete", "Delete the event", "Undo", "Unlist, archive or delete")
        await desk.fill({"Unlisted": False, "Archived": True})
        await public.until("events", lambda answer: answer["events"], show="archived")
        await press(page, "Close")

        await desk.tab("Club", "Table cards")
        await fill(page, {"Tables": 2})
        paper = await browser.new_tab(page.context, await page.get_by_text("Print the cards").evaluate("a => a.href"))
        await expect(paper.locator("code")).to_have_count(2, timeout=PATIENCE_MS)
        card = {"code": await paper.locator("code").first.text_content()}
        answers = [await public.http.post("/api/v1/table-code?club=asen-b-bk", json=card)]
        await desk.click("Replace the cards")
        await desk.finish("Replace the cards")
        await sees(page, "The old cards no longer work")
        answers.append(await public.http.post("/api/v1/table-code?club=asen-b-bk", json=card))
        assert [each.json()["code"] for each in answers] == ["nothing_tonight", "unknown_code"]

    await page.get_by_role("link", name="Go to the first club").click()
    await sees(page, "Signed in with the server's key")
    await page.get_by_role("link", name="Go to Åsen <b>BK").click()
    await sees(page, "Olga Owner · Owner")
    await press(page, "Forget the key")
    await desk.click("Forget the key", desk.dialog)
    await sees(page, "Signed in with the server's key")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Åsen <b>BK")


async def test_the_register_is_imported_edited_by_two_merged_split_and_erased(server, browser):
    async with club_api(server.url, KEY) as club:
        await club.play(evening(("Siri Mo", "Pat Pine"), *OTHERS))
        async with club_api(server.url, await club.invite("Dag Director", "director")) as dag:
            desk = await office(browser, server)
            page = desk.page
            await desk.tab("People")
            await page.get_by_text("Paste it instead").click()
            await fill(page, {"One person on each line": "Number,Name\n70001,Siri Mo\n70002,Ola Lia"})
            await press(page, "Show the changes")
            await desk.sees("New: 2", within=desk.dialog)
            await desk.finish("Import")
            await desk.click("Merge")
            await desk.finish("Merge")

            await page.get_by_role("button", name=re.compile("^Siri Mo.*70001 · 1 result")).click()
            await desk.fill({"Name": "Siri Moen"})
            siri = await dag.person("70001")
            details = {"name": "Siri Mo", "member": "70001", "club": "Oak"}
            await dag.do("edit_person", person=siri["id"], version=siri["version"], details=details)
            browser.tolerate("409 (Conflict)")
            await desk.click("Save")
            await desk.sees("Dag Director has changed this", "Home club: – → Oak", within=desk.dialog)
            assert (await club.person("70001"))["name"] == "Siri Mo"
            await desk.finish()
            siri = await club.person("70001")
            assert (siri["name"], siri["club"]) == ("Siri Moen", "Oak")

        await page.get_by_role("button", name="Siri Moen").click()
        await desk.click("Split…")
        await desk.dialog.get_by_label("with Pat Pine").check()
        await desk.finish("Split")
        await page.get_by_role("button", name=re.compile("^Siri Mo.*Guest · 1 result")).click()
        await desk.click("Erase…")
        await desk.sees("This cannot be undone", within=desk.dialog)
        await desk.finish("Erase for good")
        assert [(each["name"], each["played"]) for each in (await club.get("people", find="siri"))["people"]] == [
            ("Siri Moen", 0)
        ]


async def test_each_role_sees_only_what_it_may_do_until_its_key_is_revoked(server, browser):
    async with club_api(server.url, KEY) as club:
        await club.play(evening(("Siri Mo", "Pat Pine"), *OTHERS, final=False)[:3])
        director, reader = await club.invite("Dag Director", "director"), await club.invite("Website", "reader")
    owner = await office(browser, server)
    await owner.tab("Club", "Staff")
    await fill(owner.page, {"Name": "Sam Scorer"})
    await owner.page.get_by_role("radio", name="Scorer").check()
    await owner.click("Make the invitation")
    scorer = Desk(await browser.open(await owner.page.get_by_label("Invitation link").input_value()))
    await owner.finish("Done")

    page = scorer.page
    await scorer.sees("Sam Scorer · Scorer")
    await expect(page.get_by_role("main").get_by_role("button")).to_have_text([re.compile("^Club night")])
    await page.get_by_role("button", name="Club night").click()
    await has_links(page, "Results", "Ranking", "Boards", "History")
    await scorer.type("4SN=")
    await scorer.tab("Results", "History")
    await scorer.sees("Sam Scorer", "+420", within=scorer.item("board 1"))
    await expect(page.get_by_role("main").get_by_role("button")).to_have_count(0)
    await scorer.tab("Ranking")
    await expect(page.get_by_role("main").get_by_role("button")).to_have_text(["Why?"] * 4)
    assert browser.errors == []  # so no request was refused

    browser.tolerate("401 (Unauthorized)")
    await owner.click("Revoke", owner.item("Sam Scorer"))
    await owner.finish("Revoke")
    await scorer.sees("This key has been revoked")
    await fill(page, {"Director's key": reader})
    await scorer.click("Open")
    await scorer.sees("which is for programs")
    await fill(page, {"Director's key": director})
    await press(page, "Open", "All events")
    await go_to(page, "Club")
    await has_links(page, "Events", "People", "Series", "Club", "Settings", "Publishing", "Table cards")
    await page.get_by_text("Change the formula").click()
    await fill(page, {"Share of the gap, %": 100, "Largest handicap": 6})
    await scorer.sees("45% gives +5.00, and 58% gives −6.00")
    await scorer.click("Save")
    await scorer.sees("Saved")
    await expect(page.get_by_text(re.compile("backup|Clubs on this server"))).to_have_count(0)


async def test_those_who_played_before_the_first_import_are_merged_in_one_go(server, browser):
    async with club_api(server.url, KEY) as club:
        await club.play(evening(("Siri Mo", "Pat Pine"), ("Ola Lia", "Kim Oak"), *OTHERS[1:]))
        desk = await office(browser, server)
        await desk.tab("People")
        await desk.page.get_by_text("Paste it instead").click()
        members = "Number,Name\n1,Siri Mo\n2,Pat Pine\n3,Ola Lia\n4,Ola Lia\n5,Kim J Oak"
        await fill(desk.page, {"One person on each line": members})
        await press(desk.page, "Show the changes")
        await desk.finish("Import")
        await desk.click("Merge all guests with the member of the same name")
        await desk.finish("Merge")
        await expect(desk.page.get_by_role("button", name="Keep apart")).to_have_count(4)  # three Olas, and Kim
        assert [(await club.person(number))["played"] for number in "12345"] == [1, 1, 0, 0, 0]
