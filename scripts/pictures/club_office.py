"""What the chapters on championships, the club, Bridgemates and publishing all do on the director's page."""

from dataclasses import replace
from datetime import date

from playwright.async_api import FilePayload, Locator, Page

from pictures.camera import Camera
from pictures.hall import client_of, open_desk
from topboard.club.changes.office import ChangeSettings, SetSeries
from topboard.club.changes.protocol import ClubCommand
from topboard.club.series import SeriesRules
from topboard_clients.simulated_club import SimulatedClub
from topboard_clients.simulated_event import SimulatedEvent
from topboard_clients.simulator import play_out
from topboard_server.running import Running

SEED = 50
WINDOW = 820, 1500  # narrow enough to read in the guide, and so tall that no card slides under the page's bar


class PicturedClub(SimulatedClub):
    """It has played only a few evenings, and has its names in the camera's language."""

    def __init__(self, camera: Camera, evenings: int) -> None:
        super().__init__(date.today())
        self.name = camera.either("Grand Slam Bridge Club", "Storeslem bridgeklubb")
        self.evening = camera.either("Club pairs", "Klubbkveld")
        self.series = camera.either("Club championship", "Klubbmesterskapet")
        self.past = [replace(each, name=self.evening) for each in super().season() if not each.method][-evenings:]
        self.season_starts = date.fromisoformat(self.past[0].date).month

    def season(self) -> list[SimulatedEvent]:
        return self.past

    def commands(self) -> list[ClubCommand]:
        return [
            ChangeSettings(version="", name=self.name, season_starts=self.season_starts),
            *(each for each in super().commands() if not isinstance(each, ChangeSettings | SetSeries)),
            SetSeries(rules=SeriesRules(name=self.series)),
        ]


async def open_office(camera: Camera, server: Running) -> Page:
    return await open_desk(camera, server, WINDOW)


async def create_event(camera: Camera, page: Page, name: str) -> None:
    await camera.field(page, "setup.event.name").fill(name)
    await camera.press(page, "setup.home.create")
    await camera.sees(page, "setup.first.who")


async def seat(camera: Camera, page: Page) -> None:
    await camera.press(page, "setup.first.start")
    await camera.sees(page, "next.cards", round=1)


async def finish(camera: Camera, page: Page) -> None:
    await camera.press(page, "next.final")
    await camera.press(page.get_by_role("dialog"), "final.make")
    await camera.button(page, "next.final").wait_for(state="hidden")


async def play(server: Running, page: Page, through_round: int | None = None) -> None:
    """At every table of the event that the page has open."""
    async with client_of(server, page) as director:
        await play_out(director, seed=SEED, through_round=through_round)


def text(camera: Camera, within: Page | Locator, key: str, **values: object) -> Locator:
    """Such as a fold's title, or a button that asks for a file."""
    return within.get_by_text(camera.words(key, **values), exact=True)


def movement(camera: Camera, page: Page, kind: str) -> Locator:
    """The best suggestion of that kind."""
    return page.locator(".options label").filter(has=text(camera, page, f"setup.kind.{kind}")).first


async def choose_files(button: Locator, files: dict[str, bytes]) -> None:
    async with button.page.expect_file_chooser() as asked:
        await button.click()
    await (await asked.value).set_files(
        [FilePayload(name=name, mimeType="application/octet-stream", buffer=body) for name, body in files.items()]
    )


async def download(button: Locator) -> bytes:
    async with button.page.expect_download() as started:
        await button.click()
    return (await (await started.value).path()).read_bytes()
