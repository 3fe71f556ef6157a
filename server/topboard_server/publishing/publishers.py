"""Keeping each paired club connected to its public server. Nothing in the hall ever waits for this."""

import asyncio
import logging
import random
import secrets
import time
from contextlib import suppress
from dataclasses import replace

from topboard.errors import InputError, RefusalError
from topboard.store.interface import StoreError
from topboard.store.records import RecordReplica, pack_record, unpacked
from topboard.wire.publishing import Done, Hello, Leave, Welcome
from topboard_server.hosting.logs import keep_secret
from topboard_server.publishing.club_sender import ClubSender
from topboard_server.publishing.link import LinkLostError, open_link
from topboard_server.publishing.pairing import PAIRINGS, Pairing
from topboard_server.publishing.status import Notes, Status
from topboard_server.services import Services

log = logging.getLogger("topboard.server")

_LOOK_EVERY_S = 1.0
_LEASE_S = 4.0
_SHORTEST_PAUSE_S, _LONGEST_PAUSE_S, _REFUSED_PAUSE_S = 0.25, 5.0, 30.0
_PASSING = ("busy", "changed", "store_down")


class Publishers:
    def __init__(self, services: Services) -> None:
        self.flag: Pairing | None = None  # from the command line; it comes before a stored one
        self._services, self._clubs, self._store = services, services.clubs, services.store
        self._name = secrets.token_hex(6)
        self._stored = RecordReplica(self._store, PAIRINGS, lambda _, body: unpacked(Pairing, body))
        self._running: dict[str, tuple[Pairing, asyncio.Task[None]]] = {}
        self._changing = asyncio.Lock()

    def by_flag(self, club: str) -> Pairing | None:
        return self.flag.of(club) if self.flag else None

    async def pairing(self, club: str, max_age_s: float = 0) -> Pairing | None:
        return self.by_flag(club) or (await self._stored.catch_up(max_age_s)).get(club)

    async def status(self, club: str) -> Status | None:
        pairing = await self.pairing(club, _LOOK_EVERY_S)
        return await Notes(self._store, club).status(pairing.origin, pairing.club) if pairing else None

    async def pair(self, club: str, pairing: Pairing) -> None:
        """A new key for the same place replaces the old."""
        async with self._changing:
            present = await self._changeable(club)
            if present and (present.origin, present.club) != (pairing.origin, pairing.club):
                raise RefusalError("paired", f"The club publishes to {present.origin}. Stop that first.")
            await self._save(club, pairing)

    async def unpair(self, club: str, *, remove: bool) -> None:
        """With `remove`, nothing changes unless the copy has gone."""
        async with self._changing:
            if (pairing := await self._changeable(club)) and remove:
                await self._stop(club)
                try:
                    async with open_link(pairing) as link:
                        await link.ask(Hello(source=await Notes(self._store, club).source(), time=time.time()), Welcome)
                        await link.ask(Leave(), Done)
                except (LinkLostError, InputError):
                    reason = "The public server could not be asked to remove the results, so nothing was changed."
                    raise RefusalError("not_removed", reason) from None
            await self._save(club, None)

    async def run(self) -> None:
        """Until cancelled."""
        try:
            while True:
                with suppress(StoreError):
                    async with self._changing:
                        await self._look()
                await asyncio.sleep(_LOOK_EVERY_S)
        finally:
            for club in list(self._running):
                await self._stop(club)

    async def _changeable(self, club: str) -> Pairing | None:
        if self.by_flag(club):
            raise RefusalError("paired_by_flag", "This was set on the command line that started Topboard.")
        return await self.pairing(club)

    async def _save(self, club: str, pairing: Pairing | None) -> None:
        await self._stop(club)
        await self._store.write_records(PAIRINGS, {club: pack_record(pairing) if pairing else None}, None)
        await Notes(self._store, club).save_status(None)
        await self._look()

    async def _look(self) -> None:
        """Of several servers on one Redis, the one with the lease sends."""
        wanted = dict(await self._stored.catch_up())
        wanted |= {
            club: each for club in (await self._clubs.all() if self.flag else ()) if (each := self.by_flag(club))
        }
        wanted = {c: each for c, each in wanted.items() if await self._store.lease(_lease(c), self._name, _LEASE_S)}
        for club in [club for club, (pairing, _) in self._running.items() if wanted.get(club) != pairing]:
            await self._stop(club)
        for club in wanted.keys() - self._running.keys():
            self._running[club] = wanted[club], asyncio.create_task(self._keep_connected(club, wanted[club]))

    async def _stop(self, club: str) -> None:
        if running := self._running.pop(club, None):
            running[1].cancel()
            await asyncio.gather(running[1], return_exceptions=True)

    async def _keep_connected(self, club: str, pairing: Pairing) -> None:
        keep_secret(pairing.key)
        notes, pause = Notes(self._store, club), _SHORTEST_PAUSE_S
        while True:
            began, trouble = time.monotonic(), await self._connect(club, pairing, notes)
            pause = (
                _SHORTEST_PAUSE_S if time.monotonic() - began > _LONGEST_PAUSE_S else min(2 * pause, _LONGEST_PAUSE_S)
            )
            code = trouble.code if isinstance(trouble, RefusalError) else ""
            refused = isinstance(trouble, InputError) and code not in _PASSING
            with suppress(StoreError):
                before = await notes.status(pairing.origin, pairing.club)
                status = replace(
                    before, state="refused" if refused else "offline", code=code, reason=str(trouble)[:300]
                )
                if status.state != before.state:
                    log.warning("publishing to %s has stopped, and is tried again: %s", pairing.origin, trouble)
                if status != before:
                    await notes.save_status(status)
            await asyncio.sleep((_REFUSED_PAUSE_S if refused else pause) * random.uniform(0.5, 1))

    async def _connect(self, club: str, pairing: Pairing, notes: Notes) -> BaseException:
        """Gives what ended it."""
        try:
            status = await notes.status(pairing.origin, pairing.club)
            async with open_link(pairing) as link:
                await ClubSender(self._services, club, link, notes, status).run()
        except Exception as error:
            first: BaseException = error
            while isinstance(first, BaseExceptionGroup):
                first = first.exceptions[0]
            if not isinstance(first, LinkLostError | StoreError | InputError):
                log.exception("publishing to %s failed", pairing.origin)
            return first
        return LinkLostError("it closed the connection")


def _lease(club: str) -> str:
    return f"publishing:{club}"
