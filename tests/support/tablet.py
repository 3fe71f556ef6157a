"""Using the table's page by taps, and a wifi that can be cut."""

import asyncio
import re
from contextlib import suppress
from urllib.parse import urlencode, urlsplit

from playwright.async_api import expect

from topboard.bridge.contract import parse_contract
from topboard.model.deal import SEAT_NAMES

STRAINS = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades", "NT": "No trumps"}
PATIENCE_MS = 30_000


class Tablet:
    """The table's page in English."""

    def __init__(self, page):
        self.page = page

    @classmethod
    async def open(cls, browser, url, tournament, code, width=390, height=844, **options):
        """As from the table's QR code, on a device of its own."""
        address = f"{url}/table#{urlencode({'t': tournament, 'key': code})}"
        return cls(await browser.open(address, width, height, **options))

    async def tap(self, *names):
        for name in names:
            await self.page.get_by_role("button", name=name, exact=True).click()

    async def sees(self, *texts):
        for text in texts:
            await expect(self.page.locator("body")).to_contain_text(text, timeout=PATIENCE_MS)

    def board(self, number):
        """A board's button on the round's screen."""
        return self.page.get_by_role("button", name=re.compile(rf"^Board {number}\b"))

    async def key_in(self, contract, declarer, tricks, lead=None):
        """From the keypad up to East's confirmation."""
        bid = parse_contract(contract)
        await self.tap(str(bid.level), STRAINS[bid.strain], SEAT_NAMES[declarer])
        for doubles in (1, 2):  # a correction starts from what was entered
            key = self.page.get_by_role("button", name="X" * doubles, exact=True)
            if (await key.get_attribute("aria-pressed") == "true") != (bid.doubles == doubles):
                await self.tap("X" * doubles)
                await expect(key).to_have_attribute("aria-pressed", str(bid.doubles == doubles).lower())
        if lead:
            await self.tap("Add the lead (optional)")
            await self.page.get_by_role("group", name="Lead").get_by_role("button", name=STRAINS[lead[0]]).click()
            await self.tap(lead[1].replace("T", "10"))
        await self.page.get_by_role("button", name=f"({tricks} trick").click()

    async def enter(self, board, contract="PASS", declarer=None, tricks=None, lead=None):
        """From the round's screen and back to it."""
        await self.board(board).click()
        await (self.tap("Passed out") if contract == "PASS" else self.key_in(contract, declarer, tricks, lead))
        await self.tap("East confirms", "Continue")

    async def correct(self, board, contract, declarer, tricks):
        await self.board(board).click()
        await self.tap("Correct it")
        await self.key_in(contract, declarer, tricks)
        await self.tap("East confirms", "Continue")

    async def put_off(self, board, how="Play later"):
        """`how` may also be `Skip`."""
        await self.board(board).click()
        await self.tap(how, "East confirms")

    async def play_round(self, round, play):
        """Wait for the round, enter `play(board)` (contract, declarer, tricks) on each board, and finish it."""
        await self.sees(f"Round {round} of")
        for heading in await self.page.get_by_text(re.compile(r"^Board \d+$")).all_text_contents():
            board = int(heading.split()[1])
            await self.enter(board, *play(board))
        await self.tap("Finish the round")


class Wifi:
    """A relay on loopback in front of a test's server. Open pages at `url`."""

    def __init__(self, server_url, browser):
        self.port = urlsplit(server_url).port
        self._browser = browser
        self._lines = set()
        self._up = True

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *error):
        self._listener.close()
        self.cut()

    def cut(self):
        self._browser.tolerate("net::ERR_", "WebSocket connection to")
        self._up = False
        for line in list(self._lines):
            line.transport.abort()

    def mend(self):
        self._up = True

    async def _relay(self, near_reader, near):
        self._lines.add(near)
        with suppress(OSError):
            if self._up:
                far_reader, far = await asyncio.open_connection("127.0.0.1", self.port)
                await asyncio.gather(_pipe(near_reader, far), _pipe(far_reader, near))
        self._lines.discard(near)
        near.transport.abort()


async def _pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()
