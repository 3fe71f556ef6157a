"""The websocket over which a hall's laptop sends its copy."""

import asyncio
import time
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from topboard.club.addresses import check_address
from topboard.errors import InputError, RefusalError, code_of
from topboard.store.interface import StoreError
from topboard.wire.codec import pack
from topboard.wire.publishing import BEAT_S, Hello, RequestDecoder
from topboard.wire.server_messages import Failure
from topboard_server.access.keys import staff_holding
from topboard_server.access.limits import MAX_CLUBS, MAX_PUBLISHER_SOCKETS
from topboard_server.access.origins import address_of, bearer_key
from topboard_server.access.rights import may
from topboard_server.copies.receiver import Receiver
from topboard_server.live.socket_writer import Frame, writer_for
from topboard_server.metrics import count_refusal
from topboard_server.services import RECORDS_MAX_AGE_S, Services

_SILENT_S = 12 * BEAT_S  # a large message on a slow line holds up the beats behind it
_LEAST_COST_BYTES = 5000  # of a message, so that small ones are limited too


async def serve_publisher(socket: WebSocket) -> None:
    if "origin" in socket.headers:  # no page publishes
        await socket.close()
        return
    await socket.accept()
    await _PublisherSession(socket).run()


class _PublisherSession:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._services: Services = socket.app.state.services
        self._club: str = socket.path_params["club"]
        self._key = bearer_key(socket)
        self._writer = writer_for(socket, lambda: None)
        self._decoder = RequestDecoder()
        self._heard = time.time()

    async def run(self) -> None:
        sockets = self._services.publisher_sockets
        try:
            name = await self._admit()
            if sockets[self._club] >= MAX_PUBLISHER_SOCKETS:
                raise RefusalError("busy", "Too many computers are publishing to this club.", retry_after=5)
            sockets[self._club] += 1
            try:
                await self._serve(name)
            finally:
                sockets[self._club] -= 1
        except InputError as error:
            self._refuse(error)
        except StoreError:
            self._refuse(RefusalError("store_down", "The public server cannot store anything just now."))
        except (TimeoutError, WebSocketDisconnect):
            pass
        await self._writer.finish()
        with suppress(RuntimeError, WebSocketDisconnect):  # the other end went first
            await self._socket.close()

    async def _admit(self) -> str:
        """The key's name. The server's own key may publish a club that it does not have yet."""
        clubs = self._services.clubs
        check_address(self._club)
        who = await self._services.identify(self._club, None, self._key, address_of(self._socket))
        if not may(who, ("publisher", "server")):
            raise RefusalError("forbidden" if self._key else "bad_key", "Publishing takes a publisher's key.")
        if not await clubs.exists(self._club):
            if len(await clubs.all()) >= MAX_CLUBS:
                raise RefusalError("too_large", f"A server holds at most {MAX_CLUBS:,} clubs.")
            await clubs.add(self._club)
        self._writer.trust()
        self._writer.keep()
        return who.author

    async def _serve(self, name: str) -> None:
        hello, _ = self._decoder.decode(await self._receive())
        if not isinstance(hello, Hello):
            raise InputError("A publisher begins with `hello`.")
        receiver = await Receiver.start(self._services.copies, self._club, name, hello)
        try:
            welcome = await receiver.welcome()
            self._tell(welcome)
            await self._pay(len(welcome.events) * _LEAST_COST_BYTES)
            while await self._take(receiver, await self._receive()):
                pass
        except Exception:  # but not when cancelled, since the store is then about to be closed
            with suppress(StoreError):
                await receiver.end(self._heard)
            raise

    async def _take(self, receiver: Receiver, data: bytes) -> bool:
        """False if the socket has been replaced."""
        request, size = self._decoder.decode(data)
        records = await self._services.clubs.records(self._club, RECORDS_MAX_AGE_S)
        if not (self._services.keys.is_director(self._key) or staff_holding(records, self._key)):
            raise RefusalError("revoked", "The club's owner has revoked this key.")
        if not await receiver.is_current():
            return False
        try:
            self._tell(await receiver.carry_out(request))
        except InputError as error:
            self._refuse(error)
        await self._pay(size + receiver.bytes_read)
        return True

    async def _receive(self) -> bytes:
        async with asyncio.timeout(_SILENT_S):
            event = await self._socket.receive()
        if event["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        self._heard = time.time()
        data: bytes | None = event.get("bytes")
        if data is None:
            raise InputError("A publisher's messages are binary.")
        return data

    async def _pay(self, size: int) -> None:
        """A laptop that sends too much is only read more slowly."""
        await asyncio.sleep(self._services.published_bytes.of(self._club).borrow(max(size, _LEAST_COST_BYTES)))

    def _refuse(self, error: InputError) -> None:
        code = code_of(error)
        count_refusal(code)
        self._tell(Failure(code=code, reason=str(error).encode(errors="replace").decode(), details={}))

    def _tell(self, message: object) -> None:
        self._writer.tell([Frame(pack(message), "msgpack")])
