"""Collections of records, to and from the store's bytes."""

import asyncio
import time
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from topboard.club.events import EventSummary
from topboard.club.records import KINDS, Versioned
from topboard.model.shapes import UnknownFieldError, from_stored
from topboard.store import format as stored_format
from topboard.store.format import NewerFormatError, check_format
from topboard.store.interface import Head, Store
from topboard.wire.codec import pack, unpack

T = TypeVar("T")

CLUBS = "/clubs"  # the names of all but the first
_THREAD_ABOVE = 20  # records


def summaries_of(club: str) -> str:
    """They follow from the logs, so they are kept apart from the club's own records, and are in no backup."""
    return f"{club}/events"


def pack_record(value: object) -> bytes:
    return pack({"format": stored_format.FORMAT, "record": value})


def unpack_record(key: str, body: bytes) -> Versioned:
    kind = KINDS.get(key.partition("/")[0])
    if kind is None:
        raise NewerFormatError(f"A later Topboard stored {key[:80]}. Nothing was changed. Upgrade Topboard.")
    return unpacked(kind, body)


def unpack_summary(_: str, body: bytes) -> EventSummary | None:
    """One that cannot be read is as good as none, and is made again from its log."""
    try:
        return unpacked(EventSummary, body).interned()
    except (ValueError, TypeError, KeyError):
        return None


def unpacked(kind: type[T], body: bytes) -> T:
    stored: Any = unpack(body)
    check_format(stored["format"], "This data")
    try:
        return from_stored(kind, stored["record"])
    except UnknownFieldError as error:
        reason = f"This data was stored by a later Topboard. {error} Nothing was changed. Upgrade Topboard."
        raise NewerFormatError(reason) from None


class RecordReplica(Generic[T]):
    """`records` is replaced when anything changes, and never changed in place."""

    def __init__(self, store: Store, collection: str, decode: Callable[[str, bytes], T | None]) -> None:
        self.head = Head()
        self.records: Mapping[str, T] = {}
        self._store, self._collection, self._decode = store, collection, decode
        self._read_at = float("-inf")
        self._lock = asyncio.Lock()

    async def catch_up(self, max_age_s: float = 0) -> Mapping[str, T]:
        """Those who ask during one read share the next."""
        since = time.monotonic() - max_age_s
        if self._read_at <= since:
            async with self._lock:
                if self._read_at <= since:
                    await self._read()
        return self.records

    async def _read(self) -> None:
        began = time.monotonic()
        changes = await self._store.read_records(self._collection, self.head)
        if changes.head != self.head:
            bodies, whole = changes.records, changes.whole
            many = len(bodies) > _THREAD_ABOVE
            self.records = await asyncio.to_thread(self._with, bodies, whole) if many else self._with(bodies, whole)
        self.head, self._read_at = changes.head, began

    def _with(self, bodies: Mapping[str, bytes | None], whole: bool) -> dict[str, T]:
        records = {} if whole else dict(self.records)
        for key, body in bodies.items():
            if (record := None if body is None else self._decode(key, body)) is None:
                records.pop(key, None)
            else:
                records[key] = record
        return records
