"""Holding what a page shows to axe-core's rules, and to the width of its screen."""

import json
from functools import cache
from importlib.resources import files
from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_WAITING = ("desk.loading", "connection.connecting", "setup.working", "play.solving")

_COUNT_REQUESTS = """{
  const ask = window.fetch;
  window.asking = 0;
  window.fetch = (...request) => {
    window.asking++;
    return ask(...request).finally(() => window.asking--);
  };
}"""
_SETTLE = """async (waiting) => {
  for (let before, still = 0; still < 3; before = document.body.innerHTML) {
    await new Promise(requestAnimationFrame);
    const busy = window.asking || waiting.some((words) => document.body.innerText.includes(words));
    still = busy || document.body.innerHTML !== before ? 0 : still + 1;
  }
}"""
_FAULTS = """async () => {
  // A key that shows `+1 11` is named `+1 (11 tricks)`. The rule skips what is in brackets, and so misses the 11.
  axe.configure({ rules: [{ id: "label-content-name-mismatch", selector: ":not(.keys.tricks > button)" }] });
  const { violations } = await axe.run({ preload: false, selectors: false, resultTypes: ["violations"] });
  const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`);
  for (const box of document.querySelectorAll("html, dialog")) {
    const excess = box.scrollWidth - box.clientWidth;
    if (excess > 0) faults.push(`overflow: ${box.localName} is ${excess} px too wide`);
  }
  return faults;
}"""


@cache
def _strings(language):
    return json.loads((files("topboard_clients") / "web" / "strings" / f"{language}.json").read_bytes())


class Audit:
    """One device that goes from view to view. What is wrong with each is gathered in `faults`."""

    def __init__(self, page, debugger, language, pictures):
        self.page, self.language, self.words = page, language, _strings(language)
        self._debugger = debugger  # it runs a long script much sooner than `page.evaluate` does
        self.faults, self.seen, self._pictures = [], [], pictures

    @classmethod
    async def open(cls, browser, language, width, theme, pictures=None):
        """With a folder in `pictures`, each view is photographed too."""
        assert AXE.exists(), "axe-core is missing: run `npm ci`"
        page = await browser.open(
            "about:blank", width, 640, locale=language, color_scheme=theme, reduced_motion="reduce"
        )
        await page.add_init_script(_COUNT_REQUESTS)
        return cls(page, await page.context.new_cdp_session(page), language, pictures)

    async def visit(self, address):
        """A page loads itself again when the event, key or sheet after its `#` changes."""
        async with self.page.expect_event("load"):
            await self.page.goto(address.replace("127.0.0.1", "club.test"), wait_until="commit")

    async def press(self, key):
        """The last button whose words are this string."""
        await self.page.get_by_role("button", name=self.words[key], exact=True).last.click()

    async def check(self, name, ready):
        """`ready` selects something that the view has once it is drawn."""
        await self.page.locator(ready).first.wait_for(state="attached")
        if not await self.page.evaluate("'axe' in window"):
            await self._debugger.send("Runtime.evaluate", {"expression": AXE.read_text("utf-8")})
        await self.page.evaluate(_SETTLE, [self.words[key] for key in _WAITING])
        self.faults += (f"{name}: {fault}" for fault in await self.page.evaluate(_FAULTS))
        self.seen.append(name)
        if self._pictures:
            await self.page.screenshot(path=self._pictures / f"{len(self.seen):03} {name}.png", full_page=True)

    async def links(self, selector):
        await self.page.locator(selector).first.wait_for()
        return await self.page.locator(selector).evaluate_all("all => all.map((link) => link.getAttribute('href'))")

    async def go(self, fragment):
        await self.page.evaluate("fragment => { location.hash = fragment; }", fragment)
