"""A data folder after a crash or a power cut."""

import asyncio
import os
import shutil
import signal
import sqlite3
import time
from contextlib import closing, nullcontext
from functools import partial

import psutil
import pytest
from redis import Redis

from tests.conftest import KEY
from tests.support.clock import WallClock
from tests.support.live import monrad
from tests.support.processes import free_port, started, topboard, topboard_json
from tests.support.room import FOUR_SPADES
from topboard.errors import InputError
from topboard.store.replica import Replica
from topboard_clients import Table
from topboard_clients.simulator import play_out
from topboard_server.hosting import private_redis
from topboard_server.hosting.data_folder import open_store
from topboard_server.running import run_server

PAGE = 4096


async def played(folder, kind, rounds=2):
    """A Monrad of 16 results, with its last backup taken."""
    async with (
        open_store(folder, kind=kind) as (store, _),
        run_server(store, KEY, folder=folder) as server,
        monrad(server.url, KEY, rounds=rounds) as director,
    ):
        await play_out(director, seed=1)
        while not any(folder.glob(f"backups/*.round-{rounds}.*")):
            await asyncio.sleep(0.05)
    return director.tournament


async def results_in(folder, tournament):
    async with open_store(folder) as (store, _):
        return {result.slot: result for result in (await Replica(store, tournament).catch_up()).entered()}


def append_only_file(folder):
    return max(folder.glob("redis/appendonlydir/*.incr.aof"))


def store_files(folder):
    files = [*folder.glob("topboard.sqlite"), *folder.glob("redis/appendonlydir/*")]
    return {path.name: path.read_bytes() for path in files}


def zero(path, start, size):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(bytes(size))


@pytest.mark.parametrize("tail", [b"", b"*1\r\n$5\r\nMULTI\r\n*5\r\n$4\r\nXADD\r\n$40\r\ntopb"])
async def test_zeros_at_the_end_of_the_append_only_file_are_dropped(tmp_path, tail):
    tournament = await played(tmp_path, "redis")
    with append_only_file(tmp_path).open("ab") as file:
        file.write(tail + bytes(5000))
    assert len(await results_in(tmp_path, tournament)) == 16


def cut_sqlite(folder):
    os.truncate(path := folder / "topboard.sqlite", path.stat().st_size // 2 + 100)


def empty_sqlite(folder):
    os.truncate(folder / "topboard.sqlite", 0)


def zero_a_page_of_the_log(folder):
    with closing(sqlite3.connect(path := folder / "topboard.sqlite")) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'log'").fetchone()
    zero(path, (page - 1) * PAGE, PAGE)


def zero_within_the_append_only_file(folder):
    zero(path := append_only_file(folder), path.stat().st_size // 2, PAGE)


def zero_within_a_value(folder):
    zero(path := append_only_file(folder), path.read_bytes().index(b"result_recorded") - 20, 60)


def lose_the_manifest(folder):
    next(folder.glob("redis/appendonlydir/*.manifest")).unlink()


DAMAGE = {
    "sqlite": (cut_sqlite, empty_sqlite, zero_a_page_of_the_log),
    "redis": (zero_within_the_append_only_file, zero_within_a_value, lose_the_manifest),
}


@pytest.mark.parametrize("kind", DAMAGE)
async def test_damage_is_found_at_the_start_and_repaired(tmp_path, kind):
    tournament = await played(sound := tmp_path / "sound", kind)
    results = await results_in(sound, tournament)
    assert topboard_json("repair", "--data", sound) == {"repaired": False, "kept": None, "tournaments": []}
    for damage in DAMAGE[kind]:
        damage(folder := shutil.copytree(sound, tmp_path / damage.__name__))
        damaged = store_files(folder)
        with pytest.raises(InputError, match="topboard repair --data"):
            await results_in(folder, tournament)
        report = topboard_json("repair", "--data", folder)
        assert [(each["name"], each["results"]) for each in report["tournaments"]] == [("Club night", 16)]
        kept = store_files(folder / report["kept"])  # Redis may have noted that a lease ran out
        assert {name: kept[name][: len(data)] for name, data in damaged.items()} == damaged
        assert await results_in(folder, tournament) == results


async def test_with_no_backup_a_repair_says_what_is_missing_and_the_devices_bring_it_back(tmp_path):
    async with (
        open_store(tmp_path, kind="sqlite") as (store, _),
        run_server(store, KEY) as server,
        monrad(server.url, KEY) as director,
        Table(server.url, director.tournament, code := (await director.codes())["1"]) as table,
    ):
        for number, board in ((1, 1), (1, 2), (2, 3), (2, 4)):
            await table.submit(number, board, FOUR_SPADES)
    with closing(sqlite3.connect(tmp_path / "topboard.sqlite")) as db, db:
        query = "SELECT position FROM log WHERE instr(facts, CAST('result_recorded' AS BLOB)) ORDER BY position"
        db.execute("UPDATE log SET facts = zeroblob(200) WHERE position = ?", db.execute(query).fetchall()[1])
    assert "topboard repair" in topboard("serve", "--data", tmp_path, "--port", 0, "--host", "127.0.0.1").stderr
    said = topboard("repair", "--data", tmp_path).stdout
    assert "1 results, up to" in said
    assert "At least 1 later results or other commands are missing" in said  # the last is still in the inbox
    async with (
        open_store(tmp_path) as (store, _),
        run_server(store, KEY) as server,
        Table(server.url, director.tournament, code) as again,
    ):
        for command in table._kept.values():
            again._outbox.put_nowait({"type": "command", "command": command})
        await again.page("table/1", lambda page: str(page).count("'version'") == 4)


async def test_the_private_redis_writes_plain_commands_and_rewrites_an_earlier_releases_snapshot(tmp_path):
    async def rewritten():
        while any(tmp_path.glob("redis/appendonlydir/*.rdb")) or client.info()["aof_rewrite_in_progress"]:
            await asyncio.sleep(0.02)

    async with open_store(tmp_path, kind="redis") as (store, _):
        await store.register("kept")
        with Redis.from_url(private_redis.private_url(tmp_path / "redis")) as client:
            assert client.config_get("aof-use-rdb-preamble") == {"aof-use-rdb-preamble": "no"}
            client.config_set("aof-use-rdb-preamble", "yes")
            client.bgrewriteaof()
            while not any(tmp_path.glob("redis/appendonlydir/*.rdb")) or client.info()["aof_rewrite_in_progress"]:
                await asyncio.sleep(0.02)
    async with open_store(tmp_path):
        with Redis.from_url(private_redis.private_url(tmp_path / "redis")) as client:
            await rewritten()
    assert b"kept" in next(tmp_path.glob("redis/appendonlydir/*.base.aof")).read_bytes()


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ('[ "$LC_ALL" = C ] && exec {redis} "$@"; echo "Failed to configure LOCALE"', None),  # as Redis 8 does
        ('echo "Famous last words" >&2; exit 1', "stopped as it started. It said:\nFamous last words"),
        ('echo "Thinking"; exec sleep 60', "does not answer. It said:\nThinking"),
    ],
)
async def test_a_redis_that_will_not_start_is_quoted(tmp_path, monkeypatch, script, said):
    program = tmp_path / "stand-in"
    program.write_text(f"#!/bin/sh\n{script.format(redis=private_redis.find_redis())}\n")
    program.chmod(0o700)
    monkeypatch.setattr(private_redis, "find_redis", lambda: str(program))
    monkeypatch.setattr(private_redis, "_SILENT_S", 2 if said else 60, raising=False)
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    with pytest.raises(InputError, match=said) if said else nullcontext():
        async with asyncio.timeout(30), open_store(tmp_path / "data", kind="redis") as (store, _):
            await store.check()


async def test_a_folder_that_is_moved_under_a_leftover_redis_opens(tmp_path):
    old, new = (tmp_path / (name * 100) for name in "ab")  # too long for a socket, which so stays behind
    with started(
        "serve", "--host", "127.0.0.1", "--port", 0, "--data", old, "--store", "redis", until="Director"
    ) as up:
        (leftover,) = psutil.Process(up.pid).children()
        up.kill()
        up.wait()
        old.rename(new)
        async with asyncio.timeout(30), open_store(new) as (store, _):
            assert await store.tournaments() == []
            assert not leftover.is_running() or leftover.status() == psutil.STATUS_ZOMBIE


async def test_results_are_scored_after_a_power_cut_that_sets_the_clock_back(tmp_path):
    clock, url = WallClock(tmp_path), f"http://127.0.0.1:{(port := free_port())}"
    command = ("serve", "--host", "127.0.0.1", "--port", port, "--data", tmp_path / "data", "--store", "redis")
    serve = partial(started, *command, until="Director", env={"TOPBOARD_DIRECTOR_KEY": KEY, **clock.env})
    with serve() as first:
        async with monrad(url, KEY) as director:
            code = (await director.codes())["1"]
            os.killpg(first.pid, signal.SIGKILL)
    clock.step(-3600)
    with serve(), Redis.from_url(private_redis.private_url(tmp_path / "data" / "redis")) as client:
        assert client.time()[0] < time.time() - 3000
        async with asyncio.timeout(60), Table(url, director.tournament, code) as table:
            assert (await table.submit(1, 1, FOUR_SPADES)).status == "accepted"
        async with monrad(url, KEY) as later:
            assert client.zrange("topboard:tournaments", -1, -1) == [later.tournament.encode()]
