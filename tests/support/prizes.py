"""Listing and revealing prizes on the director's page, by clicks and in English."""

from playwright.async_api import expect

from tests.support.setting_up import PATIENCE_MS, fill, go_to, press

_IN_SIGHT = {"Ranking list", "Amounts", "Direction or field"}


async def list_prizes(page, *rows):
    """Adds the rows and saves. Each is by label, such as `{"Ranking list": "Session 2", "Amounts": "50, 30"}`."""
    await go_to(page, "Ranking", "Prizes")
    form = page.get_by_role("region", name="Prizes", exact=True)
    groups = form.locator("fieldset")
    blank = not await groups.last.get_by_role("textbox").first.input_value()
    for number, values in enumerate(rows):
        if number or not blank:
            count = await groups.count()
            await press(form, "Add more prizes")
            await expect(groups).to_have_count(count + 1)
        if values.keys() - _IN_SIGHT:
            await groups.last.get_by_text("Trophies and conditions").click()
        await fill(groups.last, values)
    await press(form, "Save")
    await expect(form.get_by_role("button", name="Discard")).to_be_hidden(timeout=PATIENCE_MS)


def winners(page, ranking="Overall"):
    """The rows of one list's prizes, on the director's page or on paper."""
    return page.get_by_role("region", name=ranking, exact=True).locator("tbody tr")


async def start_prize_giving(page):
    await press(page, "Reveal on the projector", "Start")
    await expect(page.get_by_text("No prize is showing yet.")).to_be_visible(timeout=PATIENCE_MS)
