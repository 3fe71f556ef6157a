"""A club that starts from nothing: its register, staff, cards, past evenings and ladder, and then an evening."""

from playwright.async_api import Page, expect

from pictures.camera import PATIENCE_MS, PHONE, Camera
from pictures.club_office import (
    PicturedClub,
    choose_files,
    create_event,
    download,
    finish,
    open_office,
    play,
    seat,
    text,
)
from topboard_clients import api
from topboard_server.cli.demo_season import store_season
from topboard_server.running import Running, scratch_server

EVENINGS, PAIRS = 12, 12


async def old_files(club: PicturedClub) -> dict[str, bytes]:
    """Another Topboard stands in for the club's former scoring program."""
    async with scratch_server() as former:
        await store_season(former.store, club)
        events = (await api.call(former.url, former.key, "clubs/main/events", patience_s=10))["events"]
        return {
            f"{each['day']}.pbn": await api.download(
                former.url, former.key, f"tournaments/{each['id']}/exports/pbn", patience_s=10
            )
            for each in events
        }


async def name_the_club(camera: Camera, page: Page, club: PicturedClub) -> None:
    await camera.go_to(page, "club")
    card = camera.card(page, "office.club")
    await camera.field(card, "setup.club.name").fill(club.name)
    await camera.field(card, "setup.club.season_starts").select_option(index=club.season_starts - 1)
    await camera.press(card, "setup.save")
    await camera.sees(page, "setup.saved")


async def import_members(camera: Camera, page: Page, club: PicturedClub) -> None:
    await camera.go_to(page, "people")
    lines = [camera.either("Member no,Name", "Medlemsnr,Navn"), *(f"{m.member},{m.name}" for m in club.members)]
    await choose_files(text(camera, page, "office.import.file"), {"members.csv": "\n".join(lines).encode()})
    take = camera.button(page.get_by_role("dialog"), "office.import.do")
    await camera.save("club-members", page.get_by_role("dialog"), [take])
    await take.click()
    await camera.sees(page, "office.people.members", count=len(club.members))


async def invite(camera: Camera, page: Page, name: str) -> None:
    await camera.go_to(page, "club", "staff")
    await camera.field(page, "setup.staff.name").fill(name)
    make = camera.button(page, "office.staff.invite")
    await camera.save("club-staff", camera.card(page, "office.staff.new"), [make])
    await make.click()
    await camera.press(page, "office.done")


async def print_cards(camera: Camera, page: Page) -> None:
    await camera.go_to(page, "club", "permanent")
    await camera.field(page, "setup.permanent.tables").fill("10")
    button = camera.button(page, "office.cards.print")
    await camera.save("club-cards", camera.card(page, "print.permanent"), [button])
    async with page.context.expect_page() as opened:
        await button.click()
    sheet = await opened.value
    await camera.button(sheet, "print.print").wait_for()
    await sheet.close()


async def bring_in(camera: Camera, page: Page, files: dict[str, bytes]) -> None:
    await camera.go_to(page, "series")
    await choose_files(text(camera, page, "old_files.files"), files)
    await camera.sees(page, "old_files.summary", added=len(files), known=0, left_out=0)
    await camera.save("club-old-results", camera.card(page, "old_files.title"), [text(camera, page, "old_files.files")])


async def make_a_series(camera: Camera, page: Page, name: str) -> None:
    await camera.field(page, "setup.series.name").fill(name)
    await text(camera, page, "series.how").click()
    await camera.field(page, "setup.series.best").fill("8")
    await camera.field(page, "setup.series.minimum").fill("5")
    create = camera.button(page, "series.create")
    await camera.save("club-series", camera.card(page, "series.new"), [create])
    await create.click()
    await camera.button(page, "series.ladder").wait_for()


async def play_an_evening(camera: Camera, server: Running, page: Page, club: PicturedClub) -> None:
    await camera.go_to(page, "events")
    await create_event(camera, page, club.evening)
    numbers = [each.member for each in club.members[: 2 * PAIRS]]
    lines = (f"{one} - {other}" for one, other in zip(numbers[::2], numbers[1::2], strict=True))
    await camera.field(page, "setup.entries.text").fill("\n".join(lines))
    await camera.press(page, "setup.entries.read")
    await camera.press(page, "setup.entries.apply")
    await seat(camera, page)

    await camera.go_to(page, "players")
    tick = camera.field(page, "handicaps.use")
    await tick.check()
    await camera.sees(page, "handicaps.workings")
    await camera.save("club-handicaps", camera.card(page, "handicaps.title"), [tick])

    await camera.go_to(page, "ranking", "files")
    scale = camera.field(page, "setup.publication.award_scale")
    await scale.select_option(label=camera.words("setup.publication.award_scale.ebu-club"))
    await camera.sees(page, "setup.awards.ebu")
    await play(server, page)
    await finish(camera, page)
    await camera.save("club-master-points", camera.card(page, "setup.publication"), [scale])


async def look_on_a_phone(camera: Camera, server: Running, name: str) -> None:
    phone = await camera.open(server.url, PHONE)
    await camera.button(phone, "front.whole_ladder").click()
    await camera.sees(phone, "front.legend.dropped")
    await camera.save("club-phone-ladder", phone)

    await camera.press(phone, "front.tab.players")
    await phone.get_by_role("searchbox").fill(name)
    await phone.get_by_role("link", name=name).first.click()
    await camera.sees(phone, "front.partners")
    await camera.save("club-phone-player", phone, [camera.button(phone, "front.me")])
    await camera.press(phone, "front.me")

    await phone.locator("a[href*='entrant=']").first.click()
    review = camera.button(phone, "player.tab.review")
    await review.click()
    await expect(phone.locator("main")).to_contain_text(camera.words("review.split"), timeout=PATIENCE_MS)
    await camera.save("club-phone-review", phone, [review])


async def photograph(camera: Camera) -> None:
    club = PicturedClub(camera, EVENINGS)
    files = await old_files(club)
    async with scratch_server() as server:
        page = await open_office(camera, server)
        await name_the_club(camera, page, club)
        await import_members(camera, page, club)
        await invite(camera, page, club.members[-1].name)
        await print_cards(camera, page)
        await bring_in(camera, page, files)
        await make_a_series(camera, page, club.series)
        await play_an_evening(camera, server, page, club)
        await look_on_a_phone(camera, server, club.members[0].name)

        await camera.press(page, "desk.all_events")
        await camera.go_to(page, "club", "club")
        await download(camera.button(page, "office.backup"))
