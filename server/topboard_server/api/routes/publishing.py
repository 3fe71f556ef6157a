"""Publishing to a public server, from the hall's side; and the copies that this server holds."""

from typing_extensions import TypedDict

from topboard.errors import RefusalError
from topboard.model.record import Text, record
from topboard.model.shapes import from_plain
from topboard.views.policy import EVERYONE
from topboard_server.api.call import Call
from topboard_server.api.endpoint import CLUB, ONE, Endpoint, YesOrNo
from topboard_server.publishing.pairing import pairing_from_link
from topboard_server.publishing.publishers import Publishers
from topboard_server.publishing.status import Status
from topboard_server.services import RECORDS_MAX_AGE_S

_NEWEST = 50


class Publishing(TypedDict):
    status: Status | None  # null unless the club is paired
    by_flag: bool


@record
class PairingLink:
    link: Text


class PublicAddress(TypedDict):
    origin: str | None
    club: str | None


class CopySource(TypedDict):
    id: str
    name: str  # of its key; empty for the server's own
    events: int
    live: bool
    as_of: float | None


class CopySources(TypedDict):
    sources: list[CopySource]


class ClubCopy(TypedDict):
    copied: bool
    live: bool
    as_of: float | None
    has_own_events: bool
    events: list[str]  # the newest that are copies


def _publishers(call: Call) -> Publishers:
    publishers: Publishers = call.request.app.state.publishers
    return publishers


async def publishing(call: Call) -> Publishing:
    publishers = _publishers(call)
    return {"status": await publishers.status(call.club), "by_flag": publishers.by_flag(call.club) is not None}


async def pair(call: Call) -> Publishing:
    await _publishers(call).pair(call.club, pairing_from_link(from_plain(PairingLink, await call.json()).link))
    return await publishing(call)


async def unpair(call: Call, remove: YesOrNo = "no") -> Publishing:
    await _publishers(call).unpair(call.club, remove=remove == "yes")
    return await publishing(call)


async def public_address(call: Call) -> PublicAddress:
    """An outage does not take it away, since a phone can reach what the hall's laptop cannot."""
    status = None if call.copy else await _publishers(call).status(call.club)
    if status and status.as_of and status.state != "refused":
        records = await call.services.clubs.records(call.club, RECORDS_MAX_AGE_S)
        if records.is_listed(call.tournament) and all(each.id != call.tournament for each in status.unsent):
            return {"origin": status.origin, "club": status.club}
    return {"origin": None, "club": None}


async def sources(call: Call) -> CopySources:
    copies = call.services.copies
    holders = list((await copies.events(call.club)).values())
    return {
        "sources": [
            {
                "id": each.id,
                "name": each.name,
                "events": holders.count(each.id),
                "live": each.is_live,
                "as_of": each.as_of,
            }
            for each in sorted((await copies.sources(call.club)).values(), key=lambda each: each.since)
        ]
    }


async def remove_source(call: Call, source: str) -> CopySources:
    found = (await call.services.copies.sources(call.club, 0)).get(source)
    if found and found.is_live:
        reason = "That computer is publishing now, and would send it all again. Revoke its key first."
        raise RefusalError("still_publishing", reason)
    if found:
        await call.services.copies.remove_source(call.club, source)
    return await sources(call)


async def club_copy(call: Call) -> ClubCopy:
    merged = await call.services.merged.of(call.club)
    if merged is None:
        return {"copied": False, "live": False, "as_of": None, "has_own_events": True, "events": []}
    every = (await call.services.copies.sources(call.club)).values()
    return {
        "copied": True,
        "live": any(each.is_live for each in every),
        "as_of": max((each.as_of for each in every if each.as_of), default=None),
        "has_own_events": any(
            each not in merged.rows and merged.club.records.is_listed(each) for each in merged.club.events
        ),
        "events": [each.id for each in merged.club.newest_first if each.id in merged.rows][:_NEWEST],
    }


# Only the server's own key may make it connect to another address.
ENDPOINTS = [
    Endpoint("GET", f"{CLUB}/publishing", "Where the club publishes to, and how fresh the copy is", publishing),
    Endpoint("POST", f"{CLUB}/publishing", "Pair the club with a public server", pair, ("server",), body=PairingLink),
    Endpoint("POST", f"{CLUB}/publishing/stop", "Stop publishing, and perhaps `remove` the copy", unpair, ("server",)),
    Endpoint("GET", f"{ONE}/public-address", "The public server that has the event, if any", public_address, EVERYONE),
    Endpoint("GET", f"{CLUB}/copy", "Whether laptops publish to the club, and how fresh that is", club_copy, EVERYONE),
    Endpoint("GET", f"{CLUB}/sources", "The computers that publish to the club", sources),
    Endpoint("POST", CLUB + "/sources/{source}/remove", "Remove all that one has sent", remove_source, ("owner",)),
]
