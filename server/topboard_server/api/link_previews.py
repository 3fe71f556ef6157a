"""What a chat app or a search engine shows of a link. It runs no script, so the page's HTML must say it."""

import asyncio
from dataclasses import dataclass
from html import escape

from topboard.errors import RefusalError
from topboard.exports.words import Language, words_in
from topboard.formats.plain import one_line
from topboard.store.interface import StoreError
from topboard.views.event import EventPage
from topboard.wire.codec import unpack
from topboard_server.services import RECORDS_MAX_AGE_S, Services

_PATIENCE_S = 2.0  # the page itself needs no store, and must not wait long for one


@dataclass(frozen=True, slots=True)
class LinkPreview:
    title: str
    description: str

    def tags(self) -> str:
        title, description = escape(one_line(self.title)), escape(one_line(self.description))
        return (
            f"<title>{title}</title>"
            f'<meta name="description" content="{description}" />'
            f'<meta property="og:title" content="{title}" />'
            f'<meta property="og:description" content="{description}" />'
            '<meta property="og:type" content="website" />'
        )


async def link_preview(services: Services, tournament: str, club: str, language: Language) -> LinkPreview | None:
    """Of the event if one is named, and otherwise of the club. None if it is unknown, deleted or has no name."""
    try:
        async with asyncio.timeout(_PATIENCE_S):
            return await (
                _of_event(services, tournament, language) if tournament else _of_club(services, club, language)
            )
    except (RefusalError, StoreError, TimeoutError):
        return None


async def _of_event(services: Services, tournament: str, language: Language) -> LinkPreview | None:
    """It tells no round and no leader, since a chat app keeps what it first saw."""
    copy = await services.own_or_copy(tournament)
    (page,) = await services.store.read_pages(copy.folder.key if copy else tournament, ["event"])
    if page is None:
        return None
    event: EventPage = unpack(page)
    facts = event["club"], event["date"], words_in(language)["share.about_event"]
    return LinkPreview(event["name"], " · ".join(filter(None, facts))) if event["name"] else None


async def _of_club(services: Services, club: str, language: Language) -> LinkPreview | None:
    if not await services.clubs.exists(club):
        return None
    name = await services.merged.name(await services.clubs.records(club, RECORDS_MAX_AGE_S))
    return LinkPreview(name, words_in(language)["share.about_club"]) if name else None
