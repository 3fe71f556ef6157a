"""The sockets of copied events. They have channels apart, so that no command can reach a copy."""

import asyncio
from contextlib import suppress

from topboard.store.interface import StoreError
from topboard.views.pages import COPY
from topboard.wire.codec import pack
from topboard_server.copies.index import CopiedTournament, Copies
from topboard_server.live.channel import Channel, Channels, Subscriber

_LOOK_EVERY_S = 0.5


class CopyChannels:
    def __init__(self, copies: Copies) -> None:
        self._copies = copies
        self._channels = Channels(copies.store)
        self._events: dict[str, str] = {}  # by the key of their folder

    async def enter(self, copy: CopiedTournament, subscriber: Subscriber) -> Channel:
        freshness = pack(await self._copies.freshness(copy))
        channel = self._channels.enter(copy.folder.key, subscriber)
        self._events[copy.folder.key] = copy.id
        channel.hub.supply(COPY, freshness)
        return channel

    async def run(self) -> None:
        """Until cancelled, tell viewers how fresh their copy is, and end their sockets when it is taken away."""
        while True:
            await asyncio.sleep(_LOOK_EVERY_S)
            self._events = {key: self._events[key] for key in self._channels.open}
            with suppress(StoreError):  # each channel sees to that itself
                for key, channel in list(self._channels.open.items()):
                    copy = await self._copies.find(self._events[key])
                    if copy is None or copy.folder.key != key:
                        channel.end_sockets()
                    else:
                        channel.hub.supply(COPY, pack(await self._copies.freshness(copy)))
