"""The pictures of "Your first evening": ten pairs, from an empty Topboard to next week's event."""

from playwright.async_api import Page, expect

from pictures import hall
from pictures.camera import PATIENCE_MS, PHONE, PROJECTOR, Camera
from topboard_clients import Director
from topboard_clients.simulator import play_out
from topboard_server.running import scratch_server

PAIRS, SHOWN_ROUND = 10, 4


async def set_up(camera: Camera, desk: Page) -> None:
    await camera.field(desk, "setup.event.name").fill(camera.either("Tuesday pairs", "Tirsdagsbridge"))
    create = camera.button(desk, "setup.home.create")
    await camera.save_parts("evening-new", camera.card(desk, "setup.home.new"), ring=[create])
    await create.click()

    await hall.preview_names(camera, desk, hall.lines_of_names(PAIRS, 2, " - "))
    buttons = [camera.button(desk, f"setup.entries.{each}") for each in ("read", "apply")]
    await camera.save_parts("evening-players", camera.card(desk, "setup.first.who"), ring=buttons)
    await hall.accept_names(camera, desk, PAIRS)

    start = camera.button(desk, "setup.first.start")
    await camera.save_parts("evening-movement", camera.card(desk, "setup.first.how"), ring=[start])
    await hall.seat(camera, desk)

    links = [camera.button(desk, key) for key in ("setup.prompt.print", "setup.prompt.guides", "setup.projector.open")]
    await camera.save_parts("evening-ready", desk.get_by_role("banner"), camera.card(desk, "setup.prompt"), ring=links)
    paper = await hall.follow(camera, desk, "setup.prompt.print")
    await expect(camera.button(paper, "print.print")).to_be_enabled(timeout=PATIENCE_MS)
    await camera.save_parts("evening-card", paper.locator(".table-card").first)
    await paper.close()


async def play_at_the_table(camera: Camera, director: Director) -> Page:
    tablet = await hall.scan(camera, director, 1)
    await camera.sees(tablet, "connection.online")
    boards = await camera.shoot(tablet, ring=[hall.next_board(tablet)])
    await hall.next_board(tablet).click()
    await hall.key_in(camera, tablet, 4, "H", "S")
    keypad = await camera.shoot(tablet, ring=[hall.tricks_key(camera, tablet, 10)])
    await hall.tricks_key(camera, tablet, 10).click()
    confirm = camera.button(tablet, "table.confirm")
    camera.save_row("evening-table", boards, keypad, await camera.shoot(tablet, ring=[confirm]))
    await confirm.click()
    await camera.press(tablet, "table.continue")
    await hall.enter(camera, tablet, 3, "NT", "E", 9)
    await hall.enter(camera, tablet, 2, "S", "N", 7)
    await expect(tablet.get_by_text(camera.words("table.progress.accepted"))).to_have_count(3, timeout=PATIENCE_MS)
    finish = camera.button(tablet, "table.finish")
    await camera.save_parts("evening-round", tablet.locator("body"), ring=[finish])
    await finish.click()
    return tablet


async def watch_the_room(camera: Camera, desk: Page, director: Director, tablet: Page) -> None:
    await hall.play(director, 1, {"1": 0})
    for number in range(2, SHOWN_ROUND):
        await hall.play(director, number)
    await hall.play(director, SHOWN_ROUND, {"1": 1, "2": 2, "4": 2, "5": 2})
    await camera.press(tablet, "table.call")
    answer = camera.button(desk, "action.answer")
    await hall.square(camera, desk, 5, SHOWN_ROUND, 2, 3).wait_for()
    await camera.save_parts("evening-room", desk.get_by_role("banner"), camera.card(desk, "grid.title"), ring=[answer])
    await answer.click()
    await camera.sees(tablet, "table.coming")


async def look_on(camera: Camera, director: Director, projector: Page) -> None:
    await projector.set_viewport_size({"width": PROJECTOR[0], "height": PROJECTOR[1]})
    await camera.sees(projector, "seating", round=SHOWN_ROUND + 1)  # so that the ranking has its whole turn ahead
    await expect(projector.locator("body")).to_contain_text("▲", timeout=PATIENCE_MS)
    await camera.save_parts("evening-projector", projector, ring=[camera.button(projector, "projector.full_screen")])
    await projector.close()

    phone = await camera.open(f"{director.url}/player?t={director.tournament}", PHONE)
    pair = phone.locator(".choice").nth(2)
    finding = await camera.shoot(phone, ring=[pair])
    await pair.click()
    await camera.sees(phone, "player.chart")
    camera.save_row("evening-phone", finding, await camera.shoot(phone))
    await phone.close()


async def correct(camera: Camera, desk: Page) -> None:
    await hall.square(camera, desk, 1, 1, 3, 3).click()
    board = camera.button(desk, "board", board=1)
    await board.click()
    box = hall.result_box(camera, desk)
    await box.fill("4H S +1")
    await camera.sees(desk, "desk.slot", round=1, table=1, board=1)
    await expect(desk.locator("output")).to_contain_text("450")
    cards = desk.locator("main .card")
    await camera.save_parts("evening-correct", cards.first, cards.last, ring=[board, box])
    await box.press("Enter")
    await hall.finish(camera, desk, "results.replace")


async def close_the_evening(camera: Camera, desk: Page, director: Director) -> None:
    await play_out(director, seed=hall.SEED)
    await camera.go_to(desk, "ranking")
    await camera.sees(desk, "final.all_in")
    buttons = [camera.button(desk, key) for key in ("next.final", "final.make")]
    await camera.save_parts("evening-final", desk.get_by_role("banner"), desk.get_by_role("row").nth(3), ring=buttons)
    await buttons[0].click()
    await hall.finish(camera, desk, "final.make")
    await camera.press(desk, "next.go.files")
    sheets = camera.card(desk, "setup.tab.print")
    offers = [camera.button(sheets, "print.ranking"), camera.button(desk, "setup.exports.html")]
    await camera.save_parts("evening-files", sheets, camera.button(desk, "setup.exports.usebio"), ring=offers)
    async with desk.expect_download():
        await offers[1].click()


async def start_next_week(camera: Camera, desk: Page) -> None:
    await camera.press(desk, "desk.all_events")
    await camera.field(desk, "setup.event.template").select_option(index=1)
    await camera.press(desk, "setup.home.create")
    await camera.sees(desk, "setup.first.who")


async def photograph(camera: Camera) -> None:
    async with scratch_server() as server:
        desk = await hall.open_desk(camera, server)
        await set_up(camera, desk)
        projector = await hall.follow(camera, desk, "setup.projector.open")
        async with hall.client_of(server, desk) as director:
            tablet = await play_at_the_table(camera, director)
            await watch_the_room(camera, desk, director, tablet)
            await look_on(camera, director, projector)
            await correct(camera, desk)
            await close_the_evening(camera, desk, director)
        await start_next_week(camera, desk)
