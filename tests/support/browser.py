"""The system's Chromium, on a name that is not a secure origin, as a hall's tablets see the laptop."""

import shutil

from playwright.async_api import async_playwright

FLAGS = [
    "--host-resolver-rules=MAP club.test 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
]


class Browser:
    async def __aenter__(self):
        self.errors = []
        self._playwright = await async_playwright().start()
        program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))))
        self.chromium = await self._playwright.chromium.launch(executable_path=program, args=FLAGS)
        return self

    async def __aexit__(self, *error):
        await self.chromium.close()
        await self._playwright.stop()

    async def open(self, url, width=1280, height=800, **options):
        """A page on a device of its own. Its console's errors are collected in `errors`."""
        device = await self.chromium.new_context(viewport={"width": width, "height": height}, **options)
        page = await device.new_page()
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        await page.goto(url.replace("127.0.0.1", "club.test"))
        return page
