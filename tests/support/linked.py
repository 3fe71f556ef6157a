"""An event that is linked to the stand-in Data Connector."""

import asyncio
from contextlib import asynccontextmanager

from tests.support.data_connector import POLL_RESULTS
from topboard.model.sitting import Slot
from topboard.store.replica import Replica
from topboard.tournament.event.settings import CreateTournament
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.results.entry import SubmitResult
from topboard_clients import Director, Table
from topboard_clients.bridgemate.connector import Connector
from topboard_clients.bridgemate.link import Link
from topboard_clients.players import invented_entrants


async def until(holds, seconds=60):
    async with asyncio.timeout(seconds):
        while not holds():
            await asyncio.sleep(0.01)


class Linked:
    def __init__(self, server, director, units):
        self.server, self.director, self.units = server, director, units
        self.told, self.task = [], None

    def start(self):
        link = Link(self.server.url, self.server.key, self.director.tournament, Connector(self.units.url, "77", "abc"))
        self.task = asyncio.create_task(link.run(self.told.append, turn_on=True))

    async def stop(self):
        self.task.cancel()
        await asyncio.gather(self.task, return_exceptions=True)

    async def reaches(self, state):
        self.told.clear()
        await until(lambda: self.task.done() or (self.told and getattr(self.told[-1], "state", "") == state))
        assert not self.task.done(), self.task.exception()
        return self.told[-1]

    async def settled(self):
        """The event's state, once a whole turn of the link has only polled."""
        await self.reaches("linked")
        while True:
            before = self.units.asked.copy()
            await self.reaches("linked")
            asked = self.units.asked - before
            if asked[POLL_RESULTS] and asked.keys() <= {POLL_RESULTS, 21, 36} and not self.units.unaccepted():
                assert self.units.refused == []
                return await self.state()

    async def state(self):
        return await Replica(self.server.store, self.director.tournament).catch_up()

    async def result(self, table, round, board):
        return (await self.settled()).results.get(Slot(round, str(table), board))

    async def rule(self, table, round, board, outcome, **fields):
        old = (await self.state()).results.get(Slot(round, str(table), board))
        place = {"table": str(table), "round": round, "board": board}
        await self.director.do(SubmitResult(**place, outcome=outcome, replaces=old and old.version, **fields))

    async def refusals(self):
        return [each.code for each in (await self.settled()).irregularities.refused.values()]

    async def phone(self, table):
        return Table(self.server.url, self.director.tournament, (await self.director.codes())[str(table)])


@asynccontextmanager
async def linked(server, units, *commands, entrants=8, form="pairs", start=True, **settings):
    if isinstance(entrants, int):
        entrants = invented_entrants(entrants, {"pairs": 2, "teams": 4, "individual": 1}[form], 1)
    created = CreateTournament(name="Club night", form=form, **settings)
    async with await Director.create(server.url, server.key, created) as director:
        for command in (SetEntrants(entrants=tuple(entrants)), *commands):
            await director.do(command)
        event = Linked(server, director, units)
        try:
            if start:
                event.start()
                await event.settled()
            yield event
        finally:
            if event.task:
                await event.stop()
