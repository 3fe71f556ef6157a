"""The link's loop. It rides out the loss of either end, and says how it stands."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from topboard.errors import RefusalError
from topboard.tournament.bridgemates.outgoing import PrepareUnits, UseBridgemates
from topboard.views.bridgemates.plan import UnitPlan, UnitSession
from topboard.views.bridgemates.status import LEASE_S, LinkStatus
from topboard_clients.api import client
from topboard_clients.bridgemate.connector import Connector, ConnectorDownError, RejectedError
from topboard_clients.bridgemate.exchange import Exchange, UnknownEventError
from topboard_clients.bridgemate.server import Server

_POLL_S = 0.25
_PAUSE_S = 1.0
_PASSING = ("changed", "final", "no_tournament")

Tell = Callable[[LinkStatus | str], None]  # the text is of trouble that the server cannot be told


class Link:
    def __init__(self, url: str, key: str, tournament: str, connector: Connector, language: str = "en") -> None:
        self.pin = ""
        self._http = client(key)
        self._server, self._connector, self._language = Server(self._http, url, tournament), connector, language
        self._status = LinkStatus(state="starting")
        self._lease_until = 0.0
        self._exchange: Exchange | None = None
        self._is_open = False

    async def run(self, tell: Tell = lambda _: None, *, turn_on: bool = False) -> None:
        """Until cancelled. Raises InputError if the key is refused, or if `turn_on` is."""
        async with self._http:
            if turn_on and (not (plan := await self._server.plan()).on or plan.faults):
                await self._server.send(UseBridgemates())
            tasks = [asyncio.create_task(self._keep_reporting(tell)), asyncio.create_task(self._keep_working(tell))]
            try:
                await asyncio.gather(*tasks)
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
                with suppress(ConnectionError, RefusalError, TimeoutError):
                    await asyncio.wait_for(self._server.report(None), _PAUSE_S)

    async def _keep_reporting(self, tell: Tell) -> None:
        """Apart from the work, since the Data Connector may take long to answer."""
        while True:
            asked = time.monotonic()
            try:
                if await self._server.report(self._status):
                    self._lease_until = asked + LEASE_S
                else:
                    self._exchange = None  # the other one changes what the units hold
                    tell("Another link has this event. This one takes over if that one stops.")
            except ConnectionError as error:
                tell(str(error))
            except RefusalError as error:
                if error.code not in _PASSING:
                    raise
                tell(str(error))
            await asyncio.sleep(LEASE_S / 4)

    async def _keep_working(self, tell: Tell) -> None:
        while True:
            if time.monotonic() < self._lease_until and (status := await self._attempt()):
                self._status = status
                tell(status)
            await asyncio.sleep(_POLL_S if self._status.state in ("starting", "linked", "rejected") else _PAUSE_S)

    async def _attempt(self) -> LinkStatus | None:
        """None if the server was away."""
        try:
            return await self._turn()
        except ConnectionError:
            if self._exchange:
                self._exchange.resync()
            return None
        except RefusalError as error:
            if error.code not in (*_PASSING, "not_for_bridgemates"):
                raise
            return None if error.code in _PASSING else LinkStatus(state="unplayable", reason=str(error)[:1000])
        except ConnectorDownError as error:
            self._is_open = False
            return LinkStatus(state="no_connector", reason=str(error))
        except UnknownEventError as error:
            return LinkStatus(state="unknown_event", reason=str(error))
        except RejectedError as error:
            self._is_open = False
            return LinkStatus(state="unplayable", reason=str(error))

    async def _turn(self) -> LinkStatus:
        """Results come in before any go out, and before the units are cleared."""
        plan = await self._server.plan()
        if plan.final or not plan.on:  # another event may have the units now
            self._is_open = False
            return LinkStatus(state="final" if plan.final else "off")
        is_playable = plan.seated and not plan.faults and not plan.reload
        if plan.session and (plan.session.loaded or self._is_open or is_playable):
            try:
                await (await self._opened(plan.session)).receive(plan.session)
            except (UnknownEventError, RejectedError):
                if not plan.reload:
                    raise
            plan = await self._server.plan()
        if not plan.seated:
            return LinkStatus(state="not_seated")
        if plan.due or not (plan.session and plan.session.loaded):
            plan = await self._prepared()
        session, exchange = plan.session, self._exchange
        if not (session and exchange and self._is_open and exchange.guid == session.guid):
            return LinkStatus(state="starting")
        await exchange.send(session)
        await exchange.resolve_calls(session)
        if exchange.rejection:
            return LinkStatus(state="rejected", reason=exchange.rejection)
        return LinkStatus(state="linked", reason=" ".join(plan.faults)[:1000])

    async def _opened(self, session: UnitSession) -> Exchange:
        if self._exchange is None or self._exchange.guid != session.guid:
            self._exchange, self._is_open = Exchange(self._server, self._connector, session, self._language), False
        exchange, self.pin = self._exchange, session.settings.pin
        if not self._is_open:
            await exchange.open(session)
            self._is_open = True
        return exchange

    async def _prepared(self) -> UnitPlan:
        done = self._exchange if self._is_open else None
        await self._server.send(PrepareUnits(loaded=done.load, delivered=done.delivered) if done else PrepareUnits())
        return await self._server.plan()
