"""Whole events on units and phones, while the link, the server and the Data Connector are killed."""

import asyncio
import csv
import os
import random
import signal
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from tests.support.data_connector import ACCEPT_RESULTS, INITIALIZE, PUT_RESULTS, UPDATE_MOVEMENT, DataConnector
from tests.support.exact import imps
from tests.support.linked import until
from tests.support.processes import TOPBOARD, free_port, topboard
from tests.support.recount import matchpoint_percentages
from tests.system.faults.site import KEY, Process
from topboard.commands import CreateTournament, MakeFinal, SetEntrants, StartMonrad, SubmitResult
from topboard.draws.plan import MonradPlan
from topboard.model.result import Assigned, Outcome, Weighted
from topboard_clients import Director, Table
from topboard_clients.players import invented_entrants

# Declarer's score by Law 77, not vulnerable and vulnerable.
PLAYS = {
    ("4S", 10): (420, 620),
    ("4S", 11): (450, 650),
    ("4S", 9): (-50, -100),
    ("3NT", 9): (400, 600),
    ("2H", 8): (110, 110),
    ("5DX", 9): (-300, -500),
    ("6C", 12): (920, 1370),
}
VULNERABLE = "- NS EW NSEW NS EW NSEW - EW NSEW - NS NSEW - NS EW".split()  # Law 2
PHONES = ("2", "5")


class Hall:
    """`lines` is what was really played, kept apart from Topboard."""

    def __init__(self, director, units, server, link, phones):
        self.director, self.units, self.server, self.link, self.phones = director, units, server, link, phones
        self.lines, self.rng = {}, random.Random(5)

    async def play(self, round, midway):
        sittings = (await self.director.page(f"seating/{round}"))["sittings"]
        await until(lambda: all(self.units.round(each["table"], round) for each in sittings))
        boards = [(each, board) for each in sittings for board in each["boards"]]
        self.rng.shuffle(boards)
        for count, (sitting, board) in enumerate(boards):
            if count == len(boards) // 2:
                await midway()
            await self._play(round, str(sitting["table"]), board, sitting["ns"][0], sitting["ew"][0])
            await asyncio.sleep(self.rng.random() / 20)

    async def _play(self, round, table, board, ns, ew):
        (contract, tricks), seat = self.rng.choice(list(PLAYS)), self.rng.choice("NESW")
        score = PLAYS[contract, tricks][seat in VULNERABLE[(board - 1) % 16]]
        self.lines[round, table, board] = board, ns, ew, score if seat in "NS" else -score
        if table in self.phones:
            verdict = await self.phones[table].submit(
                round, board, Outcome(contract=contract, declarer=seat, tricks=tricks)
            )
            assert verdict.status == "accepted", verdict
            return
        seated = self.units.round(table, round)
        assert (str(seated.pair_ns), str(seated.pair_ew)) == (ns, ew)
        if self.rng.random() < 0.2:  # a slip, which is put right
            self.units.enter(table, round, board, "7NT", seat, 13)
            await asyncio.sleep(self.rng.random() / 3)
            self.units.erase(table, round, board)
        self.units.enter(table, round, board, contract, seat, tricks)

    async def rule(self):
        """An assigned score on a board of table 1, whose unit then tries to put its own result back."""
        await until(lambda: not self.units.unaccepted())
        sheet = await self.director.page("table/1")
        old = next(each for sitting in sheet["sittings"] for each in sitting["boards"] if each["board"] == 1)
        award = Assigned(scores=(Weighted(score=-140),))
        ruling = Outcome(ns_award=award, ew_award=award)
        await self.director.do(SubmitResult(round=1, table="1", board=1, outcome=ruling, replaces=old["version"]))
        self.lines[1, "1", 1] = *self.lines[1, "1", 1][:3], -140
        await until(lambda: (self.units.holds(1, 1, 1).level, self.units.holds(1, 1, 1).denomination) == (3, 4))
        self.units.enter(1, 1, 1, "7NT", "N", 13)

    async def kill_link(self):
        self.units.cut_after |= {ACCEPT_RESULTS, PUT_RESULTS, UPDATE_MOVEMENT}
        await self.link.stop(signal.SIGKILL)
        self._later(self.link.start())

    async def kill_server(self):
        await self.server.stop(signal.SIGKILL)
        self._later(self.server.start())

    async def kill_connector(self):
        self.units.kill()
        asyncio.get_running_loop().call_later(2.5, self.units.start)  # longer than the maker's client tries

    def _later(self, start):
        self.starting = asyncio.create_task(start)

    async def standings(self):
        for round, table, board in self.lines:
            await until(lambda place=(table, round, board): self.units.holds(*place))
        await until(lambda: not self.units.unaccepted())
        await self.director.do(MakeFinal())
        assert (self.units.asked[INITIALIZE], self.units.refused) == (1, [])
        assert self.units.logins == {("1234", "not-a-real-licence")}
        items = (await self.director.page("director/attention"))["items"]
        assert "director_version" in [each["details"].get("cause") for each in items]
        return await self.director.standings(final=True)


@asynccontextmanager
async def hall(folder, form, entrants, plan, echo):
    port = free_port()
    url, place = f"http://127.0.0.1:{port}", ("--host", "127.0.0.1", "--port", port, "--data", folder / "data")
    async with AsyncExitStack() as stack:
        units = stack.enter_context(DataConnector(echo))
        server = Process([*TOPBOARD, "serve", "--store", "sqlite", *place], b"Director", folder / "server.log", {})
        stack.callback(server.end)
        await server.start()
        director = await stack.enter_async_context(
            await Director.create(url, KEY, CreateTournament(name="T", form=form))
        )
        await director.do(SetEntrants(entrants=invented_entrants(entrants, 2 if form == "pairs" else 4, 1)))
        await director.do(StartMonrad(plan=plan))
        await director.page("seating/1")
        command = ["bridgemate", "--server", url, "--tournament", director.tournament, "--connector", units.url]
        login = {"TOPBOARD_BRIDGEMATE_CLUB": "1234", "TOPBOARD_BRIDGEMATE_LICENCE": "not-a-real-licence"}
        link = Process([*TOPBOARD, *command], b"Linked.", folder / "link.log", login)
        stack.callback(link.end)
        await link.start()
        codes = await director.codes()
        phones = {n: await stack.enter_async_context(Table(url, director.tournament, codes[n])) for n in PHONES}
        yield Hall(director, units, server, link, phones)
        assert b"Traceback" not in link.log.read_bytes() + server.log.read_bytes()


async def play_out(room):
    for round, midway in enumerate((room.kill_link, room.kill_connector, room.kill_server), 1):
        await room.play(round, midway)
        await room.starting
    await room.play(4, room.rule)
    return await room.standings()


async def test_a_monrad(tmp_path):
    async with hall(tmp_path, "pairs", 12, MonradPlan(rounds=4, boards_per_round=2, seed="1"), echo=True) as room:
        rows = await play_out(room)
        expected = matchpoint_percentages(list(room.lines.values()), 6)
        assert {row["id"]: row["percent"] for row in rows} == pytest.approx(dict(expected), abs=0.006)
        assert not any(table.keep_bridgemates_alive for table in room.units.sections["A"].tables)


async def test_swiss_teams(tmp_path, corpus):
    with (corpus / "tables/wbf_vp_continuous.csv").open(encoding="utf-8") as file:
        scale = {
            int(row["imp_margin"]): float(row["winner_vp"]) for row in csv.DictReader(file) if row["boards"] == "4"
        }
    async with hall(tmp_path, "teams", 8, MonradPlan(rounds=4, boards_per_round=4, seed="1"), echo=False) as room:
        rows = await play_out(room)
        scores = {(round, board, ns): (ew, score) for (round, _, _), (board, ns, ew, score) in room.lines.items()}
        margins, points = Counter(), Counter()
        for (round, board, team), (other, score) in scores.items():
            margins[round, team] += imps(score - scores[round, board, other][1])
        for (_, team), margin in margins.items():
            won = scale.get(abs(margin), 20)
            points[team] += won if margin > 0 else 20 - won
        assert {row["id"]: row["score"] for row in rows} == pytest.approx(dict(points), abs=0.001)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(("--connector", "ftp://x"), "is not a Data Connector's address"), (("--language", "fr"), "fr")],
)
def test_a_mistake_on_the_command_line_is_named(arguments, words):
    with DataConnector() as units:
        place = ("--server", f"http://127.0.0.1:{free_port()}", "--connector", units.url)
        done = topboard("bridgemate", *place, *arguments, env={**os.environ, "TOPBOARD_DIRECTOR_KEY": KEY})
    assert (done.returncode, words in done.stderr, "Traceback" in done.stderr) == (2, True, False)
