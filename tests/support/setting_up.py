"""Setting an event up on the director's page, by clicks."""

import re
from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.async_api import expect

PATIENCE_MS = 30_000


async def press(page, *names):
    for name in names:
        await page.get_by_role("button", name=name, exact=True).click()


async def fill(page, values):
    """By label: text, a menu's option, or a tick."""
    for label, value in values.items():
        control = page.get_by_label(label, exact=True).and_(page.locator("input, select, textarea"))
        if isinstance(value, bool):
            await control.set_checked(value)
        elif await control.evaluate("control => control.localName") == "select":
            await control.select_option(label=value)
        else:
            await control.fill(str(value))


async def upload(page, label, name, content):
    data = content.encode() if isinstance(content, str) else content
    await page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


async def go_to(page, tab, view=None):
    for depth, name in enumerate(filter(None, (tab, view))):
        link = page.get_by_role("navigation").nth(depth).get_by_role("link", name=name)
        await link.click()
        await expect(link).to_have_attribute("aria-current", "page")


async def sees(page, *texts):
    for text in texts:
        await expect(page.locator("body")).to_contain_text(text, timeout=PATIENCE_MS)


def tournament_of(page):
    return parse_qs(urlsplit(page.url).fragment)["t"][0]


async def new_event(browser, url, key, name="Club night", form="Pairs", **device):
    """The director's page, with a new event that has no entrants yet."""
    page = await browser.open(f"{url}/director#{urlencode({'key': key})}", **device)
    await fill(page, {"Name of the event": name, form: True})
    await press(page, "Create the event")
    await sees(page, "Who is playing?")
    return page


async def enter_names(page, names):
    """One entry a line, such as `Ann Lee - Bob Ray`."""
    await page.get_by_label("Type or paste names").fill("\n".join(names))
    await press(page, "Preview the names", "Put them on the list")
    await expect(page.get_by_label("Type or paste names")).to_have_value("", timeout=PATIENCE_MS)


async def seat(page, movement=None, rounds=None, boards=None, options=None):
    """By the adviser's first choice, or by `movement` with `boards` a round. `options` are by label."""
    if movement:
        await page.get_by_role("radio", name="Another movement").check()
        await fill(page, {"Kind of movement": movement})
        await fill(page, {"Rounds": rounds} if rounds else {})
        await fill(page, {"Boards a segment" if movement == "Knockout" else "Boards a round": boards} if boards else {})
    if options:
        await page.get_by_text("Options for this movement").click()
        await fill(page, options)
    await press(page, "Seat round 1")
    await expect(page.get_by_text("Who is playing?")).to_be_hidden(timeout=PATIENCE_MS)


async def set_up(browser, url, key, *, name="Club night", form="Pairs", count=None, names=(), **movement):
    """From nothing to round 1. `movement` is as for `seat`."""
    page = await new_event(browser, url, key, name, form.capitalize())
    if names:
        await enter_names(page, names)
    if count:
        await page.get_by_label(re.compile("^Number of")).fill(str(count))
    await seat(page, **movement)
    return page


async def printed(browser, page, sheet):
    """The sheet in a window of its own, ready to print."""
    before_play = sheet in ("Table cards", "Guide cards", "Starting seats", "Blank travellers", "Score slips")
    await go_to(page, *(("Seating", "Cards to print") if before_play else ("Ranking", "Print and files")))
    address = await page.get_by_role("main").get_by_role("link", name=sheet).evaluate("link => link.href")
    paper = await browser.new_tab(page.context, address)
    await expect(paper.get_by_role("button", name="Print")).to_be_enabled(timeout=PATIENCE_MS)
    return paper


async def rows_of(part):
    """The text of each cell, in the rows below the headings."""
    rows = (await part.get_by_role("row").all())[1:]
    return [[text.strip() for text in await row.get_by_role("cell").all_text_contents()] for row in rows]


async def table_codes(browser, page):
    """By table, as read off the table cards. The director's page is left on the tab Room."""
    paper = await printed(browser, page, "Table cards")
    codes = ["".join(code.split()) for code in await paper.locator("code").all_text_contents()]
    await paper.close()
    await go_to(page, "Room")
    return {code.rpartition("-")[0]: code for code in codes}
