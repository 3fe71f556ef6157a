"""One Monrad, played through whatever happens, and then audited."""

import asyncio
import random
from collections import defaultdict
from contextlib import AsyncExitStack, suppress

import msgpack

from tests.support.recount import matchpoint_percentages, rank_of
from topboard.draws.plan import MonradPlan
from topboard.model.result import Outcome
from topboard.model.shapes import to_plain
from topboard.tournament.drawing.monrad import StartMonrad
from topboard.tournament.event.settings import CreateTournament, MakeFinal
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.results.entry import SubmitResult
from topboard_clients import Director, Table, Viewer
from topboard_clients.players import invented_entrants

PAIRS, ROUNDS, BOARDS = 12, 5, 2
TABLES = PAIRS // 2
# North-South's score when they are not vulnerable, and when they are (Law 77), and the boards where they are (Law 2).
SCORES = {
    Outcome(contract="4S", declarer="N", tricks=11): (450, 650),
    Outcome(contract="4S", declarer="N", tricks=10): (420, 620),
    Outcome(contract="4S", declarer="N", tricks=9): (-50, -100),
    Outcome(contract="3NT", declarer="S", tricks=9): (400, 600),
    Outcome(contract="1NT", declarer="N", tricks=7): (90, 90),
    Outcome(contract="2H", declarer="E", tricks=8): (-110, -110),
}
VULNERABLE = {2, 4, 5, 7, 10, 12, 13, 15}


class Forgetful(Table):
    """Drops a command at its first acknowledgement, so that offering it again cannot hide a loss."""

    def _receive(self, message):
        if message["type"] in ("stored", "verdict"):
            self._kept.pop(message["id"], None)
        super()._receive(message)

    async def do(self, command):
        self._kept[command.id] = to_plain(command)
        self._outbox.put_nowait({"type": "command", "command": self._kept[command.id]})
        await self.until(lambda: command.id not in self._kept)


class Spectator(Viewer):
    """Remembers every draw that it was ever shown."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.draws = defaultdict(set)
        self.watch("ranking/1", *(f"seating/{number}" for number in range(1, ROUNDS + 1)))

    def _receive(self, message):
        if message.get("page", "").startswith("seating/") and message["data"]:
            self.draws[message["data"]["round"]].add(message["data"]["draw"])
        super()._receive(message)

    def ranking(self):
        page = self.pages.get("ranking/1") or {"rows": []}
        rows = [dict(zip(page["columns"], row, strict=True)) for row in page["rows"]]
        return {row["id"]: (row["rank"], round(row["percent"], 2)) for row in rows}


class Event:
    def __init__(self, url, key, seed, *, board_s=0.3, stall_s=90):
        self.url, self.key, self.seed, self.board_s, self.stall_s = url, key, seed, board_s, stall_s
        self.acknowledged = defaultdict(list)  # each slot's versions, oldest first
        self._rulings = []

    async def play(self, store):
        """Raises AssertionError if any guarantee is broken."""
        async with AsyncExitStack() as stack:
            self.director = await stack.enter_async_context(await self._create())
            await self.director.do(SetEntrants(entrants=invented_entrants(PAIRS, 2, 1)))
            await self.director.do(StartMonrad(plan=MonradPlan(rounds=ROUNDS, boards_per_round=BOARDS, seed=self.seed)))
            await self.director.page("seating/2")
            viewers = [await stack.enter_async_context(Spectator(self.url, self.director.tournament)) for _ in range(3)]
            codes = await self.director.codes()
            stalled = "the event stood still"
            with suppress(TimeoutError):
                async with asyncio.timeout(self.stall_s) as self._deadline:
                    await asyncio.gather(*(self._play_table(stack, code) for code in codes.values()))
                    await asyncio.gather(*self._rulings)
                    expected = self.recount()
                    stalled = f"a viewer never came to show {expected}"
                    for viewer in viewers:  # before the end, which writes every page anew
                        await viewer.until(lambda viewer=viewer: agree(viewer.ranking(), expected))
                    stalled = "the results never became final"
                    await self.director.do(MakeFinal())
                    for viewer in viewers:
                        await viewer.page("ranking/1", lambda page: page["final"])
                        await viewer.until(lambda viewer=viewer: len(viewer.draws) == ROUNDS)
                    stalled = None
            draws = self._audit(await store(self.director.tournament))
            assert not stalled, f"{self.director.tournament}: {stalled}: {[viewer.ranking() for viewer in viewers]}"
            for viewer in viewers:
                assert agree(viewer.ranking(), expected), f"{viewer.ranking()} is not {expected}"
                assert viewer.draws == {number: set(drawn) for number, drawn in draws.items()}, viewer.draws

    async def _create(self):
        command = CreateTournament(name=f"Monrad {self.seed}")
        async with asyncio.timeout(self.stall_s):
            while True:
                with suppress(ConnectionError):
                    return await Director.create(self.url, self.key, command)

    async def _play_table(self, stack, code):
        rng = random.Random(f"{self.seed}/{code.partition('-')[0]}")
        kind = Table if code.startswith(("1-", "2-")) else Forgetful
        table = await stack.enter_async_context(kind(self.url, self.director.tournament, code))
        for number in range(1, ROUNDS + 1):
            page = await table.page(f"table/{table.name}", lambda page, n=number: len(page["sittings"]) >= n)
            sitting = page["sittings"][number - 1]
            for entry in sitting["boards"]:
                slot = (number, table.name, entry["board"])
                for _ in range(1 + (rng.random() < 0.25)):
                    await asyncio.sleep(self.board_s * 2 * rng.random())
                    await self._enter(table, slot, sitting, rng.choice(list(SCORES)))
                if rng.random() < 0.1:
                    ruling = self._enter(self.director, slot, sitting, rng.choice(list(SCORES)))
                    self._rulings.append(asyncio.create_task(ruling))

    async def _enter(self, device, slot, sitting, outcome):
        versions = self.acknowledged[slot]
        command = SubmitResult(
            **dict(zip(("round", "table", "board"), slot, strict=True)),
            outcome=outcome,
            draw=sitting["draw"],
            replaces=versions[-1].id if versions else None,
            ns=tuple(sitting["ns"]),
            ew=tuple(sitting["ew"]),
        )
        await device.do(command)
        versions.append(command)
        self._deadline.reschedule(asyncio.get_running_loop().time() + self.stall_s)

    def recount(self):
        return recount([versions[-1] for versions in self.acknowledged.values()])

    def _audit(self, entries):
        """Against the log's own bytes. Gives each round's draws."""
        logged, draws = defaultdict(list), defaultdict(list)
        for entry in entries:
            for fact in (fact for step in msgpack.unpackb(entry)["steps"] for fact in step["facts"]):
                if fact["type"] == "result_recorded":
                    result = fact["result"]
                    logged[result["round"], result["table"], result["board"]].append(result["version"])
                elif fact["type"] == "round_seated":
                    draws[fact["round"]].append(fact["draw"])
        for slot, versions in self.acknowledged.items():
            told = [version.id for version in versions]
            assert logged[slot] == told, f"round, table and board {slot}: acknowledged {told}, logged {logged[slot]}"
            assert all([version.draw] == draws[slot[0]] for version in versions), f"draws of {slot[0]}: {draws}"
        assert logged.keys() == self.acknowledged.keys(), "the log holds results that nobody was told of"
        return draws


def recount(results):
    """Each pair's rank and percentage, from the commands that stand."""
    lines = [(r.board, r.ns[0], r.ew[0], SCORES[r.outcome][r.board % 16 in VULNERABLE]) for r in results]
    percent = dict(matchpoint_percentages(lines, TABLES))
    return {pair: (rank_of(pair, percent, percent), float(percent[pair])) for pair in percent}


def agree(shown, expected):
    return shown.keys() == expected.keys() and all(
        shown[pair][0] == rank and abs(shown[pair][1] - percent) < 0.0051 for pair, (rank, percent) in expected.items()
    )
