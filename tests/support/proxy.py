"""A TCP proxy on loopback whose lines can be cut."""

import asyncio
import random
from contextlib import suppress


class Proxy:
    """Each new line goes to one of `ports` that answers."""

    def __init__(self, *ports):
        self.ports = ports
        self.swallows = ()  # "requests", "answers" or both, until the next cut
        self._lines = set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *error):
        self._listener.close()
        self.cut()
        await asyncio.sleep(0.05)

    def cut(self):
        for writer in self._lines:
            writer.transport.abort()
        self.swallows = ()

    async def _carry(self, reader, writer):
        for port in random.sample(self.ports, len(self.ports)):
            with suppress(OSError):
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
                self._lines |= {writer, far_writer}
                await asyncio.gather(
                    self._pump(reader, far_writer, "requests"), self._pump(far_reader, writer, "answers")
                )
                self._lines -= {writer, far_writer}
                return
        writer.close()

    async def _pump(self, reader, writer, what):
        with suppress(OSError):
            while (data := await reader.read(65536)) and not writer.is_closing():
                if what not in self.swallows:
                    writer.write(data)
        writer.close()
