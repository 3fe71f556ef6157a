"""One folder on the public server, and sending it what differs."""

import asyncio
import time
from collections.abc import Callable, Iterator, Mapping

from topboard.exports.copy.event import Document
from topboard.exports.copy.shapes import check_size
from topboard.wire.codec import pack
from topboard.wire.publishing import MAX_DOCUMENTS_AT_ONCE, Contents, Digest, Done, Open, Write, combined, digest_of
from topboard_server.access.rate_limits import FairScheduler
from topboard_server.publishing.link import Link

_BATCH_BYTES = 128_000  # a ranking may have to wait behind one
_SLICE_S = 0.002  # the hall's own work may have to wait behind one


class RemoteFolder:
    def __init__(self, link: Link, name: str, digests: dict[str, Digest], changed: float) -> None:
        self.digests = digests
        self.digest = combined(digests.values())
        self.changed = changed
        self._link, self._name = link, name

    @classmethod
    async def open(cls, link: Link, name: str, changed: float = 0.0) -> "RemoteFolder":
        return cls(link, name, (await link.ask(Open(folder=name, changed=changed), Contents)).digests, changed)

    async def put(self, documents: Mapping[str, bytes | None]) -> None:
        """None removes one."""
        batch: dict[str, bytes | None] = {}
        size = 0
        for name, body in documents.items():
            check_size(name, body or b"")  # here, since a message beyond the limit would end the socket
            if self._differs(name, body):
                batch[name], size = body, size + len(body or b"")
            if size > _BATCH_BYTES or len(batch) == MAX_DOCUMENTS_AT_ONCE:
                await self._write(batch)
                batch, size = {}, 0
        if batch:
            await self._write(batch)

    async def replace(self, documents: Iterator[Document], covers: Callable[[str], bool], turns: FairScheduler) -> None:
        """Send these, and remove the others whose names it covers. They are worked out a few at a time."""
        stale, waiting, size = set(filter(covers, self.digests)), dict[str, bytes](), 0
        while True:
            async with turns.turn(id(documents)):
                made = await asyncio.to_thread(_next_slice, documents)
            if not made:
                break
            stale -= made.keys()
            for name, body in made.items():
                if self._differs(name, body):
                    waiting[name], size = body, size + len(body)
                if size > _BATCH_BYTES:
                    await self.put(waiting)
                    waiting, size = {}, 0
        await self.put({**waiting, **dict.fromkeys(sorted(stale))})

    def _differs(self, name: str, body: bytes | None) -> bool:
        return self.digests.get(name) != (None if body is None else digest_of(name, body))

    async def _write(self, documents: dict[str, bytes | None]) -> None:
        """It counts as done at once, so that another task's write can follow. After a refusal, open the folder anew."""
        request = Write(folder=self._name, after=self.digest, changed=self.changed, documents=documents)
        for name, body in documents.items():
            self.digest ^= self.digests.pop(name, 0)
            if body is not None:
                self.digests[name] = digest_of(name, body)
                self.digest ^= self.digests[name]
        await self._link.ask(request, Done)


def _next_slice(documents: Iterator[Document]) -> dict[str, bytes]:
    made, until = {}, time.monotonic() + _SLICE_S
    for name, document in documents:
        made[name] = pack(document)
        if time.monotonic() > until:
            break
    return made
