"""The steps that an evening's chapters have in common, at the director's laptop and at a table."""

from collections.abc import Mapping
from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.async_api import Locator, Page, expect

from pictures.camera import PATIENCE_MS, PHONE, Camera
from topboard.tournament.results.entry import SubmitResult
from topboard_clients import Director
from topboard_clients.players import invented_names, play_board
from topboard_server.running import Running

SEED = 7
TALL_LAPTOP = 1000, 1100  # so that no dialog has to scroll


def lines_of_names(count: int, players_each: int, between: str) -> list[str]:
    names = iter(invented_names(SEED))
    return [between.join(next(names) for _ in range(players_each)) for _ in range(count)]


async def open_desk(camera: Camera, server: Running, size: tuple[int, int] = TALL_LAPTOP) -> Page:
    return await camera.open(f"{server.url}/director#{urlencode({'key': server.key})}", size)


def client_of(server: Running, desk: Page) -> Director:
    """For the event that is open on the director's page."""
    return Director(server.url, parse_qs(urlsplit(desk.url).fragment)["t"][0], server.key)


async def preview_names(camera: Camera, desk: Page, lines: list[str]) -> None:
    box = camera.field(desk, "setup.entries.text")
    await box.fill("\n".join(lines))
    await box.press("ControlOrMeta+Home")
    await camera.press(desk, "setup.entries.read")
    await camera.sees(desk, "setup.entries.found", count=len(lines))


async def accept_names(camera: Camera, desk: Page, count: int) -> None:
    await camera.press(desk, "setup.entries.apply")
    await camera.sees(desk, "setup.first.named", count=count)
    await camera.sees(desk, "setup.advice.best")


async def seat(camera: Camera, desk: Page) -> None:
    await camera.press(desk, "setup.first.start")
    await camera.sees(desk, "setup.prompt")
    await expect(camera.button(desk, "setup.projector.open")).to_be_visible(timeout=PATIENCE_MS)


async def follow(camera: Camera, page: Page, key: str) -> Page:
    """A link that opens a window of its own."""
    async with page.context.expect_page() as opening:
        await camera.press(page, key)
    return await opening.value


async def choose(camera: Camera, within: Page | Locator, key: str, option: str, **values: object) -> None:
    await camera.field(within, key, **values).select_option(label=camera.words(option))


def dialog(page: Page) -> Locator:
    """The topmost."""
    return page.get_by_role("dialog").last


async def finish(camera: Camera, page: Page, key: str) -> None:
    """Press the button that closes the dialogs."""
    await camera.press(dialog(page), key)
    await expect(page.get_by_role("dialog")).to_have_count(0, timeout=PATIENCE_MS)


async def save_dialog(camera: Camera, name: str, page: Page, key: str | None = None) -> None:
    """With a ring round the button `key`, and none of the page behind."""
    ring = [camera.button(dialog(page), key)] if key else []
    camera.save_row(name, await camera.shoot(dialog(page), ring=ring, margin=-4))


def result_box(camera: Camera, desk: Page) -> Locator:
    return desk.get_by_role("textbox", name=camera.words("desk.result"), exact=True)


def square(camera: Camera, desk: Page, table: int, round: int, have: int, due: int) -> Locator:
    """In the Room view."""
    words = camera.words("grid.cell", table=table, round=round, have=have, due=due, state="")
    return desk.get_by_role("button", name=words.strip())


async def play(director: Director, round: int, boards_in: Mapping[str, int] | None = None) -> None:
    """The tables that no browser plays. `boards_in` stops some of them short, or keeps them out with 0."""
    for sitting in (await director.page(f"seating/{round}"))["sittings"]:
        table, ns, ew = sitting["table"], sitting["ns"], sitting["ew"]
        for board in sitting["boards"][: (boards_in or {}).get(table)] if ns and ew else ():
            outcome = play_board(board, ns, ew, SEED)
            await director.do(SubmitResult(round=round, table=table, board=board, outcome=outcome))


async def scan(camera: Camera, director: Director, table: int, url: str | None = None) -> Page:
    """A phone at the address that the table card's QR code holds."""
    secret = urlencode({"t": director.tournament, "key": (await director.codes())[str(table)]})
    return await camera.open(f"{url or director.url}/table#{secret}", PHONE)


def next_board(tablet: Page) -> Locator:
    return tablet.locator("button.board.owed").first


async def key_in(camera: Camera, tablet: Page, level: int, strain: str, declarer: str) -> None:
    await tablet.get_by_role("button", name=str(level), exact=True).click()
    await camera.press(tablet, f"bridge.strain.{strain}")
    await camera.press(tablet, f"bridge.seat.{declarer}")


def tricks_key(camera: Camera, tablet: Page, tricks: int) -> Locator:
    return tablet.get_by_role("button", name=f"({camera.words('table.tricks', count=tricks)})")


async def enter(camera: Camera, tablet: Page, level: int, strain: str, declarer: str, tricks: int) -> None:
    """The next board, from the round's screen and back to it."""
    await next_board(tablet).click()
    await key_in(camera, tablet, level, strain, declarer)
    await tricks_key(camera, tablet, tricks).click()
    await camera.press(tablet, "table.confirm")
    await camera.press(tablet, "table.continue")
