"""The README's pictures, of an invented event and club."""

from base64 import b64encode
from datetime import date
from urllib.parse import urlencode

from playwright.async_api import Page, expect

from pictures.camera import PATIENCE_MS, Camera
from topboard.draws.plan import MonradPlan
from topboard.model.result import Outcome
from topboard.model.screens import Programme
from topboard.tournament.drawing.monrad import StartMonrad
from topboard.tournament.event.settings import CreateTournament
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.room.clock import AddTime, SetClock, StartClock
from topboard.tournament.room.projectors import SetProjector
from topboard_clients import Director
from topboard_clients.players import invented_entrants, play_board
from topboard_clients.simulated_club import SimulatedClub
from topboard_clients.simulated_event import SimulatedEvent
from topboard_clients.simulator import play_out
from topboard_server.cli.demo_season import store_season
from topboard_server.running import Running, scratch_server

SEED, PAIRS, ROUND = 50, 20, 5  # with this seed no two players share a name
BOARDS_IN = (2, 3, 2, 3, 1, 3, 2, 1, 2, 2)  # at each table, in the round being played
SKIPPED = "7", 13  # a table and a board, to give the director something to see to
PHONE = 390, 830


async def play_half_an_evening(director: Director) -> None:
    await director.do(SetEntrants(entrants=invented_entrants(PAIRS, 2, SEED)))
    await director.do(StartMonrad(plan=MonradPlan(rounds=8, boards_per_round=3, seed=str(SEED))))
    for number in range(1, ROUND + 1):
        seating = await director.page(f"seating/{number}")
        for sitting, count in zip(seating["sittings"], BOARDS_IN, strict=True):
            for board in sitting["boards"][: count if number == ROUND else None]:
                outcome = play_board(board, sitting["ns"], sitting["ew"], SEED)
                if (sitting["table"], board) == SKIPPED:
                    outcome = Outcome(status="skipped")
                await director.do(SubmitResult(round=number, table=sitting["table"], board=board, outcome=outcome))
    await director.do(SetProjector(programme=Programme(panels=("ranking",))))
    await director.do(SetClock(length=21 * 60))
    await director.do(AddTime(seconds=-8 * 60))
    await director.do(StartClock())


async def save(camera: Camera, page: Page, name: str, awaited: str) -> None:
    await expect(page.locator("body")).to_contain_text(awaited, timeout=PATIENCE_MS)
    await camera.save(name, page)
    await page.close()


async def photograph_the_room(camera: Camera, director: Director, key: str) -> None:
    def address(page: str, **secret: str) -> str:
        return f"{director.url}/{page}#{urlencode({'t': director.tournament, **secret})}"

    projector = await camera.open((await director.links())["Projector"], (1600, 900), color_scheme="dark")
    await save(camera, projector, "projector", "▲")

    codes = await director.codes()
    calling = await camera.open(address("table", key=codes["5"]), PHONE)
    await calling.get_by_role("button", name="Call the director").click()
    await director.page("director/calls", lambda page: page["calls"])
    await save(camera, await camera.open(address("director", key=key), (1120, 706)), "director", "Table 10")

    table = await camera.open(address("table", key=codes["1"]), PHONE, device_scale_factor=2)
    await table.get_by_role("button", name=f"Board {3 * ROUND}").click()
    for name in ("4", "Hearts", "South"):
        await table.get_by_role("button", name=name, exact=True).click()
    await save(camera, table, "table", "Dealer")

    player = await camera.open(address("player"), PHONE, device_scale_factor=2)
    finished = (await director.page(f"seating/{ROUND}"))["sittings"][3]["ns"][0]
    await player.locator(".choice").nth(int(finished) - 1).click()
    await save(camera, player, "player", "Why this place?")


async def play_a_season(server: Running) -> None:
    club = SimulatedClub(date.today())
    await store_season(server.store, club)
    create, opening = club.tonight(SimulatedEvent(name=f"{club.today:%A} pairs", entrants=16)).commands()
    async with await Director.create(server.url, server.key, create) as director:
        for command in opening:
            await director.do(command)
        await play_out(director, seed=SEED, through_round=ROUND - 1)


async def photograph_the_club(camera: Camera, url: str) -> None:
    """Three phones, side by side."""
    phone, pictures = await camera.open(url, PHONE, device_scale_factor=2), []

    async def take(awaited: str) -> None:
        await expect(phone.locator("main")).to_contain_text(awaited, timeout=PATIENCE_MS)
        await phone.mouse.move(0, 0)
        await phone.evaluate("scrollTo(0, 0)")
        pictures.append(f'<img src="data:image/png;base64,{b64encode(await phone.screenshot()).decode()}">')

    await take(f"Round {ROUND}")
    await phone.get_by_role("link", name="Whole ladder").first.click()
    await take("Does not count")
    await phone.locator(".rung").nth(1).click()
    await phone.get_by_role("link", name="More about").click()
    await take("Partners")
    await phone.close()
    sheet = await camera.browser.new_page(viewport={"width": 1280, "height": 872}, device_scale_factor=1.5)
    await sheet.set_content(
        "<style>body { margin: 20px 0; display: flex; justify-content: space-evenly; background: #dfe5de }"
        f"img {{ width: {PHONE[0]}px; border: 1px solid #7b847d; border-radius: 16px }}</style>{''.join(pictures)}"
    )
    await save(camera, sheet, "club", "")


async def photograph(camera: Camera) -> None:
    async with (
        scratch_server() as server,
        await Director.create(server.url, server.key, CreateTournament(name="Tuesday pairs")) as director,
    ):
        await play_half_an_evening(director)
        await photograph_the_room(camera, director, server.key)
    async with scratch_server() as club:
        await play_a_season(club)
        await photograph_the_club(camera, club.url)
