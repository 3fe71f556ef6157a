"""A club as a viewer finds it on a public server: its own events here, with those that its laptops have sent."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

from cachetools import LRUCache

from topboard.club.events import EventSummary
from topboard.club.record_set import ClubRecords
from topboard.club.records import Filing
from topboard.club.state import Club
from topboard.exports.copy.shapes import ANSWER, CopiedClub, CopiedEvent
from topboard.model.shapes import from_stored
from topboard.store.clubs import Clubs
from topboard.views.club.events import ClubEvent
from topboard.wire.codec import unpack
from topboard_server.copies.folder import Folder
from topboard_server.copies.index import Copies

_CLUBS_KEPT = 100
_MOST_MONTHS, _MOST_LISTED_BYTES = 1200, 10_000_000  # of one laptop's list of events, which is held in memory


@dataclass(frozen=True, slots=True)
class _Sent:
    source: str
    folder: Folder
    club: CopiedClub
    events: list[CopiedEvent]


@dataclass(frozen=True, slots=True)
class MergedClub:
    """Two histories cannot be joined without the member numbers, so the ladders and players are those of one."""

    club: Club  # a copied event has no placings in it
    rows: Mapping[str, ClubEvent]  # of the copied events
    name: str
    history: tuple[Folder, CopiedClub] | None  # None where the club's own is shown


class MergedClubs:
    def __init__(self, clubs: Clubs, copies: Copies) -> None:
        self._clubs, self._copies = clubs, copies
        self._kept: LRUCache[str, tuple[object, MergedClub]] = LRUCache(_CLUBS_KEPT)

    async def of(self, club: str) -> MergedClub | None:
        """None if nobody publishes to it."""
        sources = sorted((await self._copies.sources(club)).values(), key=lambda each: -each.since)
        if not sources:
            return None
        own, holders = await self._clubs.club(club), await self._copies.events(club)
        folders = {each.id: self._copies.club_folder(club, each.id) for each in sources}
        version = own, holders, [(await each.state()).digest for each in folders.values()]
        known, merged = self._kept.get(club, (None, None))
        if merged is None or known != version:
            sent = [each for source, folder in folders.items() if (each := await _read(source, folder))]
            merged = await asyncio.to_thread(_merged, own, holders, sent, merged.club if merged else own)
            self._kept[club] = version, merged
        return merged

    async def name(self, records: ClubRecords) -> str:
        """The name given on this server, or else the one that the latest laptop has for it."""
        if not records.settings.name:
            for source in sorted((await self._copies.sources(records.id)).values(), key=lambda each: -each.since):
                if (sent := await _front(self._copies.club_folder(records.id, source.id))) and sent["name"]:
                    return sent["name"][:200]
        return records.settings.name


async def _front(folder: Folder) -> CopiedClub | None:
    answer = (await folder.page(f"{ANSWER}club") or {}).get("answer")
    return answer and from_stored(CopiedClub, answer)


async def _read(source: str, folder: Folder) -> _Sent | None:
    if (club := await _front(folder)) is None:
        return None
    months, room = [], _MOST_LISTED_BYTES
    for month in club["months"][:_MOST_MONTHS]:
        if room > 0 and (body := await folder.read(f"{ANSWER}events/{month}")):
            months.append(body)
            room -= len(body)
    events = await asyncio.to_thread(lambda: [event for body in months for event in _month(body)])
    return _Sent(source, folder, club, events)


def _month(body: bytes) -> list[CopiedEvent]:
    return from_stored(list[CopiedEvent], unpack(body).get("answer", []))


def _merged(own: Club, holders: Mapping[str, str], sent: list[_Sent], previous: Club) -> MergedClub:
    longest = max(sent, key=lambda each: each.club["final_events"], default=None)
    if longest and own.history.events and len(own.history.events) >= longest.club["final_events"]:
        longest = None
    rows: dict[str, ClubEvent] = {}
    events, records = dict(own.events), dict(own.records.by_key)
    for each in sent:
        for event in each.events:
            row = event["row"]
            if holders.get(row["id"]) == each.source and row["id"] not in own.events:
                rows[row["id"]], events[row["id"]] = row if each is longest else _unlinked(row), _summary(event)
                filing = Filing(id=row["id"], archived=row["archived"])
                records[filing.key] = filing
    name = own.records.settings.name or next((each.club["name"][:200] for each in sent if each.club["name"]), "")
    club = Club(ClubRecords(own.id, records), events, previous)
    return MergedClub(club, rows, name, (longest.folder, longest.club) if longest else None)


def _summary(event: CopiedEvent) -> EventSummary:
    row = event["row"]
    return EventSummary(
        id=row["id"],
        name=row["name"],
        day=event["day"],
        days=tuple(event["days"]),
        made=event["made"],
        last_result=event["last_result"],
        progress=row["progress"],
    )


def _unlinked(row: ClubEvent) -> ClubEvent:
    """Its winners have no pages here."""
    winners = row["winners"]
    return {**row, "winners": [{**w, "people": [{**p, "id": ""} for p in w["people"]]} for w in winners]}
