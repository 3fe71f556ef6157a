"""One folder of a copy. It is stored as the pages of a tournament that has no log, so the hub serves it unchanged."""

import asyncio
import zlib
from collections.abc import Mapping
from typing import Any

from topboard.errors import InputError, RefusalError
from topboard.exports.copy.shapes import ANSWER, Shapes
from topboard.model.record import record
from topboard.store.interface import Store
from topboard.store.records import pack_record, unpacked
from topboard.wire.codec import unpack
from topboard.wire.publishing import MAX_DOCUMENTS_AT_ONCE, Digest, Write, combined, digest_of

MAX_DOCUMENTS = 200_000
_UNWATCHED = "director/"  # nobody is the director of a copy, so nobody can watch these
_STATE = _UNWATCHED + "state"
_DIGEST_BYTES = 8
_THREAD_ABOVE_BYTES = 20_000


@record
class FolderState:
    """It is written with the documents, all or none."""

    digest: Digest = 0
    documents: int = 0
    size: int = 0  # bytes, as stored
    changed: float = 0.0  # by the hall's clock


def not_as_left() -> RefusalError:
    return RefusalError("changed", "The copy is not as the laptop left it.")


class Folder:
    def __init__(self, store: Store, key: str) -> None:
        self.key = key
        self._store = store

    async def state(self) -> FolderState:
        return _state(*await self._store.read_pages(self.key, [_STATE]))

    async def read(self, name: str) -> bytes | None:
        (stored,) = await self._store.read_pages(self.key, [_stored_name(name)])
        return stored and _as_sent(name, stored)

    async def page(self, name: str) -> Any:
        body = await self.read(name)
        return body and unpack(body)

    async def answer(self, name: str, otherwise: InputError | None = None) -> Any:
        """Raises the hall's own refusal. If there is no such document, gives None or raises `otherwise`."""
        document = await self.page(ANSWER + name)
        if document is None and otherwise:
            raise otherwise
        if document and "answer" not in document:
            raise RefusalError(document["code"], document["reason"])
        return document and document["answer"]

    async def digests(self) -> dict[str, Digest]:
        names = [name.removeprefix(_UNWATCHED) for name in await self._store.page_names(self.key) if name != _STATE]
        found: dict[str, Digest] = {}
        for start in range(0, len(names), MAX_DOCUMENTS_AT_ONCE):
            some = names[start : start + MAX_DOCUMENTS_AT_ONCE]
            stored = await self._store.read_pages(self.key, list(map(_stored_name, some)))
            found |= await asyncio.to_thread(_digests, dict(zip(some, stored, strict=True)))
        return found

    async def write(self, write: Write, shapes: Shapes, most_bytes: int) -> FolderState:
        state, *bodies = await self._store.read_pages(self.key, [_STATE, *map(_stored_name, write.documents)])
        before, old = _state(state), dict(zip(write.documents, bodies, strict=True))
        if before.digest != write.after:
            raise not_as_left()
        if sum(len(body or b"") for body in (*bodies, *write.documents.values())) > _THREAD_ABOVE_BYTES:
            after, pages = await asyncio.to_thread(_written, before, old, write, shapes)
        else:
            after, pages = _written(before, old, write, shapes)
        if after.documents > MAX_DOCUMENTS:
            raise RefusalError("too_large", f"The copy of one event or club holds at most {MAX_DOCUMENTS:,} documents.")
        if after.size > max(most_bytes, before.size):
            raise RefusalError("copy_full", "The club has used up its room on the public server.")
        await self._store.write_pages(self.key, "", pages | {_STATE: pack_record(after)})
        return after

    async def remove(self) -> None:
        await self._store.remove(self.key)


def _written(
    before: FolderState, old: Mapping[str, bytes | None], write: Write, shapes: Shapes
) -> tuple[FolderState, dict[str, bytes | None]]:
    pages: dict[str, bytes | None] = {}
    digests = [before.digest, *_digests(old).values()]
    for name, body in write.documents.items():
        if body is not None:
            shapes.check(name, body)
            digests.append(digest_of(name, body))
            pages[_stored_name(name)] = _as_stored(name, body, digests[-1])
        elif name not in shapes:
            raise InputError(f"A copy holds no document called {name[:80]!r}.")
        elif old[name]:
            pages[_stored_name(name)] = None
    gone, come = [body for body in old.values() if body], [body for body in pages.values() if body]
    after = FolderState(
        digest=combined(digests),
        documents=before.documents + len(come) - len(gone),
        size=before.size + sum(map(len, come)) - sum(map(len, gone)),
        changed=max(before.changed, write.changed),
    )
    return after, pages


def _digests(stored: Mapping[str, bytes | None]) -> dict[str, Digest]:
    return {
        name: int.from_bytes(body[:_DIGEST_BYTES]) if name.startswith(ANSWER) else digest_of(name, body)
        for name, body in stored.items()
        if body
    }


def _stored_name(name: str) -> str:
    return _UNWATCHED + name if name.startswith(ANSWER) else name


def _as_stored(name: str, body: bytes, digest: Digest) -> bytes:
    """The hub needs a page as it is. An answer is compressed, behind its digest, so that only a viewer unpacks it."""
    return digest.to_bytes(_DIGEST_BYTES) + zlib.compress(body) if name.startswith(ANSWER) else body


def _as_sent(name: str, stored: bytes) -> bytes:
    return zlib.decompress(stored[_DIGEST_BYTES:]) if name.startswith(ANSWER) else stored


def _state(body: bytes | None) -> FolderState:
    return unpacked(FolderState, body) if body else FolderState()
