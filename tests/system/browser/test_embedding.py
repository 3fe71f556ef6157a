"""Topboard in other people's pages. The club's own site is at `localhost`, and Topboard at `club.test`."""

import asyncio
import secrets
import threading
from datetime import date
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.async_api import expect

from tests.support.club import club_api, evening
from tests.support.directing import Desk
from tests.support.hall import barometer, enter, event, player_link
from tests.support.teams import match
from tests.system.browser.test_projector import PAIRS, TEAMS
from topboard.model.entrant import Entrant, Player
from topboard.model.result import Artificial, Outcome
from topboard.model.sitting import Sitting
from topboard.tournament.event.reveal import ChangeReveal
from topboard.tournament.event.settings import MakeFinal
from topboard.tournament.matches.commands import SubmitMatchTotal

LONG = "Maximiliana Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh"
DENY_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied for this document.", "SecurityError"); },
});"""
OPACITY = """async (png) => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  canvas.drawImage(await createImageBitmap(new Blob([new Uint8Array(png)])), 0, 0);
  return canvas.getImageData(0, 0, 1, 1).data[3];
}"""
OVERFLOWS = """() => [document.documentElement, document.querySelector("main")].some(
  (each) => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight)"""


@pytest.fixture
def site(tmp_path):
    """Puts HTML into a page of another origin, and gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as web:
        threading.Thread(target=web.serve_forever, args=(0.01,)).start()

        def publish(html):
            head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
            name = f"{secrets.token_hex(4)}.html"  # so that the browser has no older one
            (tmp_path / name).write_text(head + html, "utf-8")
            return f"http://localhost:{web.server_port}/{name}"

        yield publish
        web.shutdown()


def lines(within):
    return within.get_by_role("row")


async def play_round(director, tables):
    """Table 1 scores least, and the last table most."""
    for table in range(1, tables + 1):
        await enter(director, 1, table, 1, Outcome(score=10 * table))


def two_winners(tables):
    return [
        Entrant(id=str(n), players=(Player(name=f"Nr {n}"), Player(name=LONG)), field="NS" if n % 2 else "EW")
        for n in range(1, 2 * tables + 1)
    ]


async def test_a_result_arrives_live_in_the_page_that_the_director_pasted_the_code_into(server, browser, site):
    async with event(server, PAIRS, barometer(2, 2)) as director:
        desk = await Desk.open(browser, server.url, director.tournament, server.key)
        await desk.tab("Ranking", "Share")
        await desk.sees("can be reached only in the hall")
        code = await desk.page.get_by_label("Code to paste").input_value()
        assert server.key not in code

        page, lines_open, down = await browser.open("about:blank", 390, 844), [], False

        async def relay(line):
            if down:
                await line.close()
            else:
                lines_open.append(line)
                line.connect_to_server()

        await page.route_web_socket("**/socket", relay)
        await page.add_init_script(DENY_STORAGE)
        await page.goto(site(code))
        frame = page.frame_locator("iframe")
        await expect(frame.get_by_role("status")).to_have_text("No results yet")
        await enter(director, 1, 1, 1, Outcome(score=420))
        await enter(director, 1, 2, 1, Outcome(score=-50))
        ranking = ["1=Ada100.00%", "1=王小明100.00%", "3=Bo0.00%", "3=<b>Cleo</b>0.00%"]
        await expect(lines(frame)).to_have_text(ranking)

        down = True
        await lines_open[-1].close()
        await expect(frame.get_by_role("alert")).to_contain_text("No connection")
        await expect(lines(frame)).to_have_text(ranking)
        await director.do(ChangeReveal(reveal={"public": {"when": "final"}}))
        down = False
        await expect(frame.get_by_role("status")).to_have_text("The ranking comes when the results are final")
        await expect(lines(frame)).to_have_count(0)
        await expect(frame.get_by_role("alert")).to_have_count(0)
        keyed = await browser.open(f"{server.url}/overlay#t={director.tournament}&key={server.key}")
        await expect(keyed.get_by_role("status")).to_have_text("The ranking comes when the results are final")

        await director.do(MakeFinal(force=True))
        await expect(lines(frame)).to_have_text(ranking)
        async with page.context.expect_page() as opening:
            await frame.get_by_role("link").click()
        whole = await opening.value
        async with whole.expect_download() as saving:
            await whole.get_by_role("link", name="Ranking as CSV").click()
        assert ",Ada," in (await (await saving.value).path()).read_text("utf-8")


async def test_a_clubs_embed_moves_on_to_each_event_by_itself(server, browser, site):
    pairs = [(f"Ann {n}", f"Bo {n}") for n in "ABCD"]
    browser.tolerate("404 (Not Found)")
    async with club_api(server.url, server.key, "aas") as club:
        await club.post("/clubs", {"id": "aas", "name": "Ås"})
        desk = Desk(await browser.open(f"{server.url}/director#club=aas&key={server.key}"))
        await desk.tab("Club", "Publishing")
        code = await desk.page.get_by_label("Code to paste").input_value()
        page = await browser.open("about:blank", locale="nb-NO")
        await page.clock.install()
        await page.goto(site(code))
        frame = page.frame_locator("iframe")
        await expect(frame.get_by_role("status")).to_have_text("Klubben har ingen turneringer ennå.")

        async def shows(name):
            await page.clock.fast_forward(20_000)
            await expect(frame.get_by_role("heading")).to_have_text(name)
            await expect(lines(frame).first).to_have_text("1=Ann A – Bo A100,00 %")

        await club.play(evening(*pairs, name="Last week"))
        await shows("Last week")
        tonight = await club.play(evening(*pairs, name="Tonight", day=date.today().isoformat(), final=False))
        await club.until("front", lambda front: front["tonight"][0]["progress"] == "played")
        await shows("Tonight")
        await club.do("file_event", event=tonight, unlisted=True)
        await shows("Last week")

        await club.do("file_event", event=tonight, deleted=True)
        await page.goto(site(code.replace("club=aas", f"t={tonight}&amp;lang=en")))
        await expect(frame.get_by_role("status")).to_have_text("There is no such tournament")
        await club.do("file_event", event=tonight, deleted=False)
        await page.clock.fast_forward(20_000)
        await expect(lines(frame).first).to_have_text("1=Ann A – Bo A100.00%")
        await page.goto(site(code.replace("club=aas", "club=../as&amp;lang=en")))
        await expect(frame.get_by_role("status")).to_contain_text("no club at this address")


async def test_both_winners_of_a_long_list_fit_a_frame_and_take_turns_over_a_video(server, browser):
    async with event(server, two_winners(55), barometer(55, 1)) as director:
        await play_round(director, 55)
        page = await browser.open(f"{server.url}/embed?t={director.tournament}&rows=lots&lang=xx", 300, 480)
        for field, winner in (("North–South", "1Nr 109 "), ("East–West", "1Nr 2 ")):
            await expect(page.get_by_role("rowgroup").filter(has_text=field)).to_contain_text(field + winner)
        assert not await page.evaluate(OVERFLOWS)
        await page.goto(f"{page.url.partition('&')[0]}&rows=2&list=EW&lang=nb")
        await expect(lines(page)).to_contain_text(["Øst–Vest", "1Nr 2 ", "2Nr 4 "], ignore_case=True)
        await expect(lines(page)).to_have_count(3)
        assert await page.evaluate("localStorage['topboard:language']") is None

        await page.clock.install(time=0)
        await page.clock.pause_at(3600)
        await page.goto(page.url.partition("&")[0].replace("embed", "overlay") + "&rows=99")

        async def turned_to(count):
            async with asyncio.timeout(30):
                while not await page.get_by_text(count, exact=True).count():
                    await page.clock.run_for(20)  # drawing waits for a frame

        await turned_to("1 / 10")  # the first 50 of each field, on five sheets of at most 12
        await page.emulate_media(color_scheme="dark")
        for width, height in ((1280, 720), (1920, 1080)):
            await page.set_viewport_size({"width": width, "height": height})
            box = await page.locator(".panel").bounding_box()
            assert box["x"] + box["width"] < width * 0.4
            assert box["y"] + box["height"] < height
            beside = {"x": width / 2, "y": 0, "width": 1, "height": 1}
            pixel = await page.screenshot(clip=beside, omit_background=True)
            assert await page.evaluate(OPACITY, list(pixel)) == 0
        await expect(page.locator("a, button, select, input")).to_have_count(0)
        for sheet in range(2, 7):
            await page.clock.fast_forward(10_000)
            await turned_to(f"{sheet} / 10")
        await expect(lines(page).nth(1)).to_contain_text("1Nr 2 ")


@pytest.mark.parametrize("knockout", [False, True])
async def test_teams_are_shown_once_a_round_is_in(server, browser, knockout):
    sittings = [*match("1", "2", (1, 2), label="A"), *match("3", "4", (1, 2), table=3, label="B")]
    rules = {"matches": {"scale": "imps", "knockout": knockout}}
    async with event(server, TEAMS, sittings, form="teams", rules=rules) as director:
        page = await browser.open(f"{server.url}/embed?t={director.tournament}&list=handicap")  # which it has not
        await expect(page.get_by_role("status")).to_have_text("No results yet")
        await director.do(SubmitMatchTotal(match="A", home="1", away="2", home_imps=3, away_imps=0))
        await director.do(SubmitMatchTotal(match="B", home="3", away="4", home_imps=9, away_imps=0))
        await expect(lines(page).first).to_have_text("1=Aces" if knockout else "1Queens9.00")
        await expect(page.get_by_role("banner")).to_contain_text("Completed rounds only")


async def test_an_individual_with_handicaps(server, browser):
    """The one result is worth 50% to each side."""
    players = [Entrant(id=each.id, players=each.players, handicap=int(each.id)) for each in PAIRS]
    sitting = Sitting(round=1, table=1, ns=("1", "2"), ew=("3", "4"), boards=(1,))
    async with event(server, players, [sitting], form="individual") as director:
        page = await browser.open(f"{server.url}/embed?t={director.tournament}&list=handicap&rows=2")
        await expect(page.get_by_role("status")).to_have_text("No results yet")
        await enter(director, 1, 1, 1, Outcome(ns_award=Artificial(), ew_award=Artificial()))
        await expect(lines(page)).to_have_text(["1王小明54.00%", "2<b>Cleo</b>53.00%"])
        await expect(page.get_by_role("banner")).to_contain_text("With handicap")
        assert (await page.get_by_role("link").get_attribute("href")).endswith("#view=ranking&list=handicap")


async def test_the_address_of_the_players_page_is_the_link_with_a_title(server, browser):
    async with (
        event(server, PAIRS, barometer(2, 2)) as director,
        event(server, PAIRS, barometer(2, 2), "Other") as other,
    ):
        page = await browser.open(f"{player_link(director)}&view=ranking")
        link = f"{server.url.replace('127.0.0.1', 'club.test')}/player?t={director.tournament}"
        await expect(page).to_have_url(f"{link}#view=ranking")
        await expect(lines(page)).to_have_count(4)
        await expect(page.get_by_role("link", name="Ranking as CSV")).to_have_count(0)  # it is not final
        await page.get_by_role("link", name="Boards").click()
        await expect(page).to_have_url(f"{link}#view=boards")

        asked = []
        page.on("request", lambda request: asked.append(request.url))
        await page.goto(
            f"{player_link(other).replace('127.0.0.1', 'club.test')}&own={(await other.ask('entrants/1/link'))['key']}"
        )
        await expect(page).to_have_url(f"{link.replace(director.tournament, other.tournament)}#view=scorecard")
        await expect(page).to_have_title("Other")
        assert [url for url in asked if "own-" in url.partition("#")[0]] == []
