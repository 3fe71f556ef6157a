"""A Monrad whose devices keep all that they send, for tests that take the end of its log away."""

import asyncio
import random
from contextlib import AsyncExitStack, asynccontextmanager

from tests.support.live import monrad
from tests.system.faults.event import BOARDS, PAIRS, ROUNDS, SCORES, Spectator, agree, recount
from topboard.store.replica import Replica
from topboard.tournament.recovery.adoption import AdoptSeating, lost_seatings
from topboard.tournament.results.adjustments import Adjust, CancelAdjustment
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.room.tables import FinishRound
from topboard_clients import Table


@asynccontextmanager
async def evening(server, seed=1):
    async with AsyncExitStack() as stack:
        director = await stack.enter_async_context(monrad(server.url, server.key, PAIRS, ROUNDS))
        codes = await director.codes()
        tables = [await stack.enter_async_context(Table(server.url, director.tournament, c)) for c in codes.values()]
        viewer = await stack.enter_async_context(Spectator(server.url, director.tournament))
        yield Evening(server.store, director, tables, viewer, random.Random(seed))


class Evening:
    def __init__(self, store, director, tables, viewer, rng):
        self.store, self.director, self.tables, self.viewer, self.rng = store, director, tables, viewer, rng
        self.versions = {}  # by slot, oldest first
        self.seatings = {}

    async def play(self, *rounds):
        """Each table corrects its first board, and the director then rules on some."""
        for number in rounds:
            self.seatings[number] = await self.director.page(f"seating/{number}")
            for table, sitting in zip(self.tables, self.seatings[number]["sittings"], strict=True):
                assert len(sitting["boards"]) == BOARDS
                for board in (sitting["boards"][0], *sitting["boards"]):
                    await self._enter(table, number, sitting, board, draw=self.seatings[number]["draw"])
                await table.do(FinishRound(round=number, boards=tuple(sitting["boards"])))
        for number in rounds:  # late, so that draws were made without them
            for sitting in self.seatings[number]["sittings"]:
                await self._enter(self.director, number, sitting, sitting["boards"][0], draw=None)
        await self.director.do(fine := Adjust(entrant="1", amount=-5))
        await self.director.do(CancelAdjustment(adjustment=fine.id))

    async def _enter(self, device, number, sitting, board, draw):
        earlier = self.versions.setdefault((number, sitting["table"], board), [])
        command = SubmitResult(
            round=number,
            table=sitting["table"],
            board=board,
            outcome=self.rng.choice(list(SCORES)),
            draw=draw,
            replaces=earlier[-1].id if earlier else None,
            ns=tuple(sitting["ns"]),
            ew=tuple(sitting["ew"]),
        )
        await device.do(command)
        earlier.append(command)

    async def state(self):
        return await Replica(self.store, self.director.tournament).catch_up()

    async def heal(self):
        """Wait for every device to be back, with the director adopting any seating that was lost."""
        sent = {command.id for versions in self.versions.values() for command in versions}
        async with asyncio.timeout(60):
            while not sent <= (state := await self.state()).verdicts.keys() or state.held:
                if sent <= state.verdicts.keys() and (lost := lost_seatings(state)):
                    number, draw = min(lost)
                    await self.director.do(AdoptSeating(round=number, draw=draw))
                await asyncio.sleep(0.1)

    async def check(self):
        state = await self.state()
        logged = {
            slot: [r.version for r in (*state.replaced.get(slot, ()), last)] for slot, last in state.results.items()
        }
        assert logged == {slot: [command.id for command in versions] for slot, versions in self.versions.items()}
        assert state.adjustments == {}
        expected = recount([versions[-1] for versions in self.versions.values()])
        async with asyncio.timeout(60):
            await self.viewer.until(lambda: agree(self.viewer.ranking(), expected))
            for number, played in self.seatings.items():
                await self.viewer.page(f"seating/{number}", lambda page, played=played: page == played)
