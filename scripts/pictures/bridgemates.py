"""An evening on Bridgemates, whose part the tests' stand-in plays, and a made-up .bws file."""

from itertools import product

from playwright.async_api import Page

from pictures.camera import Camera
from pictures.club_office import SEED, WINDOW, choose_files, create_event, movement, open_office, seat, text
from tests.support import access, bws
from tests.support.data_connector import DataConnector
from topboard_clients.players import invented_names, play_board
from topboard_server.running import scratch_server

TABLES, BOARDS_A_ROUND = 5, 4
BOARDS_IN = 3, 2, 4, 1, 2  # at each table


async def link(camera: Camera, page: Page, units: DataConnector) -> None:
    await camera.go_to(page, "seating", "bridgemates")
    card, dialog = camera.card(page, "bridgemates"), page.get_by_role("dialog")
    start = camera.button(card, "bridgemates.start")
    await camera.save("bridgemates-start", card, [start])
    await start.click()
    await camera.field(dialog, "bridgemates.club_id").fill("1234")
    await camera.field(dialog, "bridgemates.licence").fill("not-a-real-licence")
    await camera.save("bridgemates-licence", dialog, [camera.button(dialog, "desk.save")])
    # The reader leaves this empty, but an empty one would reach any real Data Connector on this computer.
    await camera.field(dialog, "bridgemates.connector").fill(f"127.0.0.1:{units.port}")
    await camera.press(dialog, "desk.save")
    await camera.press(dialog, "bridgemates.start")
    await camera.sees(page, "bridgemates.state.linked", reason="")
    await camera.save("bridgemates-linked", card)


def enter(units: DataConnector, table: int, count: int) -> None:
    seated = units.round(table, 1)
    for board in range(seated.low_board_number, seated.low_board_number + count):
        outcome = play_board(board, [str(seated.pair_ns)], [str(seated.pair_ew)], SEED)
        units.enter(table, 1, board, outcome.contract, outcome.declarer, outcome.tricks)


async def direct(camera: Camera, page: Page, units: DataConnector) -> None:
    await camera.go_to(page, "room")
    for table, count in enumerate(BOARDS_IN, 1):
        enter(units, table, count)
    units.call(4, 1)
    answer = camera.button(page, "action.answer")
    await answer.wait_for()
    await page.wait_for_timeout(1500)  # for the last of the results
    await page.set_viewport_size({"width": WINDOW[0], "height": 760})
    await camera.save("bridgemates-room", page, [answer])
    await page.set_viewport_size({"width": WINDOW[0], "height": WINDOW[1]})
    await answer.click()
    await answer.wait_for(state="hidden")


async def correct(camera: Camera, page: Page, units: DataConnector) -> None:
    await camera.go_to(page, "results")
    await camera.press(page, "board", board=1)
    box = camera.field(page, "desk.result")
    await box.fill("4S N +1")
    await box.press("Enter")
    await camera.press(page, "results.replace")
    await camera.go_to(page, "room")
    await page.wait_for_timeout(1500)  # for the unit to be told
    units.enter(1, 1, 1, "4S", "N", 10)
    accept = camera.button(page, "action.accept")
    await camera.save("bridgemates-refused", camera.card(page, "attention.title"), [accept])
    await accept.click()
    await camera.press(page, "preview.confirm")
    await camera.sees(page, "attention.none")


async def lose_the_link(camera: Camera, page: Page, units: DataConnector) -> None:
    units.kill()
    look = camera.button(camera.card(page, "attention.title"), "action.bridgemates")
    await camera.save("bridgemates-down", camera.card(page, "attention.title"), [look])
    await look.click()
    units.start()
    await camera.sees(page, "bridgemates.state.linked", reason="")
    await camera.press(page, "bridgemates.reload")
    await camera.press(page.get_by_role("dialog"), "bridgemates.reload")
    await camera.press(page, "bridgemates.stop")
    await camera.press(page.get_by_role("dialog"), "bridgemates.stop")
    await camera.button(page, "bridgemates.start").wait_for()


def mitchell_file() -> bytes:
    tables, names = range(1, TABLES + 1), iter(invented_names(SEED))
    seating, results = [], []
    for table, round in product(tables, tables):
        ew, low = TABLES + 1 + (table - round) % TABLES, 1 + (table + round - 2) % TABLES * BOARDS_A_ROUND
        seating.append(bws.seating(table, round, table, ew, low, low + BOARDS_A_ROUND - 1))
        for board in range(low, low + BOARDS_A_ROUND):
            outcome = play_board(board, [str(table)], [str(ew)], SEED)
            entered = "PASS"
            if outcome.contract and outcome.tricks:
                level, strain = int(outcome.contract[0]), outcome.contract[1:].replace("X", " x")
                over = outcome.tricks - 6 - level
                entered = f"{level} {strain}/{outcome.declarer}/{f'{over:+}' if over else '='}"
            results.append(bws.result(seating[-1], entered, board))
    players = [bws.player(table, direction, None, next(names)) for table, direction in product(tables, "NSEW")]
    return bytes(access.database(bws.evening(seating, results, PlayerNumbers=players)))


async def read_a_file(camera: Camera, page: Page) -> None:
    await camera.press(page, "desk.all_events")
    choose, take = text(camera, page, "setup.open.results"), camera.button(page, "setup.open.go")
    await choose_files(choose, {camera.either("Tuesday.bws", "Tirsdag.bws"): mitchell_file()})
    await camera.save("bridgemates-file", camera.card(page, "setup.open"), [choose, take])
    await take.click()
    await camera.button(page, "next.final").wait_for()


async def photograph(camera: Camera) -> None:
    with DataConnector() as units:
        async with scratch_server() as server:
            page = await open_office(camera, server)
            await create_event(camera, page, camera.either("Club pairs", "Klubbkveld"))
            await camera.field(page, "setup.options.boards").fill(str(TABLES * BOARDS_A_ROUND))
            await camera.field(page, "setup.first.count.pairs").fill(str(2 * TABLES))
            await movement(camera, page, "mitchell").click()
            await seat(camera, page)
            await link(camera, page, units)
            await direct(camera, page, units)
            await correct(camera, page, units)
            await lose_the_link(camera, page, units)
            await read_a_file(camera, page)
