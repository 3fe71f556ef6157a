"""One socket to one tournament, kept up for as long as the `async with` lasts."""

import asyncio
import random
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, Self, TypeVar

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidURI, WebSocketException
from websockets.typing import Subprotocol

from topboard.errors import InputError, RefusalError
from topboard.log.protocol import Command, Verdict
from topboard.model.shapes import to_plain
from topboard.wire.codec import pack, unpack

T = TypeVar("T")

_HOPELESS = ("bad_key", "revoked", "no_tournament")
_LONGEST_PAUSE_S = 3.0


class Connection:
    """Commands go in order, and are kept and offered again on every reconnection until the event is final.

    `status` is `online`, `offline`, or `store_down` while the server cannot store results. After `patience_s`
    without being online, whatever is being waited for raises ConnectionError.
    """

    def __init__(self, url: str, tournament: str, key: str = "", *, patience_s: float = 120.0) -> None:
        self.url = url.rstrip("/")
        self.tournament = tournament
        self.pages: dict[str, Any] = {}
        self.status: Literal["online", "offline", "store_down"] = "offline"
        self._key = key
        self._patience_s = patience_s
        self._device = secrets.token_urlsafe(9)
        self._watched = {"event": None}
        self._kept: dict[str, dict[str, Any]] = {}
        self._verdicts: dict[str, Verdict] = {}
        self._welcome: dict[str, Any] = {}
        self._served = False  # whether this socket has had a page: that proves the store, which a welcome does not
        self._outbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._news = asyncio.Event()
        self._failure: Exception | None = None
        self._task: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._stay_connected())
        try:
            await self.until(lambda: self._welcome and self.status == "online")
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *error: object) -> None:
        if self._task is not None:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)

    def watch(self, *pages: str) -> None:
        """Keep these pages up to date in `pages`. One that does not exist is None."""
        if new := [page for page in pages if page not in self._watched]:
            self._watched.update(dict.fromkeys(new))
            self._outbox.put_nowait({"type": "subscribe", "pages": new})

    async def page(self, name: str, when: Callable[[Any], object] = lambda _: True) -> Any:
        """Watch a page, and give it once it exists and `when` holds of it."""
        self.watch(name)
        await self.until(lambda: self.pages.get(name) is not None and when(self.pages[name]))
        return self.pages[name]

    async def until(self, found: Callable[[], T | None]) -> T:
        """Wait until `found`, which is tried after every message, gives something true."""
        while not (value := found()):
            if self._failure is not None:
                raise self._failure
            await self._news.wait()
        return value

    async def send(self, command: Command) -> Verdict:
        """Wait until the command is accepted or refused, through any outage."""
        self._kept[command.id] = to_plain(command)
        self._outbox.put_nowait({"type": "command", "command": self._kept[command.id]})
        self._verdicts.pop(command.id, None)
        return await self.until(lambda: self._verdicts.get(command.id))

    async def do(self, command: Command) -> Verdict:
        """Like `send`, but a refusal raises RefusalError."""
        verdict = await self.send(command)
        if verdict.status == "refused":
            raise RefusalError(verdict.code, verdict.reason, **verdict.details)
        return verdict

    async def _stay_connected(self) -> None:
        address = f"{self.url.replace('http', 'ws', 1)}/api/v1/tournaments/{self.tournament}/socket"
        offered = [Subprotocol("topboard.v1.msgpack")]
        pause, last_seen = 0.05, time.monotonic()
        while self._failure is None:
            self._served = False
            try:
                async with connect(
                    address, subprotocols=offered, compression=None, max_size=None, proxy=None
                ) as socket:
                    await self._converse(socket)
            except InvalidURI:
                self._failure = InputError(f"{self.url} is not a server's address, such as http://localhost:8080.")
            except (OSError, EOFError, WebSocketException) as error:
                if not self._served and time.monotonic() - last_seen > self._patience_s:
                    trouble = "cannot store results." if self.status == "store_down" else f"does not answer: {error}"
                    self._failure = self._failure or ConnectionError(f"{self.url} {trouble}")
            if self._served:
                pause, last_seen = 0.05, time.monotonic()
            if self.status == "online":
                self.status = "offline"
            self._wake()
            pause = min(pause * 2, _LONGEST_PAUSE_S)
            await asyncio.sleep(random.uniform(pause / 2, pause))  # so that a hall does not return all at once

    async def _converse(self, socket: ClientConnection) -> None:
        self._outbox = asyncio.Queue()
        outbox = self._outbox
        outbox.put_nowait({"type": "hello", "key": self._key, "device": self._device})
        outbox.put_nowait({"type": "subscribe", "pages": list(self._watched)})
        for command in self._kept.values():
            outbox.put_nowait({"type": "command", "command": command})

        async def write() -> None:
            with suppress(WebSocketException):
                while True:
                    await socket.send(pack(await outbox.get()))

        writing = asyncio.create_task(write())
        try:
            while True:
                self._receive(unpack(await socket.recv(decode=False)))
                self._wake()
        finally:
            writing.cancel()

    def _receive(self, message: dict[str, Any]) -> None:
        match message.pop("type"):
            case "page":
                self.status, self._served = "online", True
                self.pages[message["page"]] = message["data"]
                if message["page"] == "event" and message["data"] and message["data"]["final"]:
                    self._kept = {name: kept for name, kept in self._kept.items() if name not in self._verdicts}
            case "welcome":
                self._welcome = message
            case "verdict" if message["status"] != "held":
                self._decided(message["status"] == "accepted", message)
            case "error" if message["id"] is not None:
                self._decided(False, message)
            case "error" if message["code"] == "store_down":
                self.status = "store_down"
            case "error" if message["code"] in _HOPELESS or "page" in message["details"]:
                self._failure = RefusalError(message["code"], message["reason"])

    def _decided(self, accepted: bool, message: dict[str, Any]) -> None:
        self._verdicts[message["id"]] = Verdict(
            id=message["id"],
            status="accepted" if accepted else "refused",
            code=message["code"],
            reason=message["reason"],
            details=message["details"],
        )
        if not accepted:  # offered again to a log that has lost its tail, it might be taken
            self._kept.pop(message["id"], None)
        elif (kept := self._kept.get(message["id"])) and kept["type"] == "submit_result":
            kept["accepted_before"] = True

    def _wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()
