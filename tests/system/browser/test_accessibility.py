"""Every page passes axe-core and fits a narrow phone. To add a page, write a tour of it and list that in `TOURS`."""

import os
from io import BytesIO
from itertools import product
from pathlib import Path
from urllib.parse import parse_qs
from zipfile import ZipFile

import pytest

from tests.support.audit import Audit
from tests.support.showcase import showcase
from tests.support.solver import HAS_SOLVER

# Norwegian has the longer words. TOPBOARD_SWEEP names a folder, and then every combination is tried and photographed.
SWEEP = os.environ.get("TOPBOARD_SWEEP")
DEVICES = list(product(("nb", "en"), (320, 1280), ("light", "dark"))) if SWEEP else [("nb", 320, "light")]

# By the view that has them: the string or the selector of each button that leads from one dialog to the next.
DIALOGS = {
    "field": [("field.change", "field.do.withdraw", "desk.continue"), ("field.late",)],
    "room": [("timing.settings",), (".tile.name",)],
    "results": [("ruling.open",)],
    "ranking": [("places.why",), ("final.make",)],
    "matches": [("desk.boards",), ("ruling.open",)],
    "people": [("button.opens",)],
    "events": [("button.more",)],
}


def value(fragment, name):
    return parse_qs(fragment.lstrip("#")).get(name, ["first"])[0]


async def follow(audit, page, link, by):
    await audit.go(link)
    await audit.check(f"{page} {value(link, by)}", f'nav a[aria-current][href="{link}"]')


async def director_view(audit, link):
    await follow(audit, "director", link, "tab")
    for buttons in DIALOGS.get(value(link, "tab"), ()):
        for button in buttons:
            await (audit.press(button) if button in audit.words else audit.page.locator(button).first.click())
            await audit.check(f"dialog {button}", "dialog")
        while await audit.page.locator("dialog").count():
            await audit.page.locator("dialog > .close").last.click()


async def director(audit, site):
    """The views are found from the page's own links, so a new one is checked too."""
    await audit.visit(f"{site.url}/director")
    await audit.check("director key", "main input")
    for tournament in ("", site.pairs.tournament):
        await audit.visit(f"{site.url}/director#t={tournament}&key={site.key}")
        for tab in await audit.links("nav.tabs a"):
            await director_view(audit, tab)
            others = audit.page.locator("nav.views a:not([aria-current])")
            for view in [await link.get_attribute("href") for link in await others.all()]:
                await director_view(audit, view)
    await audit.visit(f"{site.url}/director#t={site.teams.tournament}&key={site.key}&tab=matches")
    await director_view(audit, *await audit.links("nav.views a[aria-current]"))
    await audit.visit(f"{site.url}/director#t={site.unseated}&key={site.key}")
    await audit.check("director movements", ".option")
    await follow(audit, "director unseated", (await audit.links("nav.tabs a"))[0], "tab")


async def table(audit, site):
    page = audit.page
    await audit.visit(f"{site.url}/table#t={site.pairs.tournament}&key={(await site.pairs.codes())['1']}")
    await audit.check("table round", "button.owed")
    await page.locator(".people button").first.click()
    await audit.check("table names", "main input")
    await audit.press("table.back")
    await audit.press("table.link")
    await page.locator("main button").first.click()
    await audit.check("table link", ".link-code")
    await audit.press("table.continue")
    await page.locator("button.owed").first.click()
    for keys in (".bids button >> nth=3", ".bids button >> nth=8", ".seats button >> nth=0"):
        await page.locator(keys).click()
    await audit.check("table keypad", ".keys.tricks button:enabled")
    await audit.press("table.add_lead")
    await audit.check("table lead", ".keys.ranks")
    await audit.press("table.no_lead")
    await audit.press("table.instead.passed_out")
    await audit.check("table confirm", ".verdict")
    await audit.press("table.confirm")
    await audit.press("table.call")
    await audit.check("table board", "table.results")
    await audit.press("table.continue")
    await page.locator("button.owed").click()
    await audit.press("table.instead.skipped")
    await audit.press("table.confirm")
    await audit.check("table recap", "main > button.primary")
    await audit.visit(f"{site.url}/table#t={site.teams.tournament}&key={(await site.teams.codes())['1']}")
    await page.locator(".people button").first.click()
    await audit.check("table line-up", "main:not(:has(button.board))")
    await audit.press("table.back")
    await page.locator("button.owed").click()
    for key in ("table.instead.passed_out", "table.confirm", "table.continue"):
        await audit.press(key)
    await audit.check("table comparison", "table.comparison")


async def player(audit, site):
    await audit.visit(f"{site.url}/player?t={site.pairs.tournament}")
    await audit.check("player find", ".choice")
    await audit.page.locator(".choice").first.click()
    for link in await audit.links("body > nav a"):
        await follow(audit, "player", link, "view")
    for board in (1, 2):
        await audit.go(f"view=boards&session=1&board={board}")
        await audit.check(f"player board {board}", f"table.results[aria-label$='{board}']")
    if HAS_SOLVER:
        await audit.go("view=boards&session=1&board=1&play=again")
        await audit.check("player play", ".choices button")
    await audit.visit(f"{site.url}/player?t={site.teams.tournament}#entrant=1&view=scorecard")
    await audit.check("player comparison", "table.comparison")


async def club(audit, site):
    await audit.visit(site.url)
    for link in await audit.links("nav.tabs a"):
        await follow(audit, "club", link, "tab")
    await audit.go("tab=series")
    await audit.go((await audit.links("main a[href*='series=']"))[0])
    await audit.page.locator(".rung").first.click()
    await audit.check("club ladder", ".rung[aria-expanded=true]")
    await audit.go((await audit.links("main a[href*='player=']"))[0])
    await audit.check("club player", ".headline")


async def screens(audit, site):
    for name, event, slides in (("pairs", site.pairs, 4), ("teams", site.teams, 2)):
        await audit.visit((await event.links())["Projector"])
        for slide in range(slides):
            await audit.check(f"projector {name} {slide}", "main > *")
            await audit.page.keyboard.press("ArrowRight")
    for name in ("embed", "overlay"):
        await audit.visit(f"{site.url}/{name}?t={site.pairs.tournament}")
        await audit.check(name, "table")


async def sheets(audit, site):
    """Those that the page's menu offers, and the club's cards."""
    menu, done = audit.page.locator("header select").first, set()
    for event, first in ((site.pairs, "tables"), (site.teams, "matches"), (site.teams, "permanent")):
        waiting = [first]
        while waiting:
            done.add(sheet := waiting[0])
            await audit.visit(f"{site.url}/print#t={event.tournament}&key={site.key}&sheet={sheet}&tables=2")
            await audit.check(f"print {sheet}", "header button:enabled")
            waiting = sorted({*await menu.evaluate("menu => [...menu].map(({ value }) => value)")} - done)


async def files(audit, site):
    """The exported page of each form of event, and the longest page in each folder of the static site."""
    http, language = site.club.http, {"language": audit.language}
    with ZipFile(BytesIO((await http.get(site.club.path("site.zip"), params=language)).content)) as archive:
        archive.extractall(site.folder)
    pages = sorted(site.folder.rglob("*.html"), key=lambda path: path.stat().st_size)
    kinds = {path if path.parent == site.folder else path.parent: path for path in pages}
    for name, event in (("pairs", site.pairs), ("teams", site.teams)):
        path = kinds[name] = site.folder / f"export {name}.html"
        reply = await http.get(f"/api/v1/tournaments/{event.tournament}/exports/html", params=language)
        path.write_bytes(reply.content)
    for kind, path in kinds.items():
        await audit.visit(path.as_uri())
        await audit.page.locator("details").evaluate_all("all => all.forEach((fold) => { fold.open = true; })")
        await audit.check(f"file {Path(kind).name}", "main")


async def manual(audit, site):
    for page in ("guide/nb/when-something-goes-wrong.md", "reference/serving.md"):
        await audit.visit(f"{site.url}/manual/{page}")
        await audit.check(f"manual {Path(page).stem}", "main")


TOURS = [table, director, player, club, screens, sheets, files, manual]


@pytest.mark.timeout(600)  # a hundred views, on a machine that may be busy
@pytest.mark.parametrize(("language", "width", "theme"), DEVICES)
async def test_every_view_is_accessible_and_fits(server, browser, tmp_path, language, width, theme):
    audit = await Audit.open(browser, language, width, theme, SWEEP and Path(SWEEP, f"{language}-{width}-{theme}"))
    async with showcase(server, tmp_path) as site:
        for tour in TOURS:
            await tour(audit, site)
    assert not audit.faults, "\n".join(audit.faults)
    assert {"director network", "director staff", "player review", "club points", "print butler"} <= set(audit.seen)


async def test_the_audit_finds_faults(browser):
    audit = await Audit.open(browser, "en", 320, "light")
    await audit.page.set_content('<main style="width: 330px; margin: -8px"><input><p style="color: #ccc">Faint</main>')
    await audit.check("bad", "main")
    assert {"label", "color-contrast", "overflow"} <= {fault.split(": ")[1] for fault in audit.faults}
