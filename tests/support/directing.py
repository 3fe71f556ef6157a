"""Using the director's page during play, in English."""

from urllib.parse import urlencode

from playwright.async_api import expect

from tests.support.setting_up import go_to

PATIENCE_MS = 30_000


class Desk:
    def __init__(self, page):
        self.page = page
        self.dialog = page.get_by_role("dialog").last
        self.attention = page.get_by_role("region", name="Needs attention")
        self.box = page.get_by_role("textbox", name="Result", exact=True)

    @classmethod
    async def open(cls, browser, url, tournament, key, width=1280, height=800, **options):
        address = f"{url}/director#{urlencode({'t': tournament, 'key': key})}"
        return cls(await browser.open(address, width, height, **options))

    async def tab(self, name, view=None):
        await go_to(self.page, name, view)

    async def click(self, name, within=None):
        await (within or self.page).get_by_role("button", name=name, exact=True).click()

    async def sees(self, *texts, within=None):
        for text in texts:
            await expect(within or self.page.locator("body")).to_contain_text(text, timeout=PATIENCE_MS)

    def row(self, text):
        return self.page.get_by_role("main").get_by_role("row").filter(has_text=text)

    def item(self, text):
        return self.page.get_by_role("listitem").filter(has_text=text)

    async def type(self, *entries):
        """Into the result box, with Enter after each and no pause for the page."""
        await self.box.focus()
        for entry in entries:
            await self.page.keyboard.type(entry)
            await self.page.keyboard.press("Enter")

    async def fill(self, fields):
        """The open dialog's fields, by label. A menu takes an option's words, and a check box a truth value."""
        for label, value in fields.items():
            field = self.dialog.get_by_label(label, exact=True).first
            if isinstance(value, bool):
                await field.set_checked(value)
            elif await field.evaluate("field => field.localName") == "select":
                await field.select_option(label=str(value))
            else:
                await field.fill(str(value))

    async def finish(self, name="Save"):
        await self.click(name, self.dialog)
        await expect(self.page.get_by_role("dialog")).to_have_count(0, timeout=PATIENCE_MS)

    async def approve(self, *texts):
        """The preview, which must say all of `texts`."""
        await self.sees("What this will change", *texts, within=self.dialog)
        await self.finish("Make the change")

    async def change(self, entrant, what, fields, *previewed):
        """From the tab Players."""
        await self.click("Change", self.row(entrant).last)
        await self.click(what, self.dialog)
        await self.fill(fields)
        await self.click("Continue", self.dialog)
        await self.approve(*previewed)
