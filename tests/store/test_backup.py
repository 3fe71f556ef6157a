import asyncio
import gc
import hashlib
import os
import random
import time
import weakref
import zlib
from pathlib import Path

import httpx
import pytest

from tests.support.live import monrad, raw_socket
from tests.support.room import FOUR_SPADES, Room
from topboard.commands import CallDirector, SettleOffered
from topboard.errors import InputError, RefusalError
from topboard.log.protocol import Stamp
from topboard.model.shapes import to_plain
from topboard.store.backup import snapshot, take_backup
from topboard.store.backup_file import read_backup
from topboard.store.entries import pack_command
from topboard.store.format import NewerFormatError
from topboard.store.interface import LogEntry
from topboard.store.replica import Replica
from topboard.store.restore import restore_backup
from topboard.store.sqlite_store import SqliteStore
from topboard.tournament.event.settings import Describe, MakeFinal, Reopen
from topboard.wire.codec import pack, unpack
from topboard_clients import Director, Table
from topboard_clients.simulator import play_out
from topboard_server.hosting import backups
from topboard_server.running import run_server
from topboard_workers import owner
from topboard_workers.worker import Worker

KEY = "the-directors-key"


@pytest.fixture
async def server(each_store, tmp_path):
    async with run_server(each_store, KEY, folder=tmp_path) as running:
        yield running


@pytest.fixture
async def spare(tmp_path):
    opened = SqliteStore(tmp_path / "spare.sqlite")
    yield opened
    await opened.close()


@pytest.fixture
async def http(server):
    headers = {"Authorization": f"Bearer {KEY}"}
    async with httpx.AsyncClient(base_url=f"{server.url}/api/v1/", headers=headers, trust_env=False, timeout=60) as it:
        yield it


async def state_in(store, data):
    (restored,) = await restore_backup(store, data)
    return await Replica(store, restored.id).catch_up()


async def until(condition):
    async with asyncio.timeout(60):
        while not (found := condition()):
            await asyncio.sleep(0.02)
    return found


def framed(plain, format=1):
    body = zlib.compress(pack(plain))
    return f"Topboard backup, format {format}\n{hashlib.sha256(body).hexdigest()}\n".encode() + body


def contents(data):
    return zlib.decompress(data.split(b"\n", 2)[2])


async def test_a_downloaded_backup_plays_on_in_another_store(server, http, spare):
    async with monrad(server.url, KEY) as director, monrad(server.url, KEY) as other:
        await play_out(director, seed=1, through_round=2)
        reply = await http.get(f"tournaments/{director.tournament}/backup")
        everything = read_backup((await http.get("backup")).content)
        secrets = [KEY, *(await director.codes()).values()]
    assert [saved.tournament for saved in everything] == [director.tournament, other.tournament]
    assert "Club-night" in reply.headers["content-disposition"]
    assert not [secret for secret in secrets if secret.encode() in contents(reply.content)]

    assert [each.status for each in await restore_backup(spare, reply.content)] == ["added"]
    assert [each.status for each in await restore_backup(spare, reply.content)] == ["unchanged"]
    async with run_server(spare, "another") as moved, Director(moved.url, director.tournament, "another") as director:
        await play_out(director, seed=1)
        live = (await director.ask("standings"))["standings"]
    room = Room.monrad(8, rounds=4)
    for round in range(1, 5):
        room.play_round(round)
    assert [(row["id"], row["percent"]) for row in live] == [(p.id, p.percent) for p in room.places().values()]


async def test_every_acknowledged_command_is_in_a_backup_taken_during_play(server):
    def describe(number):
        return pack_command(to_plain(Describe(id=f"number {number}", name=str(number))), Stamp(role="director"))

    async def send():
        for number in range(200):
            await server.store.append(director.tournament, [describe(number)])
            acknowledged.append(f"number {number}")

    async with monrad(server.url, KEY) as director:
        acknowledged, sending, done = [], asyncio.create_task(send()), False
        while not done:
            before, done = list(acknowledged), sending.done()
            saved, _ = await snapshot(server.store, director.tournament)
            ids = [verdict["id"] for entry in saved.log for verdict in unpack(entry[2]) if verdict]
            ids += [unpack(data)["command"]["id"] for data in saved.undecided]
            assert [each for each in ids if each.startswith("number ")][: len(before)] == before
            await asyncio.sleep(0.05)
        assert len(before) == 200


async def test_a_log_of_many_batches_is_saved_whole(each_store):
    log = [LogEntry(number, f"token {number}", 0, b"verdicts", b"facts") for number in range(1, 1001)]
    await each_store.replace("t", log, [b"wake", *(b"%d" % number for number in range(600))], None)
    (saved,) = read_backup(await take_backup(each_store, ["t"]))
    assert [token for token, *_ in saved.log] == [entry.token for entry in log]
    assert saved.undecided == [b"%d" % number for number in range(600)]


async def test_replacing_is_asked_for_keeps_a_copy_and_brings_the_devices_back(server, http, spare, tmp_path):
    async with monrad(server.url, KEY) as director:
        early = await take_backup(server.store)
        async with Table(server.url, director.tournament, (await director.codes())["1"]) as table:
            entered = await table.submit(1, 1, FOUR_SPADES)
            await http.post(f"tournaments/{director.tournament}/commands", json=to_plain(Describe(name="Renamed")))
            refusal = (await http.post("restore", content=early)).json()
            assert (refusal["code"], refusal["details"]["count"]) == ("newer_data", 2)
            assert (await Replica(server.store, director.tournament).catch_up()).name == "Renamed"

            async with raw_socket(director) as socket:
                await socket.send('{"type": "subscribe", "pages": ["event"]}')
                await socket.recv()
                (done,) = (await http.post("restore?replace=yes", content=early)).json()["tournaments"]
                await asyncio.wait_for(socket.wait_closed(), 30)
                assert socket.close_code == 1013

            # No device holds the renaming, so it is gone. The table offers its result again.
            await director.page("event", lambda page: page["name"] == "Club night")
            async with asyncio.timeout(60):
                while not (state := await Replica(server.store, director.tournament).catch_up()).results:
                    await asyncio.sleep(0.05)
            assert [result.version for result in state.results.values()] == [entered.id]
    (copy,) = (tmp_path / "backups" / "replaced").iterdir()
    assert (done["status"], done["newer"], done["kept"]) == ("replaced", 2, str(copy))
    assert (await state_in(spare, copy.read_bytes())).name == "Renamed"


async def test_one_tournament_with_newer_data_stops_the_whole_restore(server, spare):
    async with monrad(server.url, KEY) as first, monrad(server.url, KEY) as second:
        both = await take_backup(server.store)
        await second.do(Describe(name="Later"))
        await restore_backup(spare, await take_backup(server.store), only="Later")
    with pytest.raises(RefusalError, match="has come further"):
        await restore_backup(spare, both)
    assert await spare.tournaments() == [second.tournament]
    assert [each.id for each in await restore_backup(spare, both, only=first.tournament)] == [first.tournament]


async def test_a_file_that_is_damaged_or_newer_changes_nothing(spare):
    good = (Path(__file__).parents[1] / "compat" / "fixtures" / "format-1" / "backup.topboard").read_bytes()
    plain, rng = unpack(contents(good)), random.Random(1)
    saved = plain["tournaments"][0]
    token, inbox, verdicts, facts = saved["log"][0]
    later_facts = [token, inbox, verdicts, pack({**unpack(facts), "format": 99})]
    for newer in (framed(plain, 99), framed({"tournaments": [{**saved, "log": [later_facts]}]})):
        with pytest.raises(NewerFormatError, match="format 99"):
            await restore_backup(spare, newer)

    flips = [good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :] for at in rng.sample(range(30, len(good)), 40)]
    wrong = [{"id": "../x"}, {"id": 7}, {"log": [[1]]}, {"log": [["t", 1, b"x", b"y"]]}, {"undecided": [b"x"]}]
    shapes = [7, {}, {"tournaments": [saved, saved]}]
    shapes += [{"tournaments": [plain["tournaments"][1], {**saved, **change}]} for change in wrong]
    for bad in (b"", b"[Event]", good[:20], good[:60], good[:-1], good + b"\n", *flips, *map(framed, shapes)):
        with pytest.raises(InputError, match="This file"):
            await restore_backup(spare, bad)
    assert await spare.tournaments() == []


async def test_each_round_ends_with_a_backup(server, spare, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "KEPT_OF_EACH", 3)
    folder = tmp_path / "backups"
    async with monrad(server.url, KEY, rounds=3) as director:
        for round in (1, 2, 3):
            await play_out(director, seed=1, through_round=round)
            (file,) = await until(lambda round=round: list(folder.glob(f"*.round-{round}.topboard")))
            assert len((await state_in(spare, file.read_bytes())).results) == 8 * round
        await director.do(MakeFinal())
        await until(lambda: {path.suffixes[1] for path in folder.glob("[!.]*")} == {".round-2", ".round-3", ".final"})


def test_over_the_size_limit_a_tournaments_last_backup_goes_last(tmp_path, monkeypatch):
    names = ["old.1-1.final", "a.1-1.round-1", "a.1-2.round-2", "a.1-3.round-3", "mine"]
    for age, name in enumerate(reversed(names)):
        (tmp_path / f"{name}.topboard").write_bytes(b"x" * 100)
        os.utime(tmp_path / f"{name}.topboard", (0, time.time() - age))
    for limit, left in ((300, [0, 2, 3, 4]), (200, [0, 3, 4]), (1, [3, 4])):
        monkeypatch.setattr(backups, "MAX_BYTES", limit)
        backups.prune(tmp_path, tmp_path / "a.1-3.round-3.topboard")
        assert {path.stem for path in tmp_path.iterdir()} == {names[index] for index in left}


async def test_a_finished_event_costs_no_worker_memory(each_store, monkeypatch):
    replicas = weakref.WeakSet()

    class Counted(Replica):
        def reset(self):
            super().reset()
            replicas.add(self)

    monkeypatch.setattr(owner, "Replica", Counted)
    monkeypatch.setattr(owner, "_IDLE_WHEN_FINAL_S", 0)
    monkeypatch.setattr(owner.Publisher, "may_publish", False)  # as under load: pages wait for an empty inbox
    worker = Worker(each_store)
    working = asyncio.create_task(worker.run())
    async with run_server(each_store, KEY, workers=False) as server, monrad(server.url, KEY, rounds=2) as director:
        await play_out(director, seed=1)
        assert len(replicas) == 1
        await director.do(MakeFinal())
        await until(lambda: not worker.owned and gc.collect() >= 0 and not replicas)
        await until(lambda: not worker._tasks)  # the lease is released after the state is let go
        assert await each_store.workers_requested() == []
        assert len(await director.standings(final=True)) == 8  # its pages are served all the same
        await director.do(Reopen())
        assert len(replicas) == 1
    working.cancel()
    await asyncio.wait([working])


def test_a_backup_from_after_the_clock_was_set_back_counts_as_the_newest(tmp_path):
    for number in range(backups.KEPT_OF_EACH):
        os.utime(backups._save(tmp_path, "t", f"round-{number}", b"x"), (time.time() + 3600 + number,) * 2)
    for stage in ("round-8", "round-9"):
        backups._save(tmp_path, "t", stage, b"x")
    assert sorted(path.name.split(".")[2][-1] for path in tmp_path.iterdir()) == list("23489")


async def test_going_back_stays_gone_back_and_the_director_takes_or_leaves_what_is_offered(server, http):
    async def offered(count):
        def counts(page):
            return {
                item["details"]["table"]: item["details"]["count"]
                for item in page["items"]
                if item["code"] == "offered"
            }

        await director.page("director/attention", lambda page: counts(page) == count)
        return await Replica(server.store, director.tournament).catch_up()

    async with monrad(server.url, KEY) as director:
        early = await take_backup(server.store)
        async with Table(server.url, director.tournament, (await director.codes())["1"]) as table:
            first, second = [await table.submit(1, board, FOUR_SPADES) for board in (1, 2)]
            await table.do(CallDirector())
            await director.do(Describe(id="renaming", name="Renamed"))
            await http.post("restore?go_back=yes", content=early)
            state = await offered({"1": 2, "": 1})
            assert (state.name, state.results, state.calls.waiting) == ("Club night", {}, {})
            await director.do(SettleOffered(take=(second.id,), leave=("renaming",)))
            state = await offered({"1": 1})
            assert (state.name, [result.version for result in state.entered()]) == ("Club night", [second.id])
            await director.do(SettleOffered(leave=(first.id,)))
            assert await director.page("director/attention", lambda page: not page["items"])
