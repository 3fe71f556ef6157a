"""Chromium with its newer parts taken away. Syntax and CSS cannot be, and are left to `npm run check`."""

import asyncio
import re
from importlib.resources import files

import pytest
from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.directing import Desk
from tests.support.hall import barometer, enter, event, player_link
from tests.support.setting_up import sees
from tests.support.tablet import Tablet
from topboard import Entrant, Outcome
from topboard.commands import SetClock

PAIRS = [Entrant(id=str(n)) for n in range(1, 5)]
PAGES = sorted(page.stem for page in (files("topboard_clients") / "web").glob("*.html"))
NEWER_THAN_THE_BASELINE = [
    *(f"Array.prototype.{name}" for name in ("at", "findLast", "findLastIndex", "toSorted", "toReversed", "with")),
    *(f"HTMLDialogElement.prototype.{name}" for name in ("showModal", "show", "close")),
    *(f"window.{name}" for name in ("structuredClone", "DecompressionStream", "BroadcastChannel", "HTMLDialogElement")),
    "String.prototype.at",
    "Object.hasOwn",
    "Element.prototype.replaceChildren",
    "HTMLElement.prototype.inert",
    "HTMLFormElement.prototype.requestSubmit",
    "AbortSignal.timeout",
]


async def without(browser, names, address, **options):
    page = await browser.open("about:blank", 390, 844, **options)
    await page.add_init_script("".join(f"delete {name};" for name in names))
    await page.goto(address.replace("127.0.0.1", "club.test"), wait_until="commit")
    return page


async def test_an_evening_needs_nothing_newer_than_the_baseline(server, browser):
    async with event(server, PAIRS, barometer(2, 2)) as director:
        await director.do(SetClock(length=600))
        await enter(director, 1, 2, 1, Outcome(score=420))
        table = f"{server.url}/table#t={director.tournament}&key={(await director.codes())['1']}"
        tablet = Tablet(await without(browser, NEWER_THAN_THE_BASELINE, table))
        await tablet.enter(1, "4S", "N", 11)
        await tablet.sees("10:00")
        assert await tablet.page.evaluate("[typeof [].at, typeof Object.hasOwn]") == ["undefined"] * 2
        phone = await without(browser, NEWER_THAN_THE_BASELINE, f"{player_link(director)}&entrant=1&view=scorecard")
        await sees(phone, "+450")


async def test_dialogs_are_modal_where_the_browser_has_none(server, browser):
    async with event(server, PAIRS, barometer(2, 2)) as director:
        address = f"{server.url}/director#t={director.tournament}&key={KEY}&tab=field"
        desk = Desk(page := await without(browser, NEWER_THAN_THE_BASELINE, address))
        opener = page.get_by_role("button", name="Change").first
        await opener.click()
        await expect(desk.dialog).to_have_attribute("aria-modal", "true")
        await expect(page.get_by_role("main")).to_have_count(0)  # to a screen reader
        assert await page.evaluate("document.elementFromPoint(1, 1).className") == "backdrop"
        stops = desk.dialog.get_by_role("button")
        for key, reached in (("Shift+Tab", stops.last), ("Tab", stops.first), ("Tab", stops.nth(1))):
            await page.keyboard.press(key)
            await expect(reached).to_be_focused()
        await page.keyboard.press("Escape")
        await expect(opener).to_be_focused()

        # The preview opens over the form, and Escape closes only the one on top.
        await opener.click()
        await desk.click("Withdraw", desk.dialog)
        await desk.click("Continue", desk.dialog)
        await desk.sees("What this will change", within=desk.dialog)
        await expect(page.locator("dialog")).to_have_count(2)
        await page.keyboard.press("Escape")
        await desk.click("Continue", desk.dialog)
        await desk.approve()
        await expect(page.get_by_role("main")).to_contain_text("Withdrawn")


@pytest.mark.parametrize(
    ("lacked", "locale", "first"),
    [
        ("Promise.any", "en-GB", "This browser is too old"),  # Chrome 84
        ("window.BigInt64Array", "nb-NO", "Denne nettleseren er for gammel"),  # iOS 14
        ("Intl.DateTimeFormat.prototype.formatRange", "de-DE", "This browser is too old"),  # Firefox 90
    ],
)
async def test_an_older_browser_is_told_so(server, browser, lacked, locale, first):
    page = await without(browser, [lacked], server.url, locale=locale)
    await expect(page.get_by_role("heading").first).to_contain_text(first)
    await sees(page, "iOS 15 or later", "The director can also type", "iOS 15 eller nyere")


async def test_every_page_has_the_notices(server, browser):
    old = await without(browser, ["Promise.any"], "about:blank")
    scriptless = await browser.open("about:blank", java_script_enabled=False)
    assert len(PAGES) >= 8
    for name in PAGES:
        address = f"{server.url}/{name}".replace("127.0.0.1", "club.test")
        await old.goto(address, wait_until="commit")
        await old.wait_for_function("() => document.readyState === 'complete'")
        await expect(old.locator("body > :visible")).to_have_text([re.compile("^This browser is too old")])
        await scriptless.goto(address)
        await expect(scriptless.locator(".cannot-run p").first).to_be_visible()


async def test_a_good_browser_is_told_nothing_while_its_scripts_are_on_their_way(server, browser):
    page, arrived = await browser.open("about:blank"), asyncio.Event()

    async def slowly(route):
        await arrived.wait()
        await route.continue_()

    await page.route("**/index/main.js", slowly)
    await page.clock.install()
    await page.goto(server.url.replace("127.0.0.1", "club.test"), wait_until="commit")
    await page.wait_for_function("() => document.readyState === 'interactive'")
    await page.clock.run_for("10:00")
    assert await page.inner_text("body") == ""
    arrived.set()
    await expect(page.get_by_role("heading", name="Topboard")).to_be_visible()
