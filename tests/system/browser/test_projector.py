import asyncio
import re
from urllib.parse import quote

from playwright.async_api import expect

from tests.support.browser import FLAGS, Browser
from tests.support.hall import barometer, enter, event
from tests.support.teams import bye, match
from topboard.model.entrant import Entrant, Player
from topboard.model.result import Outcome
from topboard.model.screens import Programme
from topboard.model.sitting import Sitting
from topboard.tournament.event.reveal import ChangeReveal
from topboard.tournament.event.settings import MakeFinal
from topboard.tournament.matches.commands import SubmitMatchTotal
from topboard.tournament.room.announcements import Announce
from topboard.tournament.room.clock import AddTime, SetClock, StartClock
from topboard.tournament.room.projectors import SetProjector
from topboard_clients.players import invented_entrants
from topboard_server.hosting.addresses import Site

expect.set_options(timeout=20_000)
NAMES = ["Ada", "Bo", "<b>Cleo</b>", "王小明"]
PAIRS = [
    Entrant(id=str(n), players=(Player(name=name),), categories=("Juniors",) * (n > 2))
    for n, name in enumerate(NAMES, 1)
]
TEAMS = [Entrant(id=str(n), team=name) for n, name in enumerate(("Aces", "Kings", "Queens", "Jacks"), 1)]
NOTE_GLIDES = """() => {
  const ids = new Set();
  new MutationObserver(() => {
    for (const { effect } of document.getAnimations()) {
      const moves = effect.target.matches(".line") && effect.getKeyframes()[0].transform;
      if (moves) ids.add(effect.target.querySelector(".id").textContent);
    }
  }).observe(document.body, { subtree: true, childList: true });
  return ids;
}"""


async def projector(browser, director, *size, name=""):
    return await browser.open((await director.links())["Projector"] + (name and f"&name={name}"), *size)


async def test_an_evening_on_the_projector(server, browser):
    async with event(server, PAIRS, barometer(2, 2)) as director:
        page = await projector(browser, director, 1920, 1080)
        rows = page.locator(".line")
        await expect(page.get_by_role("heading", name="Seating for round 1")).to_be_visible()
        await expect(rows.filter(has_text="<b>Cleo</b>")).to_contain_text("Table 2 N–S")
        await page.wait_for_function("() => document.querySelector('img.qr').naturalWidth > 0")

        await director.do(SetProjector(programme=Programme(panels=("ranking",))))
        for round, table, score in ((1, 1, 100), (1, 2, 50), (2, 1, -50), (2, 2, 50)):
            await enter(director, round, table, round, Outcome(score=score))
        # Pairs 1 and 4 led after round 1. Pair 4 then won again, and pair 2 lost again.
        await expect(rows.first).to_contain_text("王小明4100.00%")
        await expect(rows.filter(has_text="Ada").get_by_role("img", name="Down 1")).to_be_visible()
        await expect(rows.filter(has_text="Cleo").get_by_role("img", name="Up 1")).to_be_visible()

        await director.do(SetProjector(name="foyer", programme=Programme(panels=("ranking",), lists=("Juniors",))))
        foyer = await projector(browser, director, name="foyer")
        await expect(foyer.locator(".line .name")).to_have_text(["王小明", "<b>Cleo</b>"])
        await foyer.close()

        await director.do(SetClock(length=600))
        await director.do(AddTime(seconds=65))
        await expect(page.get_by_role("timer")).to_have_text("11:05 Paused")
        await director.do(StartClock())
        await expect(page.get_by_role("timer")).to_contain_text("10:5")
        await director.do(Announce(text="<i>Tea</i> is served"))
        await expect(page.get_by_role("status")).to_have_text("<i>Tea</i> is served")

        await director.do(ChangeReveal(reveal={"projector": {"when": "final"}}))
        await expect(page.locator("main")).to_contain_text("The ranking comes when the results are final")
        await expect(page.get_by_text("Provisional")).to_be_visible()
        await director.do(MakeFinal())
        await expect(rows).to_have_count(4)
        await expect(page.get_by_text("Final", exact=True)).to_be_visible()


async def test_rows_glide_both_up_and_down(server, browser):
    async with event(server, PAIRS, barometer(2, 1)) as director:
        await director.do(SetProjector(programme=Programme(panels=("ranking",))))
        await enter(director, 1, 1, 1, Outcome(score=50))
        page = await projector(browser, director)
        await expect(page.locator(".line .id")).to_have_text(["1", "2", "3", "4"])
        glided = await page.evaluate_handle(NOTE_GLIDES)
        await enter(director, 1, 2, 1, Outcome(score=100))
        await expect(page.locator(".line .id")).to_have_text(["2", "3", "1", "4"])
        await page.wait_for_function("(ids) => [...ids].sort().join() === '1,2,3'", arg=glided, timeout=10_000)


async def test_an_automatic_clock_starts_afresh_after_a_round(server, browser):
    async with event(server, PAIRS, barometer(2, 2)) as director:
        await director.do(SetClock(length=3000, automatic=True, changeover=0))
        await director.do(StartClock())
        await director.do(AddTime(seconds=-2400))
        timer = (await projector(browser, director)).get_by_role("banner").get_by_role("timer")
        await expect(timer).to_have_text(re.compile(r"^(10|9|8):"))
        for table in (1, 2):
            await enter(director, 1, table, 1, Outcome(score=100))
        await expect(timer).to_have_text(re.compile(r"^4[89]:"))


async def test_at_localhost_the_code_holds_the_network_address(server, monkeypatch):
    monkeypatch.setattr(Site, "addresses", lambda site: ["http://club.test:8000"])
    monkeypatch.setattr("tests.support.browser.FLAGS", [f"{FLAGS[0]}, EXCLUDE 127.0.0.1", *FLAGS[1:]])
    async with event(server, PAIRS, barometer(2, 2)) as director, Browser() as browser:
        page = await browser.chromium.new_page()
        await page.goto((await director.links())["Projector"])
        link = quote(f"http://club.test:8000/player?t={director.tournament}", safe="")
        await expect(page.locator("img.qr")).to_have_attribute("src", f"/api/v1/qr?text={link}")


async def test_it_says_when_the_line_is_lost_and_recovers(server, browser):
    async with event(server, PAIRS, barometer(2, 2)) as director:
        page, lines, down = await browser.open("about:blank"), [], False

        async def relay(line):
            if down:
                await line.close()
            else:
                lines.append(line)
                line.connect_to_server()

        await page.route_web_socket("**/socket", relay)
        await page.goto((await director.links())["Projector"].replace("127.0.0.1", "club.test"))
        await expect(page.locator(".line")).to_have_count(4)
        down = True
        await lines[-1].close()
        await expect(page.get_by_role("alert")).to_contain_text("No connection")
        await director.do(Announce(text="Back again"))
        down = False
        await expect(page.get_by_role("status")).to_have_text("Back again")
        await expect(page.get_by_role("alert")).to_have_count(0)


async def test_400_pairs_are_all_shown_large_enough(server, browser):
    async with event(server, invented_entrants(400, 2, 1), barometer(200, 1)) as director:
        await director.do(SetProjector(programme=Programme(panels=("ranking",), seconds=600)))
        page, shown = await projector(browser, director, 1920, 1080), []
        await expect(page.locator(".count")).to_contain_text("1 / ")
        screens = int((await page.locator(".count").text_content()).split("/")[1])
        for screen in range(1, screens + 1):
            await expect(page.locator(".count")).to_have_text(f"{screen} / {screens}")
            shown += await page.locator(".line .id").all_text_contents()
            await page.keyboard.press("ArrowRight")
        assert shown == [str(number) for number in range(1, 401)]

        await page.set_viewport_size({"width": 3840, "height": 2160})
        await page.wait_for_function(
            """() => [...document.querySelectorAll('.line')].every((row) => {
                const box = row.getBoundingClientRect(), type = parseFloat(getComputedStyle(row).fontSize);
                return type >= innerHeight / 40 && box.bottom <= innerHeight && box.right <= innerWidth;
            })"""
        )
        await page.set_viewport_size({"width": 1280, "height": 720})
        await director.do(SetProjector(programme=Programme(panels=("ranking",), seconds=3)))
        await expect(page.locator(".count")).not_to_have_text(f"1 / {screens}")


async def test_teams_matches_and_cross_table(server, browser):
    sittings = match("1", "2", range(1, 9)) + match("3", "4", range(1, 9), table=3)
    async with event(server, TEAMS, sittings, form="teams") as director:
        await director.do(SetProjector(programme=Programme(panels=("matches", "cross_table"), seconds=600)))
        page = await projector(browser, director)
        await enter(director, 1, 1, 1, Outcome(score=420))
        await enter(director, 1, 2, 1, Outcome(score=-50))
        await expect(page.locator(".line").first).to_contain_text("Aces – KingsIn play")
        await director.do(ChangeReveal(reveal={"running_scores": True, "public": {"when": "completed_rounds"}}))
        await expect(page.locator(".line").first).to_contain_text("Aces10 – 0Kings")  # 470 is 10 IMPs (Law 78B)
        await expect(page.locator(".count")).to_have_text("1 / 2")
        await page.keyboard.press("ArrowRight")
        await expect(page.get_by_role("heading", name="Cross table")).to_be_visible()
        await expect(page.locator(".cell.running")).to_have_count(2)

        keyless = await browser.open(f"{server.url}/projector#t={director.tournament}")
        await expect(keyless.locator(".line").first).to_contain_text("Aces – KingsIn play")


async def test_a_large_field_of_teams_is_shown_round_by_round(server, browser):
    teams = [Entrant(id=str(n), team=f"Club {n}") for n in range(1, 17)]
    teams.append(Entrant(id="17", players=tuple(Player(name=name) for name in NAMES)))
    sittings = [s for n in range(1, 17, 2) for s in match(str(n), str(n + 1), range(1, 9), table=n)]
    rules = {"matches": {"scale": "imps", "bye": 5}}
    async with event(server, teams, sittings + bye("17", table=17), form="teams", rules=rules) as director:
        await director.do(SetProjector(programme=Programme(panels=("cross_table", "matches"), seconds=600)))
        await director.do(ChangeReveal(reveal={"running_scores": True}))
        await director.do(SubmitMatchTotal(match="3v4", home="3", away="4", home_imps=10, away_imps=40))
        page = await projector(browser, director)
        await expect(page.locator(".line.odd").first).to_have_text("1Club 430(17)30.00")
        await expect(page.locator(".line").nth(2)).to_have_text("2Team 17 (Ada)5(Bye)5.00")
        await page.keyboard.press("ArrowRight")
        await expect(page.locator(".line").last).to_have_text("17Club 3−30(1)−30.00")
        await page.keyboard.press("ArrowRight")
        await expect(page.locator(".line").nth(1)).to_have_text("Club 310 – 40Club 4Finished")  # and no VPs


async def test_a_knockout_shows_its_bracket(server, browser):
    sittings = match("1", "4", range(1, 9)) + match("2", "3", range(1, 9), table=3)
    async with event(server, TEAMS, sittings, form="teams", rules={"matches": {"knockout": True}}) as director:
        page = await projector(browser, director)
        await director.do(ChangeReveal(reveal={"running_scores": True}))
        await director.do(SubmitMatchTotal(match="1v4", home="1", away="4", home_imps=12, away_imps=31))
        await expect(page.locator(".bracket .leader")).to_have_text("Jacks31")


async def all_slides(page):
    """Each screen's heading, and the numbers of those on it."""
    count, seen = int((await page.locator(".count").text_content()).split("/")[1]), []
    await page.get_by_role("button", name="Hold").dispatch_event("click")
    for _ in range(count):
        at = await page.locator(".count").text_content()
        seen.append(
            (await page.locator("main h2").first.text_content(), await page.locator(".line .id").all_text_contents())
        )
        await page.keyboard.press("ArrowRight")
        await expect(page.locator(".count")).not_to_have_text(at)
    return seen


async def test_the_seating_stays_for_the_slowest_table_beside_the_whole_ranking(server, browser):
    async with event(server, invented_entrants(60, 2, 1), barometer(30, 2, boards=3)) as director:
        await asyncio.gather(
            *(
                enter(director, 1, table, board, Outcome(score=10 * table))
                for table in range(1, 31)
                for board in (1, 2, 3)
            )
        )
        await enter(director, 2, 1, 4, Outcome(score=50))
        await director.page("event", lambda page: (page["round"], page["stage"]) == (2, "playing"))
        page = await projector(browser, director, 1920, 1080)
        await expect(page.locator(".count")).to_contain_text(re.compile(r"/ [4-9]"))
        slides = await all_slides(page)
        for seating in (True, False):
            assert (
                len({each for title, ids in slides if ("Seating for round 2" in title) == seating for each in ids})
                == 60
            )


async def test_a_triangles_seating_says_which_half_comes_first(server, browser):
    seats = [(1, 1, "1", "2"), (1, 2, "2", "3"), (1, 3, "3", "1"), (2, 1, "1", "3"), (2, 2, "2", "1"), (2, 3, "3", "2")]
    sittings = [
        Sitting(round=1, segment=half, table=table, ns=(ns,), ew=(ew,), boards=(int(ns) + int(ew),))
        for half, table, ns, ew in seats
    ]
    async with event(server, TEAMS[:3], sittings, form="teams") as director:
        page = await projector(browser, director, 1920, 1080)
        await expect(page.locator(".line").first).to_contain_text("1 N–S · 3 E–W, then 1 N–S · 2 E–W")
        phone = await browser.open(f"{server.url}/player#t={director.tournament}", 390, 844)
        await phone.get_by_role("button", name="Aces").click()
        await expect(phone.get_by_label("Where to sit")).to_contain_text(
            re.compile("FirstTable 1.*Kings.*ThenTable 1.*Queens")
        )
