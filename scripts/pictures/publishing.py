"""Every way to the web. A second Topboard is the public one, and the tests' stand-in is Bridgewebs."""

import io
import re
import tempfile
import zipfile
from pathlib import Path

from playwright.async_api import Page, Route, expect

from pictures.camera import HOST, PATIENCE_MS, Camera
from pictures.club_office import PicturedClub, download, finish, open_office, play, text
from tests.support.bridgewebs import CODE, PASSWORD, stand_in
from topboard_clients import Director
from topboard_clients.simulated_event import SimulatedEvent
from topboard_server.cli.demo_season import store_season
from topboard_server.running import Running, scratch_server

PUBLIC_ADDRESS = "https://scores.example.org"


async def web_page(camera: Camera, page: Page, name: str) -> None:
    await page.get_by_role("button", name=name).first.click()
    await camera.go_to(page, "ranking", "files")
    button = camera.button(page, "setup.exports.html")
    await camera.save("publishing-web-page", camera.card(page, "setup.exports"), [button])
    await download(button)
    await camera.press(page, "desk.all_events")


async def static_site(camera: Camera, page: Page) -> None:
    button = camera.button(page, "site.download")
    await camera.save("publishing-site", camera.card(page, "site.title"), [button])
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(io.BytesIO(await download(button))) as files:
        files.extractall(folder)
        front = await camera.open(next(Path(folder).rglob("index.html")).as_uri(), (820, 560))
        await camera.save("publishing-site-front", front)


async def pairing_link(camera: Camera, public: Running) -> str:
    page = await open_office(camera, public)
    await camera.go_to(page, "club", "publishing")
    await text(camera, page, "sources.title").click()
    await camera.press(page, "sources.invite")
    await camera.field(page, "sources.name").fill(camera.either("The club's laptop", "Klubbens PC"))
    await camera.press(page, "sources.make")
    link = await camera.field(page.get_by_role("dialog"), "setup.live.link").input_value()
    return link.replace(HOST, "127.0.0.1")


async def go_live(camera: Camera, page: Page, public: Running) -> None:
    async def disguise(route: Route) -> None:
        """The page is told an address on the internet, as the reader's will be. Nothing is sent there."""
        answer = await route.fetch(url=route.request.url.replace(HOST, "127.0.0.1"))
        await route.fulfill(response=answer, body=(await answer.text()).replace(public.url, PUBLIC_ADDRESS))

    card, start = camera.card(page, "live.title"), camera.button(page, "live.pair")
    box = camera.field(card, "setup.live.link")
    await camera.save("publishing-pair", card, [box, start])
    await box.fill(await pairing_link(camera, public))
    await start.click()
    await camera.sees(page, "live.state.live")
    await page.route("**/api/v1/clubs/*/publishing", disguise)
    await expect(camera.field(card, "live.address")).to_have_value(re.compile(PUBLIC_ADDRESS), timeout=PATIENCE_MS)
    await camera.save("publishing-live", card, [camera.button(card, "office.copy")])
    frame = camera.card(page, "share.club")
    await camera.save("publishing-frame-code", frame, [camera.button(frame, "office.copy").first])
    await page.unroute_all(behavior="wait")


async def turn_on_bridgewebs(camera: Camera, page: Page) -> None:
    await camera.field(page, "setup.bridgewebs.code").fill(CODE)
    await camera.field(page, "setup.bridgewebs.password").fill(PASSWORD)
    button = camera.button(page, "bridgewebs.turn_on")
    await camera.save("publishing-bridgewebs", camera.card(page, "bridgewebs"), [button])
    await button.click()
    await camera.sees(page, "bridgewebs.saved")


async def play_tonight(camera: Camera, hall: Running, public: Running, page: Page, club: PicturedClub) -> None:
    create, opening = club.tonight(SimulatedEvent(name=club.evening, entrants=12, rounds=5)).commands()
    async with await Director.create(hall.url, hall.key, create) as director:
        for command in opening:
            await director.do(command)
        await page.goto((await director.links())["Director"].replace("127.0.0.1", HOST))
    await play(hall, page, through_round=3)
    await camera.sees(page, "live.badge.live")
    await page.wait_for_timeout(3000)  # the club's front page follows its events
    frame = await camera.open(f"{public.url}/embed?club=main", (480, 480))
    await camera.sees(frame, "round_of", round=4, rounds=5)
    await camera.save("publishing-frame", frame)
    await play(hall, page)
    await finish(camera, page)
    await camera.sees(page, "bridgewebs.short.uploaded")


async def photograph(camera: Camera) -> None:
    club = PicturedClub(camera, evenings=4)
    # The stand-in comes first and goes last, so that no server ever has the real service's address.
    async with stand_in(), scratch_server() as public, scratch_server() as hall:
        await store_season(hall.store, club)
        page = await open_office(camera, hall)
        await web_page(camera, page, club.evening)
        await camera.go_to(page, "club", "publishing")
        await static_site(camera, page)
        await go_live(camera, page, public)
        await turn_on_bridgewebs(camera, page)
        await play_tonight(camera, hall, public, page, club)
