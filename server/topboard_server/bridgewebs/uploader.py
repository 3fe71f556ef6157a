"""Finding the uploads that are due. That follows from what is stored, so a crash or a restart only delays them."""

import asyncio
import logging
import secrets
import time
from collections.abc import Collection

from topboard.club.addresses import club_of
from topboard.store.interface import StoreError
from topboard_server.bridgewebs.attempt import attempt_if_due
from topboard_server.bridgewebs.client import service_url
from topboard_server.bridgewebs.records import Account, Records
from topboard_server.bridgewebs.status import is_due, is_followed, status_of
from topboard_server.services import RECORDS_MAX_AGE_S, Services

log = logging.getLogger("topboard.server")

LOOK_EVERY_S = 1.0
LEASE_S = 15.0
_ALL_EVENTS_EVERY_S = 600.0
_AFTER_FAULT_S = 60.0


class Uploader:
    def __init__(self, services: Services) -> None:
        service_url()  # a wrong address is refused at the start, and not at the first upload
        self.records = Records(services.store)
        self._services = services
        self._clubs: dict[str, _ClubUploader] = {}

    async def run(self) -> None:
        """Until cancelled. Each club has a task, so that a slow upload holds up neither the others nor this watch."""
        async with asyncio.TaskGroup() as tasks:
            while True:
                try:
                    for club in await self.records.clubs():
                        if club not in self._clubs:
                            self._clubs[club] = _ClubUploader(self._services, self.records, club)
                            tasks.create_task(self._clubs[club].run())
                    # Any change to an event gives it a worker, which stays for several seconds.
                    for event in await self._services.store.workers_requested() if self._clubs else ():
                        if club_of(event) in self._clubs:
                            self._clubs[club_of(event)].touched.add(event)
                except StoreError:
                    for each in self._clubs.values():
                        each.all_due = 0.0
                await asyncio.sleep(LOOK_EVERY_S)


class _ClubUploader:
    def __init__(self, services: Services, records: Records, club: str) -> None:
        self.touched: set[str] = set()  # events that may have changed
        self.all_due = 0.0  # when to look at the others too
        self._services, self._records, self._club = services, records, club
        self._name = secrets.token_hex(6)
        self._seen: object = None

    async def run(self) -> None:
        while True:
            try:
                await self._look()
            except StoreError:  # which is reported elsewhere
                self.all_due = 0.0
            except Exception:
                log.exception("the uploads of the club %s could not be looked at", self._club)
                self.all_due = 0.0
                await asyncio.sleep(_AFTER_FAULT_S)
            await asyncio.sleep(LOOK_EVERY_S)

    async def _look(self) -> None:
        touched, self.touched = self.touched, set()
        if (account := await self._records.account(self._club)) and (due := await self._due(account, touched)):
            self.touched.update(due)  # until they are seen to be done, here or by another server
            await self._under_lease(due)

    async def _due(self, account: Account, touched: Collection[str]) -> list[str]:
        """Oldest first. It reads summaries and the ends of logs, and for a club at rest not even those."""
        uploads, now = await self._records.uploads(self._club), time.time()
        seen = account, await self._services.clubs.records(self._club, RECORDS_MAX_AGE_S)
        if seen != self._seen or time.monotonic() >= self.all_due:
            self._seen, self.all_due = seen, time.monotonic() + _ALL_EVENTS_EVERY_S
            touched = (await self._services.clubs.club(self._club)).events.keys()
        events = {*touched, *(event for event, each in uploads.items() if is_due(each.status, each, now))}
        if not events:
            return []
        club, due = await self._services.clubs.club(self._club), []
        for event in sorted(events & club.events.keys(), key=lambda each: club.events[each].order):
            upload = uploads.get(event)
            position = await self._records.position(event) if upload and is_followed(account, upload) else None
            if is_due(status_of(account, club, event, upload, position), upload, now):
                due.append(event)
        return due

    async def _under_lease(self, events: list[str]) -> None:
        """One at a time in a club, on all servers, so that no two events choose the same place in the calendar."""
        store, lease = self._services.store, f"bridgewebs/{self._club}"
        if not await store.lease(lease, self._name, LEASE_S):
            return
        work = asyncio.create_task(self._attempt_each(events))
        try:
            while not (await asyncio.wait([work], timeout=LEASE_S / 3))[0]:
                if not await store.lease(lease, self._name, LEASE_S):
                    return
            work.result()
        finally:  # after a failure the lease runs out by itself
            work.cancel()
            await asyncio.gather(work, return_exceptions=True)
        await store.release(lease, self._name)

    async def _attempt_each(self, events: list[str]) -> None:
        for event in events:
            await attempt_if_due(self._services, self._records, event)
