"""Bridgewebs on the director's page."""

from playwright.async_api import expect

from tests.support.bridgewebs import CODE, PASSWORD, stand_in
from tests.support.club import club_api, evening
from tests.support.directing import Desk
from tests.support.setting_up import fill

PAIRS = [("Al Ash", "Bo Birch"), ("Cy Cedar", "Di Dale"), ("Ed Elm", "Flo Fir"), ("Gus Gum", "Hal Hay")]


async def test_an_owner_turns_it_on_and_a_director_sees_each_outcome(server, browser):
    browser.tolerate("400 (Bad Request)")
    async with stand_in() as site, club_api(server.url, server.key) as club:
        past = await club.play(evening(*PAIRS, name="Last week"))
        tonight = await club.play(evening(*PAIRS, final=False))
        key = await club.invite("Dee Rector", "director")
        earlier = await Desk.open(browser, server.url, past, key)
        async with earlier.page.expect_response("**/bridgewebs"):
            await earlier.page.reload()
        await earlier.tab("Ranking", "Print and files")
        await expect(earlier.page.locator("body")).not_to_contain_text("Bridgewebs")

        owner = Desk(await browser.open(f"{server.url}/director#key={server.key}"))
        await owner.tab("Club", "Publishing")
        card = owner.page.get_by_role("region", name="Bridgewebs")
        await fill(card, {"Club code at Bridgewebs": "bridgewebs.com/riverside", "Bridgewebs password": "mistyped"})
        await owner.click("Turn uploading on")
        await owner.sees("with no spaces or slashes")
        await fill(card, {"Club code at Bridgewebs": CODE})
        await owner.click("Turn uploading on")
        await owner.sees("Saved, but the code or password may be wrong", "[hidden] is <b>wrong</b>", within=card)

        desk = await Desk.open(browser, server.url, tonight, key)
        await desk.click("Finish the event")
        await desk.sees("will be uploaded to Bridgewebs", within=desk.dialog)
        await desk.finish("Make final")
        await desk.sees("Bridgewebs upload failed")
        await desk.page.get_by_role("link", name="Print or export").click()
        await desk.sees("The upload failed. Bridgewebs said: “Upload unsuccessful: [hidden] is <b>wrong</b>")
        await desk.click("Try again")
        await site.until_asked("upload", 2)

        await fill(card, {"Bridgewebs password": PASSWORD})
        await owner.click("Save", card)
        await owner.sees("Bridgewebs answered with the club's calendar", "Club night", "Uploaded on")
        await desk.sees("Uploaded to Bridgewebs", "Uploaded on")
        await desk.tab("Ranking", "Places")
        await desk.click("Reopen")
        await desk.sees("It will be uploaded when it is made final", "Topboard cannot delete them there")
        await desk.tab("Settings", "Name and form")
        await desk.sees("Topboard cannot delete them there")

        await earlier.page.reload()
        await earlier.click("Upload")
        await earlier.sees("Uploaded on")
        await earlier.click("All events")
        await earlier.tab("Club", "Publishing")
        await earlier.sees("Uploading is on, to the site riverside", "Only the club's owner", "Last week")
        await expect(earlier.page.get_by_role("button", name="Turn uploading off")).to_have_count(0)

        await owner.click("Turn uploading off")
        await owner.finish("Turn uploading off")
        await owner.sees("This is turned off")
        await expect(card.get_by_label("Bridgewebs password")).to_have_value("")
        assert len(site.uploads) == 2
