"""The system's Firefox, driven over WebDriver BiDi. Playwright needs a Firefox of its own making."""

import asyncio
import json
import shutil
from contextlib import asynccontextmanager
from itertools import count
from subprocess import DEVNULL

from websockets.asyncio.client import connect

PATIENCE_S = 90
PREFERENCES = {
    "network.dns.localDomains": "club.test",
    "network.dns.disabled": True,  # so no other name leads anywhere
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.security.https_first": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.enabled": False,
    "intl.accept_languages": "en",
}


@asynccontextmanager
async def launched_firefox(profile):
    """`profile` is an empty folder."""
    program = next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))))
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    flags = ("--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
    process = await asyncio.create_subprocess_exec(program, *flags, stdout=DEVNULL, stderr=DEVNULL)
    try:
        announced = profile / "WebDriverBiDiServer.json"
        async with asyncio.timeout(PATIENCE_S):
            while not (announced.exists() and announced.stat().st_size):
                assert process.returncode is None, "Firefox did not start"
                await asyncio.sleep(0.05)
        address = "ws://{ws_host}:{ws_port}/session".format(**json.loads(announced.read_bytes()))
        async with connect(address, proxy=None, max_size=None, open_timeout=PATIENCE_S) as socket:
            firefox = Firefox(socket)
            await firefox.ask("session.new", capabilities={})
            await firefox.ask("session.subscribe", events=["log.entryAdded"])
            yield firefox
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


class Firefox:
    """Its pages' errors are collected in `errors`."""

    def __init__(self, socket):
        self.errors, self._socket, self._ids = [], socket, count()

    async def ask(self, method, **params):
        await self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(await self._socket.recv()))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    async def open(self, url):
        """Gives a window. A tab behind another would not be drawn."""
        window = (await self.ask("browsingContext.create", type="window"))["context"]
        await self.ask(
            "browsingContext.navigate", context=window, url=url.replace("127.0.0.1", "club.test"), wait="complete"
        )
        return window

    async def find(self, window, xpath):
        """Waits for the element."""
        sought = {"context": window, "locator": {"type": "xpath", "value": xpath}}
        async with asyncio.timeout(PATIENCE_S):
            while not (found := (await self.ask("browsingContext.locateNodes", **sought))["nodes"]):
                await asyncio.sleep(0.05)
        return {"sharedId": found[0]["sharedId"]}

    async def tap(self, window, words):
        """With the pointer, on the first button that has these words or this label."""
        named = f"contains(., '{words}') or .//@aria-label[contains(., '{words}')]"
        button = await self.find(window, f"//button[not(@disabled)][{named}]")
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": {"type": "element", "element": button}}
        steps = [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        await self.ask(
            "input.performActions", context=window, actions=[{"type": "pointer", "id": "mouse", "actions": steps}]
        )
        await self.ask("input.releaseActions", context=window)  # or the next tap could count as a double click
