"""The links that the director has turned on from the page. They are the same as `topboard bridgemate` runs."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import field

from topboard.model.record import record
from topboard.store.credentials import read_credentials, write_credentials
from topboard.store.interface import StoreError
from topboard.store.records import RecordReplica, pack_record, unpacked
from topboard_server.hosting.logs import keep_secret
from topboard_server.services import Services

log = logging.getLogger("topboard.server")

_COLLECTION = _SERVICE = "bridgemates"
_LOOK_EVERY_S = 1.0
_AFTER_FAULT_S = 5.0


@record
class Account:
    club_id: str
    licence: str = field(repr=False)
    connector: str  # empty for the one on this computer


@record
class Linked:
    """A club has one base station, and so one linked event."""

    event: str
    language: str


class Links:
    def __init__(self, services: Services) -> None:
        self._services, self._store = services, services.store
        self._stored = RecordReplica(self._store, _COLLECTION, lambda _, body: unpacked(Linked, body))
        self._running: dict[str, tuple[tuple[Linked, Account], asyncio.Task[None]]] = {}

    async def account(self, club: str) -> Account | None:
        return await read_credentials(self._store, club, _SERVICE, Account)

    async def save_account(self, club: str, account: Account) -> None:
        await write_credentials(self._store, club, _SERVICE, account)

    async def linked(self, club: str) -> Linked | None:
        return (await self._stored.catch_up()).get(club)

    async def link(self, club: str, linked: Linked | None) -> None:
        await self._store.write_records(_COLLECTION, {club: pack_record(linked) if linked else None}, None)

    async def run(self, url: str, key: str) -> None:
        """Until cancelled. A link reaches this server as any other would, at its `url`."""
        try:
            while True:
                with suppress(StoreError):
                    await self._look(url, key)
                await asyncio.sleep(_LOOK_EVERY_S)
        finally:
            for club in list(self._running):
                await self._stop(club)

    async def _look(self, url: str, key: str) -> None:
        wanted = {}
        for club, linked in dict(await self._stored.catch_up()).items():
            if (account := await self.account(club)) and await self._services.has(club, linked.event):
                wanted[club] = linked, account
        for club in [club for club, (what, _) in self._running.items() if wanted.get(club) != what]:
            await self._stop(club)
        for club in wanted.keys() - self._running.keys():
            self._running[club] = wanted[club], asyncio.create_task(_keep_running(url, key, *wanted[club]))

    async def _stop(self, club: str) -> None:
        _, task = self._running.pop(club)
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


async def _keep_running(url: str, key: str, linked: Linked, account: Account) -> None:
    from topboard_clients.bridgemate.connector import Connector
    from topboard_clients.bridgemate.link import Link

    if account.licence:
        keep_secret(account.licence)
    while True:
        try:
            connector = Connector(account.connector or None, account.club_id, account.licence)
            await Link(url, key, linked.event, connector, linked.language).run()
        except Exception:
            log.exception("the Bridgemate link of %s failed, and is started again", linked.event)
        await asyncio.sleep(_AFTER_FAULT_S)
