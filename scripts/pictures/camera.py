"""A browser that finds buttons by their words in one language, and saves what it sees."""

import io
import json
import re
import shutil
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps
from playwright.async_api import Browser, Locator, Page, async_playwright, expect

HOST = "club.test"  # pages show a QR code only at an address that phones could reach
LAPTOP, PHONE, PROJECTOR = (1000, 700), (390, 780), (1280, 720)
LOCALES = {"en": "en-GB", "nb": "nb-NO"}
PATIENCE_MS = 30_000

_FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-gpu",
]
_RING = """(element, on) => Object.assign(element.style, {
  outline: on ? "3px solid #e8590c" : "", outlineOffset: on ? "3px" : "" })"""
_EDGES = """(element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return [left, top, right, bottom].map(Math.round) }"""
_GAP, _FRAME = 18, "#9aa39c"


@asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=program, args=_FLAGS) as browser,
    ):
        yield browser


@asynccontextmanager
async def _posed(subject: Page | Locator, ring: Sequence[Locator]) -> AsyncIterator[Page]:
    """Its page, with the rings drawn, the pointer out of the way and every image loaded."""
    page = subject if isinstance(subject, Page) else subject.page
    for each in ring:
        await each.evaluate(_RING, True)
    await page.mouse.move(0, 0)
    await page.wait_for_function("() => [...document.images].every((image) => image.complete)")
    yield page
    for each in ring:
        await each.evaluate(_RING, False)


class Camera:
    """Wherever a `key` is asked for, it is that of a string in `web/strings/`."""

    def __init__(self, browser: Browser, language: str, folder: Path) -> None:
        self.browser, self.language, self.folder = browser, language, folder
        self._strings: dict[str, str] = json.loads(
            (files("topboard_clients") / "web" / "strings" / f"{language}.json").read_bytes()
        )

    def words(self, key: str, **values: object) -> str:
        return re.sub(r"\{(\w+)\}", lambda blank: str(values[blank[1]]), self._strings[key])

    def either(self, en: str, nb: str) -> str:
        """For what a director types, such as an event's name."""
        return nb if self.language == "nb" else en

    async def open(self, address: str, size: tuple[int, int] = LAPTOP, **options: Any) -> Page:
        """On a device of its own."""
        device = await self.browser.new_context(
            viewport={"width": size[0], "height": size[1]}, locale=LOCALES[self.language], **options
        )
        device.set_default_timeout(PATIENCE_MS)
        page = await device.new_page()
        await page.goto(address.replace("127.0.0.1", HOST))
        return page

    def button(self, within: Page | Locator, key: str, **values: object) -> Locator:
        """Or a link."""
        name = self.words(key, **values)
        return within.get_by_role("button", name=name, exact=True).or_(
            within.get_by_role("link", name=name, exact=True)
        )

    async def press(self, within: Page | Locator, key: str, **values: object) -> None:
        await self.button(within, key, **values).click()

    def field(self, within: Page | Locator, key: str, **values: object) -> Locator:
        page = within if isinstance(within, Page) else within.page
        labelled = within.get_by_label(self.words(key, **values), exact=True)
        return labelled.and_(page.locator("input, select, textarea"))

    def card(self, page: Page, key: str, **values: object) -> Locator:
        return page.get_by_role("region", name=self.words(key, **values), exact=True)

    async def go_to(self, page: Page, tab: str, view: str | None = None) -> None:
        """On the director's page, by the ids in `director/tabs.js`."""
        for depth, key in enumerate([f"tab.{tab}", *([f"view.{view}"] if view else [])]):
            link = page.get_by_role("navigation").nth(depth).get_by_role("link", name=self.words(key))
            await link.click()
            await expect(link).to_have_attribute("aria-current", "page", timeout=PATIENCE_MS)

    async def sees(self, page: Page, key: str, **values: object) -> None:
        await expect(page.locator("body")).to_contain_text(self.words(key, **values), timeout=PATIENCE_MS)

    async def save(self, name: str, subject: Page | Locator, ring: Sequence[Locator] = ()) -> None:
        """A page's window, or one part of it. `ring` marks what the reader is to press."""
        async with _posed(subject, ring):
            picture = Image.open(io.BytesIO(await subject.screenshot(animations="disabled")))
        self._write(name, picture)

    def _write(self, name: str, picture: Image.Image) -> None:
        path = self.folder / f"{name}.png"
        self.folder.mkdir(parents=True, exist_ok=True)
        # The guide is installed with Topboard, and a palette makes its pictures a third of the size.
        picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(path, optimize=True)
        print(path, flush=True)

    async def shoot(self, *parts: Page | Locator, ring: Sequence[Locator] = (), margin: int = 8) -> Image.Image:
        """A page's window, or the least rectangle round some parts of it, for `save_row`."""
        async with _posed(parts[0], ring) as page:
            await page.evaluate("document.activeElement?.blur(); scrollTo(0, 0)")
            edges = [await each.evaluate(_EDGES) for each in parts if isinstance(each, Locator)]
            picture: Image.Image = Image.open(
                io.BytesIO(await page.screenshot(full_page=bool(edges), animations="disabled"))
            )
        if not edges:
            return picture
        left, top, right, bottom = zip(*edges, strict=True)
        return picture.crop(
            (
                max(0, min(left) - margin),
                max(0, min(top) - margin),
                min(picture.width, max(right) + margin),
                min(picture.height, max(bottom) + margin),
            )
        )

    def save_row(self, name: str, *shots: Image.Image) -> None:
        """Side by side, each with a thin frame."""
        row = Image.new(
            "RGB",
            (sum(each.width + _GAP for each in shots) - _GAP + 2, max(each.height for each in shots) + 2),
            "white",
        )
        left = 0
        for each in shots:
            row.paste(ImageOps.expand(each.convert("RGB"), 1, _FRAME), (left, 0))
            left += each.width + _GAP
        self._write(name, row)

    async def save_parts(self, name: str, *parts: Page | Locator, ring: Sequence[Locator] = ()) -> None:
        self.save_row(name, await self.shoot(*parts, ring=ring))
