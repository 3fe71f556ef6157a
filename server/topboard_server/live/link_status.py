"""The Bridgemate link's word of itself. It runs out unless it is renewed, and only one link has an event at a time."""

from topboard.model.shapes import from_plain, to_plain
from topboard.store.interface import Store
from topboard.views.bridgemates.status import LEASE_S, LinkStatus
from topboard.wire.codec import pack, unpack


async def report(store: Store, tournament: str, link: str, status: LinkStatus | None) -> bool:
    """Whether this link may work. With None it makes way for another."""
    name = _name(tournament)
    if not await store.lease(name, link, LEASE_S):
        return False
    await store.share_presence(name, "link", pack(to_plain(status)) if status else b"", LEASE_S)
    if status is None:
        await store.release(name, link)
    return status is not None


async def link_status(store: Store, tournament: str) -> LinkStatus | None:
    notes = await store.share_presence(_name(tournament), "reader", b"", LEASE_S)
    return from_plain(LinkStatus, unpack(notes[0])) if notes else None


def _name(tournament: str) -> str:
    return f"bridgemates:{tournament}"
