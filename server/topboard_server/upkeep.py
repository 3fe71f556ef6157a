"""A server's background work for its clubs. Each job follows from what is stored, so a crash only delays it."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable
from contextlib import suppress

from topboard.club.addresses import club_of
from topboard.club.changes.member_list import ImportPeople, ListedPerson
from topboard.club.record_set import ClubRecords
from topboard.club.records import UNDELETE_DAYS
from topboard.club.state import Club
from topboard.errors import InputError
from topboard.log.protocol import Stamp
from topboard.model.record import is_blank
from topboard.store.erasing import erase
from topboard.store.interface import StoreError
from topboard.store.replica import Replica
from topboard.store.summaries import summarise
from topboard_server.access.keys import staff_holding
from topboard_server.hosting.backups import Backups
from topboard_server.services import RECORDS_MAX_AGE_S, Services
from topboard_server.static_site.sites import StaticSites

log = logging.getLogger("topboard.server")

_ALL_CLUBS_EVERY_S = 3600.0
_SETTLE_S = 3.0  # an event that was naming its players during a change is seen by a second look
_EVENTS_AT_ONCE = 8


class Upkeep:
    def __init__(self, services: Services, backups: Backups | None = None) -> None:
        self.backups = backups
        self.sites = StaticSites(services.clubs)
        self._services, self._clubs = services, services.clubs
        self._due: dict[str, list[float]] = {}
        self._woken = asyncio.Event()
        self._erasing = asyncio.Lock()
        self._sites_due: asyncio.Queue[str] = asyncio.Queue()

    async def run(self) -> None:
        """Until cancelled."""
        await asyncio.gather(self._watch_sockets(), self._watch_sites(), self._work())

    def wake(self, club: str) -> None:
        """Something has changed that the club's events may need to hear of."""
        self._due[club] = [0.0, time.monotonic() + _SETTLE_S]
        self._woken.set()

    async def end_sockets(self, max_age_s: float = 0) -> None:
        """Those of revoked keys, and of deleted events."""
        for socket, (club, key) in list(self._services.staff_sockets.items()):
            if not staff_holding(await self._clubs.records(club, max_age_s), key):
                socket.key_revoked()
        for tournament, channel in list(self._services.channels.open.items()):
            if (await self._clubs.records(club_of(tournament), max_age_s)).is_deleted(tournament):
                channel.end_sockets()

    async def erase(self, club: str, person: str) -> list[str]:
        """The events that had the person's name or number."""
        async with self._erasing:
            changed = []
            async for tournament in erase(self._clubs, club, person):
                changed.append(tournament)
                if self.backups:  # or a repair would bring the name back
                    await self.backups.start_afresh(self._services.store, tournament)
            if self.backups:
                await self.backups.save_club(self._services.store, club, afresh=True)
        await self._keep_site_private(club)
        return changed

    async def _watch_sites(self) -> None:
        """Apart from the other jobs, since writing a large site takes minutes."""
        while True:
            club = await self._sites_due.get()
            if not await _logged(self._keep_site_private(club), f"the site of {club} could not be written"):
                self.wake(club)

    async def _keep_site_private(self, club: str) -> None:
        try:
            await self.sites.keep_private(club)
        except (InputError, OSError) as error:
            log.error("the site in %s may show what is no longer public: %s", self.sites.folder_of(club), error)

    async def _watch_sockets(self) -> None:
        while True:
            await asyncio.sleep(RECORDS_MAX_AGE_S)
            await _logged(self.end_sockets(RECORDS_MAX_AGE_S / 2), "the keys could not be checked")

    async def _work(self) -> None:
        all_due = 0.0
        while True:
            self._woken.clear()
            if time.monotonic() >= all_due:
                with suppress(StoreError):
                    self._due = {club: [0.0] for club in await self._clubs.all()} | self._due
                    all_due = time.monotonic() + _ALL_CLUBS_EVERY_S
            for club in [club for club, times in self._due.items() if times[0] <= time.monotonic()]:
                if later := self._due.pop(club)[1:]:
                    self._due[club] = later
                if not await _logged(self._look_after(club), f"the club {club} could not be looked after"):
                    self._due.setdefault(club, [time.monotonic() + _SETTLE_S])
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self._woken.wait()

    async def _look_after(self, club: str) -> None:
        await self._sum_up_older(club)
        records = await self._clubs.records(club)
        if not any(key.startswith("person/") for key in records.by_key):
            await self._adopt_members(club)
        self._sites_due.put_nowait(club)
        await self._destroy_deleted(records)
        await self._consult(await self._clubs.club(club))
        for person in records.people.values():
            if person.status == "erasing" and not self._erasing.locked():
                await self.erase(club, person.id)

    async def _destroy_deleted(self, records: ClubRecords) -> None:
        """Not while an event has a worker, which would write its summary and its backup anew."""
        before = time.time() - UNDELETE_DAYS * 86_400
        due = {each.id for each in records.filings.values() if each.deleted is not None and each.deleted < before}
        for tournament in due.difference(await self._services.store.workers_requested()):
            if self.backups:
                await self.backups.forget(tournament)
            await self._clubs.destroy_event(tournament)

    async def _sum_up_older(self, club: str) -> None:
        """Format 1 kept no summaries, and some lack the deals. An event that has a worker gets its own from there."""
        store, known = self._services.store, (await self._clubs.club(club)).events
        tournaments, working = await self._clubs.tournaments(club), set(await store.workers_requested())
        for tournament in reversed(tournaments):
            if (tournament not in known or known[tournament].played_deals is None) and tournament not in working:
                await _logged(summarise(store, tournament), f"{tournament} could not be summed up for its club")

    async def _adopt_members(self, club: str) -> None:
        """Format 1 kept a member list in each event. The latest starts an empty register."""
        events = (await self._clubs.club(club)).events.values()
        if latest := max((each for each in events if each.has_member_list), key=lambda e: e.made, default=None):
            members = (await Replica(self._services.store, latest.id).catch_up()).members.values()
            listed = [ListedPerson(name=m.name, member=m.member, club=m.club) for m in members if not is_blank(m.name)]
            await self._clubs.change(club, ImportPeople(people=tuple(listed)), Stamp(role="system"))

    async def _consult(self, club: Club) -> None:
        """The newest first, since those are the ones that people look at."""
        stale = await asyncio.to_thread(
            lambda: [each.id for each in club.newest_first if club.register.corrections(each.id, each.players)]
        )
        for start in range(0, len(stale), _EVENTS_AT_ONCE):
            command, who = {"type": "consult_club", "id": secrets.token_urlsafe(12)}, Stamp(role="director")
            await asyncio.gather(*(self._services.submit(e, command, who) for e in stale[start:][:_EVENTS_AT_ONCE]))


async def _logged(work: Awaitable[None], failure: str) -> bool:
    """False if the store was away, which is reported elsewhere, and is worth another try."""
    try:
        await work
    except StoreError:
        return False
    except Exception:
        log.exception(failure)
    return True
