"""What a hall remembers of its publishing. It can all be worked out again, so no backup holds it."""

import secrets
from typing import Literal, TypeVar

from topboard.model.record import record
from topboard.store.interface import Head, Store
from topboard.store.records import RecordReplica, pack_record, unpacked

T = TypeVar("T")

State = Literal["connecting", "sending", "live", "offline", "refused"]


@record
class UnsentEvent:
    id: str  # empty for the club's own pages
    name: str
    code: str
    reason: str


@record
class Status:
    origin: str
    club: str
    state: State = "connecting"
    code: str = ""  # of a refusal
    reason: str = ""
    as_of: float | None = None  # when the events in play were last known to be up to date there
    waiting: int = 0  # events that are still to be sent
    unsent: tuple[UnsentEvent, ...] = ()


@record
class SentEvent:
    """While these stand, the event need not be read to know that its copy is right."""

    token: str  # the log's last
    release: str
    digest: int


class Notes:
    def __init__(self, store: Store, club: str) -> None:
        self._store = store
        self._own, self._events = f"{club}/publishing", f"{club}/published"
        self._sent = RecordReplica(store, self._events, lambda _, body: unpacked(SentEvent, body))

    async def source(self) -> str:
        """This laptop's name for itself."""
        if (known := await self._read("source", str)) is None:
            await self._store.write_records(self._own, {"source": pack_record(known := secrets.token_hex(8))}, None)
        return known

    async def status(self, origin: str, club: str) -> Status:
        known = await self._read("status", Status)
        return known if known and (known.origin, known.club) == (origin, club) else Status(origin=origin, club=club)

    async def save_status(self, status: Status | None) -> None:
        await self._store.write_records(self._own, {"status": pack_record(status) if status else None}, None)

    async def sent(self, tournament: str) -> SentEvent | None:
        return (await self._sent.catch_up()).get(tournament)

    async def save_sent(self, tournament: str, sent: SentEvent) -> None:
        await self._store.write_records(self._events, {tournament: pack_record(sent)}, None)

    async def _read(self, name: str, kind: type[T]) -> T | None:
        body = (await self._store.read_records(self._own, Head())).records.get(name)
        return unpacked(kind, body) if body else None
