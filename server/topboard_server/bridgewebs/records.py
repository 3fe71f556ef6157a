"""What is stored of a club's account and of its uploads. None of it is in a backup."""

import secrets
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import field
from datetime import date
from typing import Literal

from topboard.club.addresses import club_of
from topboard.model.record import record
from topboard.store.credentials import read_credentials, write_credentials
from topboard.store.interface import Store
from topboard.store.records import RecordReplica, pack_record, unpacked
from topboard_server.bridgewebs.answers import BridgewebsTrouble
from topboard_server.hosting.logs import keep_secret

Position = tuple[int, int]  # how often an event's log has been replaced, and its length

_SERVICE = "bridgewebs"
_CLUBS = "/bridgewebs"  # those that have ever had an account, so that the others cost nothing


@record
class Account:
    code: str
    password: str = field(repr=False)
    since: float  # events that were made final before this wait to be asked for
    version: str  # new at each saving


@record
class Copy:
    """What Bridgewebs has of an event. It is stored before sending, since the answer may be lost."""

    code: str  # of the club there
    day: date
    calendar_id: str = ""  # empty if it is not known
    digest: str = ""  # of the files, once they are accepted
    accepted: float | None = None  # when any last were


@record
class Upload:
    status: Literal["earlier", "waiting", "uploaded", "retrying", "refused"]
    at: float = 0.0  # of the latest attempt
    copy: Copy | None = None
    trouble: BridgewebsTrouble | None = None
    outages: int = 0  # on end
    # What the status was reached with. While these stand, there is nothing new to look at.
    made_final: float = 0.0
    position: Position = (0, 0)
    account_version: str = ""
    digest: str = ""


class Records:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._clubs = RecordReplica(store, _CLUBS, lambda club, _: club)
        self._uploads: dict[str, RecordReplica[Upload]] = {}

    async def clubs(self) -> Collection[str]:
        return (await self._clubs.catch_up()).keys()

    async def account(self, club: str) -> Account | None:
        if account := await read_credentials(self._store, club, _SERVICE, Account):
            keep_secret(account.password)
        return account

    async def save_account(self, club: str, code: str, password: str) -> Account:
        """Another code is another site, which is owed nothing from before."""
        keep_secret(password)
        before = await self.account(club)
        since = before.since if before and before.code.lower() == code.lower() else time.time()
        account = Account(code=code, password=password, since=since, version=secrets.token_hex(8))
        await self._store.write_records(_CLUBS, {club: pack_record(club)}, None)
        await write_credentials(self._store, club, _SERVICE, account)
        return account

    async def remove_account(self, club: str) -> None:
        """The uploads stay, so that a correction finds its calendar event if the account comes back."""
        await write_credentials(self._store, club, _SERVICE, None)

    async def uploads(self, club: str) -> Mapping[str, Upload]:
        """By event."""
        return await self._replica(club).catch_up()

    async def save(self, event: str, upload: Upload) -> None:
        await self._store.write_records(_uploads_of(club_of(event)), {event: pack_record(upload)}, None)

    async def change(self, event: str, changed: Callable[[Upload | None], Upload]) -> None:
        """For a writer who does not hold the club's lease, and so must lose nothing that its holder writes."""
        club, written = club_of(event), False
        replica = self._replica(club)
        while not written:
            body = pack_record(changed((await replica.catch_up()).get(event)))
            written = await self._store.write_records(_uploads_of(club), {event: body}, replica.head)

    async def position(self, event: str) -> Position:
        cursor = await self._store.cursor(event)
        return cursor.restores, cursor.log

    def _replica(self, club: str) -> RecordReplica[Upload]:
        if club not in self._uploads:
            self._uploads[club] = RecordReplica(self._store, _uploads_of(club), lambda _, body: unpacked(Upload, body))
        return self._uploads[club]


def _uploads_of(club: str) -> str:
    return f"{club}/bridgewebs"
