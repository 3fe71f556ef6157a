"""The system's Chromium, on a name that is not a secure origin, as a hall's tablets see the laptop."""

import shutil
from contextlib import AsyncExitStack, asynccontextmanager

from playwright.async_api import async_playwright

# Chromium heeds only the last --disable-features, so ours has to repeat those of Playwright's that apply here.
_OFF_IN_PLAYWRIGHT = (
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning"
)
# Each device has an unseen window. The menus of its address bar are web pages, which cost more to load than ours.
_NEVER_USED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"
)
# The first has no windows, so a new device costs it far less.
PROGRAMS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
FLAGS = [
    "--host-resolver-rules=MAP club.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    f"--disable-features={_OFF_IN_PLAYWRIGHT},{_NEVER_USED}",
]


@asynccontextmanager
async def launched():
    program = next(filter(None, map(shutil.which, PROGRAMS)))
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=program, args=FLAGS) as chromium,
    ):
        yield chromium


class Browser:
    """Devices in a Chromium of their own, or in a running one, which is left with none open."""

    def __init__(self, chromium=None):
        self.chromium = chromium

    async def __aenter__(self):
        self.errors = []
        self._tolerated = []
        self._own = AsyncExitStack()
        self.chromium = self.chromium or await self._own.enter_async_context(launched())
        return self

    async def __aexit__(self, *error):
        async with self._own:
            for device in self.chromium.contexts:
                await device.close()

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
