"""How far a tournament's inbox is behind. It is read from the store, so it shows also when no worker is alive."""

from topboard.store.interface import InboxItem, Store


async def undecided(store: Store, tournament: str) -> list[InboxItem]:
    """The oldest commands that are stored but not yet decided, up to one batch."""
    last = await store.read_log(tournament, max((await store.cursor(tournament)).log - 1, 0))
    return await store.read_inbox(tournament, last[-1].inbox if last else 0)
