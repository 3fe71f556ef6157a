"""The pictures of "Teams": six teams play a round robin, and the best four a knockout."""

from playwright.async_api import Page, expect

from pictures import hall
from pictures.camera import PATIENCE_MS, Camera
from topboard_clients import Director
from topboard_clients.simulator import play_out
from topboard_server.running import scratch_server

TEAMS = {
    "en": ("Owls", "Larks", "Puffins", "Ravens", "Swifts", "Herons"),
    "nb": ("Uglene", "Lerkene", "Lundene", "Ravnene", "Svalene", "Hegrene"),
}
ROUNDS, BOARDS = 5, 4
PLAYED = ((5, "D", "E", 11), (3, "NT", "W", 9), (1, "NT", "W", 10), (2, "C", "S", 8))


async def set_up(camera: Camera, desk: Page) -> None:
    await camera.field(desk, "setup.event.name").fill(camera.either("Club teams", "Lagkveld"))
    form = camera.field(desk, "setup.event.form.teams")
    await form.check()
    create = camera.button(desk, "setup.home.create")
    await camera.save_parts("teams-new", camera.card(desk, "setup.home.new"), ring=[form.locator(".."), create])
    await create.click()

    teams = TEAMS[camera.language]
    players = hall.lines_of_names(len(teams), 4, ", ")
    await hall.preview_names(camera, desk, [f"{team}: {names}" for team, names in zip(teams, players, strict=True)])
    await hall.accept_names(camera, desk, len(teams))

    await camera.field(desk, "setup.options.boards").fill(str(ROUNDS * BOARDS))
    await camera.sees(desk, "setup.shape", count=ROUNDS, boards_per_round=BOARDS)
    round_robin = desk.get_by_role("radio", name=camera.words("setup.kind.round_robin")).first
    await round_robin.check()
    start = camera.button(desk, "setup.first.start")
    await camera.save_parts("teams-movement", camera.card(desk, "setup.first.how"), ring=[start])
    await hall.seat(camera, desk)

    paper = await hall.follow(camera, desk, "setup.prompt.print")
    await expect(camera.button(paper, "print.print")).to_be_enabled(timeout=PATIENCE_MS)
    cards = paper.locator(".table-card")
    camera.save_row("teams-cards", await camera.shoot(cards.first), await camera.shoot(cards.last))
    await paper.close()


async def play_a_match(camera: Camera, director: Director) -> None:
    tablet = await hall.scan(camera, director, 1)
    await camera.sees(tablet, "connection.online")
    line_up = tablet.get_by_role("button", name=camera.words("table.line_up")).first
    before = await camera.shoot(tablet, ring=[line_up])
    await line_up.click()
    for at in (0, 1):
        await tablet.locator(".roster").nth(at).get_by_role("button").nth(at).click()
    save = camera.button(tablet, "table.save")
    camera.save_row("teams-line-up", before, await camera.shoot(tablet, ring=[save]))
    await save.click()

    for played in PLAYED:
        await hall.enter(camera, tablet, *played)
    await hall.play(director, 1, {"1": 0, "2": 3, "3": 0, "4": 0})
    await camera.sees(tablet, "comparison.points")
    await camera.save_parts("teams-comparison", camera.card(tablet, "comparison"))
    await camera.press(tablet, "table.finish")
    await tablet.close()


async def see_to_the_matches(camera: Camera, desk: Page) -> None:
    await camera.go_to(desk, "results", "matches")
    total = camera.button(desk, "match.total").last
    await camera.sees(desk, "matches.over")
    matches = desk.locator(".match")
    await camera.save_parts(
        "teams-matches", desk.get_by_role("navigation").last, matches.nth(1), matches.last, ring=[total]
    )

    await camera.go_to(desk, "settings")
    scale = camera.field(desk, "setup.rules.matches.scale")
    await camera.save_parts("teams-scale", camera.card(desk, "setup.rules"), ring=[scale])


async def knock_out(camera: Camera, desk: Page, director: Director) -> None:
    await camera.go_to(desk, "seating")
    card = camera.card(desk, "setup.knockout")
    await card.get_by_text(camera.words("setup.knockout.open")).click()
    start = camera.button(card, "setup.knockout.start")
    await camera.save_parts("teams-knockout", card, ring=[start])
    await start.click()
    await hall.finish(camera, desk, "preview.confirm")
    await director.page("event", lambda event: event["knockout"])
    await camera.go_to(desk, "results", "matches")
    await expect(desk.locator(".match")).to_have_count(2, timeout=PATIENCE_MS)
    await camera.button(desk, "match.total").first.click()
    for at, imps in enumerate(("21", "14")):
        await hall.dialog(desk).get_by_role("textbox").nth(at).fill(imps)
    await hall.save_dialog(camera, "teams-total", desk, "desk.save")
    await hall.finish(camera, desk, "desk.save")
    await play_out(director, seed=hall.SEED)

    await camera.go_to(desk, "ranking")
    await camera.press(desk, "next.final")
    await hall.finish(camera, desk, "final.make")
    await camera.sees(desk, "final.is")
    await camera.save_parts("teams-bracket", camera.card(desk, "bracket.title"))


async def photograph(camera: Camera) -> None:
    async with scratch_server() as server:
        desk = await hall.open_desk(camera, server)
        await set_up(camera, desk)
        async with hall.client_of(server, desk) as director:
            await play_a_match(camera, director)
            await see_to_the_matches(camera, desk)
            await play_out(director, seed=hall.SEED)
            await knock_out(camera, desk, director)
