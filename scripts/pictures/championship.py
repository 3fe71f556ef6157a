"""A qualifier of two sections and two sessions, a Monrad final, and its prizes."""

import io
from datetime import date, timedelta

from openpyxl import Workbook
from playwright.async_api import Locator, Page, expect

from pictures.camera import PATIENCE_MS, Camera
from pictures.club_office import (
    SEED,
    choose_files,
    create_event,
    download,
    finish,
    movement,
    open_office,
    play,
    seat,
    text,
)
from topboard_clients.players import invented_names
from topboard_server.running import Running, scratch_server

PAIRS, BOARDS, FINALISTS = 28, 21, 16


def entry_list(camera: Camera) -> bytes:
    book, saved, names = Workbook(), io.BytesIO(), iter(invented_names(SEED))
    sheet = book.worksheets[0]
    sheet.append(camera.either("No,Name 1,Name 2,Category", "Nr,Spiller 1,Spiller 2,Klasse").split(","))
    for number in range(1, PAIRS + 1):
        sheet.append([number, next(names), next(names), "Junior" if number % 4 == 2 else ""])
    book.save(saved)
    return saved.getvalue()


async def enter_and_seat(camera: Camera, page: Page) -> None:
    await choose_files(text(camera, page, "setup.entries.file"), {"entries.xlsx": entry_list(camera)})
    take = camera.button(page, "setup.entries.apply")
    await camera.save("championship-entries", page.locator(".preview"), [take])
    await take.click()
    await camera.sees(page, "setup.first.named", count=PAIRS)

    await camera.field(page, "setup.options.boards").fill(str(BOARDS))
    sections = camera.field(page, "setup.options.section_count")
    await sections.fill("2")
    await camera.field(page, "setup.options.copies").fill("2")
    await camera.sees(page, "setup.advice.sections", sections=2)
    await movement(camera, page, "mitchell").click()
    start = camera.button(page, "setup.first.start")
    await camera.save("championship-sections", camera.card(page, "setup.first.how"), [sections, start])
    await seat(camera, page)


async def deal(camera: Camera, page: Page, picture: bool) -> None:
    button = camera.button(page, "setup.deals.deal", boards=f"1–{BOARDS}")
    if picture:
        await camera.save("championship-deal", camera.card(page, "setup.deals"), [button])
    await button.click()
    machine = camera.button(page, "setup.deals.download")
    await camera.field(page, "setup.deals.format").select_option("dup")
    if picture:
        await camera.save("championship-machine", camera.card(page, "setup.deals.machine"), [machine])
    await download(machine)


async def add_a_session(camera: Camera, page: Page) -> None:
    await camera.go_to(page, "seating", "draw")
    await camera.press(page, "setup.further.open")
    card = camera.card(page, "setup.further")
    await camera.field(card, "setup.event.date").fill(str(date.today() + timedelta(days=1)))
    await movement(camera, page, "mitchell").click()
    preview = camera.button(page, "setup.further.seat")
    await camera.save("championship-session", card, [preview])
    await preview.click()
    await camera.press(page, "preview.confirm")
    await camera.sees(page, "setup.dates")
    await camera.go_to(page, "seating", "deals")
    await camera.field(page, "setup.deals.session").select_option(label=camera.words("session", session=2))
    await deal(camera, page, picture=False)


async def make_the_finals(camera: Camera, page: Page, name: str) -> None:
    await camera.go_to(page, "ranking", "finals")
    await camera.field(page, "setup.finals.places").fill(str(FINALISTS))
    await camera.sees(page, "setup.finals.planned", letter="A", count=FINALISTS)
    make = camera.button(page, "setup.finals.make")
    await camera.save("championship-finals", camera.card(page, "view.finals"), [make])
    await make.click()
    await page.get_by_role("button", name=camera.words("finals.name", name=name, letter="A")).click()


async def seat_a_monrad(camera: Camera, page: Page) -> None:
    await camera.sees(page, "setup.first.named", count=FINALISTS)
    await camera.field(page, "setup.options.boards").fill("24")
    sets = camera.field(page, "setup.options.copies")
    await sets.fill("8")
    await page.wait_for_timeout(1000)  # the suggestions wait for the typing to end
    monrad = movement(camera, page, "monrad")
    await monrad.click()
    await camera.save("championship-monrad", camera.card(page, "setup.first.how"), [sets, monrad])
    await seat(camera, page)


async def reveal(button: Locator) -> None:
    showing = button.page.locator(".prizes [role=status]").first
    before = await showing.text_content() or ""
    await button.click()
    await expect(showing).not_to_have_text(before, timeout=PATIENCE_MS)


async def give_prizes(camera: Camera, server: Running, page: Page) -> None:
    await camera.go_to(page, "settings", "reveal")
    await text(camera, page, "setup.reveal.preset.secret").click()
    await camera.sees(page, "setup.saved")
    await camera.go_to(page, "ranking", "prizes")
    amounts, card = camera.field(page, "setup.prizes.values"), camera.card(page, "prizes.title")
    await amounts.fill(camera.either("100, 60, 40", "1000, 600, 400"))
    await camera.press(page, "prizes.add")
    juniors = camera.words("list.category", category="Junior")
    await camera.field(page, "setup.prizes.list").nth(1).select_option(label=juniors)
    await amounts.nth(1).fill(camera.either("30", "300"))
    await camera.save("championship-prizes", card, [camera.button(card, "setup.save")])
    await camera.press(card, "setup.save")
    await play(server, page)

    await camera.press(page, "ceremony.reveal")
    await camera.press(page.get_by_role("dialog"), "ceremony.start")
    async with page.context.expect_page() as opened:
        await camera.press(camera.card(page, "ceremony.title"), "setup.projector.open")
    projector, following = await opened.value, camera.button(page, "ceremony.next")
    await projector.set_viewport_size({"width": 800, "height": 450})
    await projector.wait_for_load_state()
    # The camera moves the mouse, which would bring up the projector's buttons.
    await projector.evaluate("addEventListener('pointermove', (event) => event.stopImmediatePropagation(), true)")
    await reveal(following)
    await following.click(trial=True)  # it rests after each prize
    await camera.save("championship-prize-giving", camera.card(page, "ceremony.title"), [following])
    while not await text(camera, page, "ceremony.over").count():
        await reveal(following)
    await camera.sees(projector, "prizes.place.one", place=1)
    await page.wait_for_timeout(1000)  # that may have been the juniors' first prize
    await camera.save("championship-projector", projector)
    await camera.press(page, "ceremony.end")
    await finish(camera, page)


async def photograph(camera: Camera) -> None:
    async with scratch_server() as server:
        page, name = await open_office(camera, server), camera.either("Spring Cup", "Vårcupen")
        await create_event(camera, page, name)
        await enter_and_seat(camera, page)
        await camera.go_to(page, "seating", "deals")
        await deal(camera, page, picture=True)
        await play(server, page)
        await add_a_session(camera, page)
        await play(server, page)
        await make_the_finals(camera, page, name)
        await seat_a_monrad(camera, page)
        await give_prizes(camera, server, page)
