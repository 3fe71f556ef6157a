"""Carrying out one laptop's requests, within its club and within the limits."""

import secrets
import time
from dataclasses import replace

from cachetools import TTLCache

from topboard.errors import InputError, RefusalError
from topboard.exports.copy.shapes import CLUB_SHAPES, EVENT_SHAPES
from topboard.wire.publishing import (
    CLUB_FOLDER,
    VERSION,
    Beat,
    Contents,
    Digest,
    Done,
    HeldEvent,
    Hello,
    Leave,
    Open,
    Remove,
    Request,
    Welcome,
    Write,
)
from topboard_server.copies.folder import Folder, not_as_left
from topboard_server.copies.index import Copies, Source

MAX_SOURCES = 20  # these are for each club
MAX_EVENTS = 10_000
MAX_STORED_BYTES = 1_000_000_000
_RECHECKED_S = 60.0  # a failover can lose the latest writes
_WRONG_CLOCK_S = 2.0  # less may be the time that the message took


class Receiver:
    def __init__(self, copies: Copies, club: str, source: Source) -> None:
        self._copies, self._club, self._source = copies, club, source
        self._sizes: dict[str, int] = {}  # of all the club's folders, by key
        self._recent: TTLCache[str, Digest] = TTLCache(MAX_EVENTS, _RECHECKED_S)
        self.bytes_read = 0  # for the last request, beyond the request itself

    @classmethod
    async def start(cls, copies: Copies, club: str, key_name: str, hello: Hello) -> "Receiver":
        if hello.version != VERSION:
            raise RefusalError("other_version", "The two Topboards are too far apart in age. Upgrade the older one.")
        sources, now = await copies.sources(club, 0), time.time()
        if hello.source not in sources and len(sources) >= MAX_SOURCES:
            raise RefusalError("too_large", f"At most {MAX_SOURCES} computers may publish to one club.")
        known = sources.get(hello.source) or Source(id=hello.source, name="", since=now, session="", heard=now)
        source = replace(known, name=key_name, session=secrets.token_hex(8), heard=now, live=False)
        await copies.save_source(club, source)
        return cls(copies, club, source)

    async def welcome(self) -> Welcome:
        copies, club, events = self._copies, self._club, {}
        for tournament, source in (await copies.events(club, 0)).items():
            folder = copies.event_folder(club, tournament)
            state = await folder.state()
            self._sizes[folder.key] = state.size
            events[tournament] = HeldEvent(digest=state.digest, own=source == self._source.id)
        for folder in [copies.club_folder(club, source) for source in await copies.sources(club)]:
            self._sizes[folder.key] = (await folder.state()).size
        return Welcome(events=events)

    async def is_current(self) -> bool:
        """Not once the laptop has a later socket, or the owner has removed its copy."""
        stored = (await self._copies.sources(self._club)).get(self._source.id)
        return stored is not None and stored.session == self._source.session

    async def carry_out(self, request: Request) -> Contents | Done:
        self.bytes_read = 0
        match request:
            case Open():
                return await self._open(request)
            case Write():
                await self._write(request)
            case Remove():
                if request.folder in await self._copies.events(self._club):
                    await self._copies.remove_event(self._club, request.folder)
                    self._sizes.pop(self._folder(request.folder).key, None)
                    self._recent.pop(request.folder, None)
            case Beat():
                await self._beat(request)
            case Leave():
                await self._copies.remove_source(self._club, self._source.id)
            case Hello():
                raise InputError("A socket says hello once.")
        return Done()

    async def end(self, heard: float) -> None:
        await self._copies.sources(self._club, 0)
        if await self.is_current():
            as_of = heard if self._source.live else self._source.as_of
            await self._copies.save_source(self._club, replace(self._source, live=False, heard=heard, as_of=as_of))

    def _folder(self, name: str) -> Folder:
        if name == CLUB_FOLDER:
            return self._copies.club_folder(self._club, self._source.id)
        return self._copies.event_folder(self._club, name)

    async def _open(self, request: Open) -> Contents:
        if request.folder != CLUB_FOLDER:
            await self._claim(request.folder, request.changed)
        folder = self._folder(request.folder)
        self.bytes_read = self._sizes.get(folder.key, 0)
        return Contents(digests=await folder.digests())

    async def _claim(self, tournament: str, changed: float) -> None:
        copies, club, own = self._copies, self._club, self._source
        held = await copies.find(tournament, 0)
        if await copies.store.exists(tournament) or (held and held.club != club):
            raise RefusalError("event_taken", "The public server has another event with the same id.")
        if held and held.source == own.id:
            return
        if held:  # the event has moved to another laptop by a backup
            other = (await copies.sources(club)).get(held.source)
            if other and (changed, own.since) < ((await held.folder.state()).changed, other.since):
                raise RefusalError("later_elsewhere", "Another of the club's computers has published a later version.")
        elif len(await copies.events(club)) >= MAX_EVENTS:
            raise RefusalError("too_large", f"A club may publish at most {MAX_EVENTS:,} events.")
        await copies.claim(club, own.id, tournament)

    async def _write(self, request: Write) -> None:
        of_club, folder = request.folder == CLUB_FOLDER, self._folder(request.folder)
        if not (of_club or await self._holds(request.folder)):
            raise not_as_left()
        room = MAX_STORED_BYTES - sum(self._sizes.values()) + self._sizes.get(folder.key, 0)
        state = await folder.write(request, CLUB_SHAPES if of_club else EVENT_SHAPES, room)
        self._sizes[folder.key], self._recent[request.folder] = state.size, state.digest

    async def _holds(self, tournament: str) -> bool:
        held = await self._copies.find(tournament)
        return held is not None and (held.club, held.source) == (self._club, self._source.id)

    async def _beat(self, beat: Beat) -> None:
        for name, digest in list(self._recent.items()):
            if (await self._folder(name).state()).digest != digest:
                raise not_as_left()
        now = time.time()
        self._source = replace(
            self._source,
            heard=now,
            live=beat.live,
            unsent=beat.unsent,
            as_of=now if beat.live else self._source.as_of,
            clock_ahead=beat.time - now if abs(beat.time - now) > _WRONG_CLOCK_S else 0.0,
        )
        await self._copies.sources(self._club, 0)
        if await self.is_current():
            await self._copies.save_source(self._club, self._source)
