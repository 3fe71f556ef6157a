"""The system's Chromium, on a name that is not a secure origin, as a hall's tablets see the laptop."""

import shutil

from playwright.async_api import async_playwright

FLAGS = [
    "--host-resolver-rules=MAP club.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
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
        self._tolerated = []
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
        return await self.new_tab(device, url)

    async def new_tab(self, device, url):
        """Another page on a device, which is a page's `context`."""
        page = await device.new_page()
        page.on("console", self._note)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        await page.goto(url.replace("127.0.0.1", "club.test"))
        return page

    def tolerate(self, *texts):
        """Chromium logs each failed request as an error. A test that causes some names them here."""
        self._tolerated += texts

    def _note(self, message):
        if message.type == "error" and not any(text in message.text for text in self._tolerated):
            self.errors.append(message.text)
