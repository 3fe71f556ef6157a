"""The files of a club's site, from the store. Only an event whose page may have changed has its log replayed."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass

from topboard.club.record_set import ClubRecords
from topboard.club.state import Club
from topboard.exports.site.club_pages import club_pages
from topboard.exports.site.event_page import event_page, event_page_version
from topboard.exports.site.frame import Frame, visitor
from topboard.exports.site.paths import event_path
from topboard.exports.words import Language
from topboard.store.clubs import Clubs
from topboard.store.replica import Replica, last_token
from topboard.store.summaries import summarise
from topboard_server.static_site.manifest import Source, digest


@dataclass(frozen=True, slots=True)
class SiteFile:
    path: str
    content: bytes | None  # None if the one that is `known` is still right
    source: Source | None = None


async def site_files(
    clubs: Clubs, club_id: str, language: Language, known: Mapping[str, Source]
) -> AsyncIterator[SiteFile]:
    """It works in threads, on one event at a time, so a server goes on scoring."""
    store, club = clubs.store, await _summed_up(clubs, club_id, known)
    audience, frame = await asyncio.to_thread(lambda: (visitor(club), Frame.of(club, language)))

    def source_of(event: str, token: str) -> Source:
        return Source(digest(token.encode()), event_page_version(audience, frame, event, token))

    for event in (each.id for each in club.newest_first if audience.sees_event(each)):
        path = event_path(event)
        if path in known and known[path] == source_of(event, await last_token(store, event)):
            yield SiteFile(path, None, known[path])
        else:
            replica = Replica(store, event)
            page = await asyncio.to_thread(event_page, audience, frame, event, await replica.catch_up())
            yield SiteFile(path, page, source_of(event, replica.token))
    pages = club_pages(audience, frame)
    while made := await asyncio.to_thread(next, pages, None):
        yield SiteFile(*made)


def privacy_version(records: ClubRecords) -> str:
    """Changes when someone is made private, or is erased."""
    hidden = sorted((each.id, each.status, each.version) for each in records.people.values() if each.private)
    return digest(repr(hidden).encode())


async def _summed_up(clubs: Clubs, club_id: str, known: Mapping[str, Source]) -> Club:
    """A summary is missing or behind its log until a worker gets to it, and after a restore no server may have run."""
    store, club = clubs.store, await clubs.club(club_id)
    awaiting = set(await store.workers_requested())
    for event in filter(club.records.is_listed, await clubs.tournaments(club_id)):
        seen = known.get(event_path(event))
        if event not in club.events or (
            event in awaiting and not (seen and seen.log == digest((await last_token(store, event)).encode()))
        ):
            await summarise(store, event)
    return await clubs.club(club_id)
