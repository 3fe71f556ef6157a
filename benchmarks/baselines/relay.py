"""The least that a live server could do on Topboard's stack: a durable XADD, an XREAD and a broadcast.

Given a number of results to a round, it broadcasts only when a round is complete: one frame to each table and viewer.
"""

import asyncio
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import uvicorn
import uvloop
from redis.asyncio import Redis
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from topboard.wire.codec import pack, unpack
from topboard_server.access.limits import SocketCount
from topboard_server.hosting.private_redis import private_redis
from topboard_server.live.socket_writer import DirectProtocol, Frame, SocketWriter, writer_for


class Relay:
    def __init__(self, redis: Any, round_size: int) -> None:
        self.redis = redis
        self.round_size = round_size
        self.passed_on = 0
        self.tables: set[SocketWriter] = set()
        self.viewers: set[SocketWriter] = set()
        self.senders: dict[str, SocketWriter] = {}
        self.queue: list[bytes] = []
        self.queued = asyncio.Event()

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        outlet = writer_for(socket, lambda: None)
        (self.viewers if socket.path_params["role"] == "viewer" else self.tables).add(outlet)
        async for data in socket.iter_bytes():
            self.senders[unpack(data)["command"]["id"]] = outlet
            self.queue.append(data)
            self.queued.set()
        self.viewers.discard(outlet)

    async def store(self) -> None:
        """Pipelined: all that arrived during one write shares the next."""
        while await self.queued.wait():
            batch, self.queue = self.queue, []
            self.queued.clear()
            async with self.redis.pipeline(transaction=False) as pipeline:
                for data in batch:
                    pipeline.xadd("results", {"data": data})
                await pipeline.execute()

    async def pass_on(self) -> None:
        after = b"0"
        while True:
            for _, entries in await self.redis.xread({"results": after}, block=0):
                after = entries[-1][0]
                verdicts: dict[SocketWriter, list[Frame]] = {}  # one write for each sender, as in Topboard
                for _, fields in entries:
                    command = unpack(fields[b"data"])["command"]["id"]
                    verdict = pack({"type": "verdict", "id": command, "status": "accepted"})
                    verdicts.setdefault(self.senders.pop(command), []).append(Frame(verdict, "msgpack"))
                    frame = Frame(fields[b"data"], "msgpack")
                    for viewer in () if self.round_size else self.viewers:
                        viewer.show("results", frame)
                for sender, frames in verdicts.items():
                    sender.tell(frames)
                self.passed_on += len(entries)
                if self.round_size and self.passed_on % self.round_size == 0:
                    for each in (*self.viewers, *self.tables):
                        each.show("results", frame)


async def main(port: int, folder: Path, round_size: int = 0) -> None:
    async with private_redis(folder) as url:
        relay = Relay(Redis.from_url(url, socket_timeout=None), round_size)
        app = Starlette(routes=[WebSocketRoute("/{role}", relay.serve)])
        app.state.services = SimpleNamespace(sockets=SocketCount())  # which the protocol tells of a closed socket
        config = uvicorn.Config(app, port=port, ws=DirectProtocol, ws_per_message_deflate=False, log_level="error")
        await asyncio.gather(uvicorn.Server(config).serve(), relay.store(), relay.pass_on())


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1]), Path(sys.argv[2]), *map(int, sys.argv[3:])))
