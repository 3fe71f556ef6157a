"""A region's owner makes a link, a director pastes it, and a relative watches from home."""

import re
from datetime import date
from urllib.parse import quote

from playwright.async_api import expect

from tests.support.club import evening
from tests.support.proxy import Proxy
from tests.support.publishing import HALL_KEY, PUBLIC_KEY, running
from topboard.commands import MakeFinal

PAIRS = [(f"Kari {name}", f"Ola {name}") for name in ("Dal", "Vik", "Berg", "Moe")]


async def test_from_pairing_to_stopping(browser, store, tmp_path):
    browser.tolerate("400 (Bad Request)", "ERR_CONNECTION_REFUSED", "404 (Not Found)")
    async with (
        running(store, PUBLIC_KEY, club="oslo") as public,
        running(tmp_path / "hall.sqlite") as hall,
        Proxy(public.server.site.port) as line,
    ):
        await public.staff.post("/clubs", {"id": "oslo", "name": "Oslo BK"})
        *opening, last = evening(*PAIRS, day=date.today().isoformat(), final=False)
        night = await hall.staff.play(opening)

        owner = await browser.open(f"{public.server.url}/director#key={PUBLIC_KEY}&club=oslo&tab=publishing")
        await owner.get_by_text("Laptops that publish here").click()
        await owner.get_by_role("button", name="Make a pairing link").click()
        await owner.get_by_label("What to call the laptop").fill("Hall laptop")
        await owner.get_by_role("button", name="Make the link").click()
        link = await owner.get_by_role("dialog").get_by_label("Pairing link", exact=True).input_value()
        await owner.get_by_role("button", name="Done").click()
        await expect((await browser.open(link)).get_by_text("This is a pairing link")).to_be_visible()

        director = await browser.open(f"{hall.server.url}/director#key={HALL_KEY}&tab=publishing")
        card, origin = director.get_by_role("region", name="Live on the web"), f"http://127.0.0.1:{line.port}"
        await card.get_by_label("Pairing link").fill(link[:-5])
        await card.get_by_role("button", name="Start publishing").click()
        await expect(director.get_by_text("This is not a pairing link")).to_be_visible()
        await card.get_by_label("Pairing link").fill(f" {origin}/c/{link.partition('/c/')[2]} ")
        await card.get_by_role("button", name="Start publishing").click()
        await expect(card.get_by_role("status")).to_contain_text("up to date", timeout=30_000)
        await expect(director.get_by_label("Code to paste").first).to_have_value(
            re.compile(f"{origin}/embed.club=oslo")
        )

        projector = await browser.open(f"{hall.server.url}/projector#t={night}")
        code = quote(f"{origin}/player?t={night}", safe="")
        await expect(projector.locator("img.qr")).to_have_attribute("src", f"/api/v1/qr?text={code}")

        phone = await browser.open(f"{public.server.url}/c/oslo", 390, 800)
        await expect(phone.get_by_text("Live from the hall")).to_be_visible()
        await expect(phone.get_by_role("link", name="Director")).to_have_count(0)
        await expect(phone.get_by_role("textbox")).to_have_count(0)
        await phone.get_by_role("link", name="Follow it live").click()
        await phone.get_by_role("button", name="Kari Dal").click()
        await expect(phone.get_by_role("link", name="front page")).to_have_attribute("href", "/c/oslo")
        assert "<title>Club night</title>" in (await public.viewer.http.get(f"/player?t={night}")).text

        desk = await browser.open(f"{hall.server.url}/director#key={HALL_KEY}&t={night}")
        await expect(desk.get_by_role("link", name="Web: live")).to_be_visible()
        ports, line.ports = line.ports, ()
        line.cut()
        await expect(phone.get_by_text("No contact with the hall")).to_be_visible(timeout=30_000)
        await expect(card.get_by_role("status")).to_contain_text("Last up to date", timeout=30_000)
        await expect(desk.get_by_role("link", name="Web: as of")).to_be_visible(timeout=30_000)
        await hall.staff.send(night, last, MakeFinal())
        line.ports = ports
        await expect(phone.get_by_text("100.00").first).to_be_visible(timeout=30_000)
        await expect(phone.get_by_text("No contact with the hall")).to_have_count(0)

        await card.get_by_role("button", name="Stop publishing").click()
        await director.get_by_label("Also remove the results").check()
        await director.get_by_role("dialog").get_by_role("button", name="Stop publishing").click()
        await expect(card.get_by_label("Pairing link")).to_be_visible()
        assert (await public.viewer.get("events"))["events"] == []
