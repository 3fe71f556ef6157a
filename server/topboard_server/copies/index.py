"""Which events are copies, of which club and from which laptop. A hall can send it all again, so no backup holds it."""

import time
from collections.abc import Mapping
from dataclasses import dataclass

from cachetools import LRUCache

from topboard.model.record import record
from topboard.store.interface import Store
from topboard.store.records import RecordReplica, pack_record, unpacked
from topboard.views.pages import CopyPage
from topboard.wire.publishing import BEAT_S
from topboard_server.copies.folder import Folder

MAX_AGE_S = 1.0  # what another server takes in is seen here after this long
_EVENTS = "/copies"
_SILENT_S = 3 * BEAT_S
_CLUBS_KEPT = 2000


@record
class Holder:
    club: str
    source: str


@record
class Source:
    """One laptop that publishes to a club."""

    id: str
    name: str  # of its key
    since: float  # when it first came
    session: str  # of its latest socket; any earlier one may write no more
    heard: float
    live: bool = False
    unsent: tuple[str, ...] = ()  # events that it has failed to bring up to date
    as_of: float | None = None
    clock_ahead: float = 0.0  # of this server's, in seconds

    @property
    def is_live(self) -> bool:
        """A server that is killed cannot note that its sockets have gone."""
        return self.live and time.time() - self.heard < _SILENT_S


@dataclass(frozen=True, slots=True)
class CopiedTournament:
    id: str
    club: str
    source: str
    folder: Folder


class Copies:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._holders = RecordReplica(store, _EVENTS, lambda _, body: unpacked(Holder, body))
        self._sources: LRUCache[str, RecordReplica[Source]] = LRUCache(_CLUBS_KEPT)
        self._by_club: tuple[object, dict[str, dict[str, str]]] = None, {}

    def event_folder(self, club: str, tournament: str) -> Folder:
        """No tournament's id has a colon, so a publisher cannot reach one of this server's own, or another club's."""
        return Folder(self.store, f"copy:{club}:{tournament}")

    def club_folder(self, club: str, source: str) -> Folder:
        return Folder(self.store, f"source:{club}:{source}")

    async def find(self, tournament: str, max_age_s: float = MAX_AGE_S) -> CopiedTournament | None:
        holder = (await self._holders.catch_up(max_age_s)).get(tournament)
        if holder is None:
            return None
        return CopiedTournament(tournament, holder.club, holder.source, self.event_folder(holder.club, tournament))

    async def events(self, club: str, max_age_s: float = MAX_AGE_S) -> Mapping[str, str]:
        """Each with its source."""
        holders = await self._holders.catch_up(max_age_s)
        if holders is not self._by_club[0]:
            self._by_club = holders, {}
            for tournament, holder in holders.items():
                self._by_club[1].setdefault(holder.club, {})[tournament] = holder.source
        return self._by_club[1].get(club, {})

    async def sources(self, club: str, max_age_s: float = MAX_AGE_S) -> Mapping[str, Source]:
        if club not in self._sources:
            self._sources[club] = RecordReplica(self.store, _sources_of(club), lambda _, body: unpacked(Source, body))
        return await self._sources[club].catch_up(max_age_s)

    async def freshness(self, copy: CopiedTournament) -> CopyPage:
        club, found = copy.club, (await self.sources(copy.club)).get(copy.source)
        if found and copy.id in found.unsent:
            return {"club": club, "live": False, "as_of": (await copy.folder.state()).changed or None}
        live = found is not None and found.is_live
        return {"club": club, "live": live, "as_of": found.as_of if found and not live else None}

    async def save_source(self, club: str, source: Source) -> None:
        await self.store.write_records(_sources_of(club), {source.id: pack_record(source)}, None)
        await self.sources(club, 0)

    async def claim(self, club: str, source: str, tournament: str) -> None:
        await self.store.write_records(_EVENTS, {tournament: pack_record(Holder(club=club, source=source))}, None)
        await self._holders.catch_up()

    async def remove_event(self, club: str, tournament: str) -> None:
        """The documents go first, so that none is ever left where nobody would look for it."""
        await self.event_folder(club, tournament).remove()
        await self.store.write_records(_EVENTS, {tournament: None}, None)
        await self._holders.catch_up()

    async def remove_source(self, club: str, source: str) -> None:
        for tournament, holder in (await self.events(club, 0)).items():
            if holder == source:
                await self.remove_event(club, tournament)
        await self.club_folder(club, source).remove()
        await self.store.write_records(_sources_of(club), {source: None}, None)
        await self.sources(club, 0)


def _sources_of(club: str) -> str:
    return f"{club}/sources"
