"""`serve`, `backup` and `restore` as real processes on a data folder."""

import asyncio
import json
import os
import resource
import signal
import socket
import sqlite3
import subprocess
from contextlib import closing
from types import SimpleNamespace

import httpx
import psutil
import pytest
from redis import Redis

from tests.support.live import monrad
from tests.support.processes import TOPBOARD, free_port, started, topboard, topboard_json
from tests.support.published import agrees, tables
from tests.support.room import FOUR_SPADES
from topboard.errors import InputError
from topboard.store.format import FORMAT, NewerFormatError
from topboard.store.replica import Replica
from topboard.tournament.event.settings import Describe
from topboard_clients import Director, Table
from topboard_clients.api import call
from topboard_server.hosting.addresses import Site, checked_public_url
from topboard_server.hosting.data_folder import open_store

KEY = "the-directors-key"
ENV = {"TOPBOARD_DIRECTOR_KEY": KEY}
each_kind = pytest.mark.parametrize("kind", ["redis", "sqlite"])


def serve(folder, port, *more):
    return started("serve", "--host", "127.0.0.1", "--port", port, "--data", folder, *more, until="Director", env=ENV)


def refusal(*arguments, **options):
    done = topboard(*arguments, **options)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Traceback" not in done.stderr
    return done.stderr


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@each_kind
async def test_a_replay_ends_as_published_although_the_whole_server_is_killed(corpus, tmp_path, kind):
    path, port = corpus / "results" / "ruter-no-2016-03-09-monrad.pbn", free_port()
    url = f"http://127.0.0.1:{port}"
    command = [*TOPBOARD, "replay", path, "--server", url, "--pace", "1", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env={**os.environ, **ENV}) as replay:
        try:
            for round, options in ((2, ("--store", kind)), (4, ())):
                with serve(tmp_path, port, *options) as server:
                    while not [
                        each
                        for each in (await call(url, KEY, "tournaments", patience_s=30))["tournaments"]
                        if each["round"] >= round
                    ]:
                        assert replay.poll() is None
                        await asyncio.sleep(0.1)
                    await asyncio.sleep(1 if round == 4 else 0)  # once in the pause, and once as results come in
                    os.killpg(server.pid, signal.SIGKILL)
                    assert replay.poll() is None
            with serve(tmp_path, port):
                standings = {row["id"]: row for row in json.loads(replay.communicate(timeout=150)[0])["standings"]}
        finally:
            replay.kill()
    published = list(tables(path, "TotalScoreTable"))
    assert len(standings) == len(published)
    for row in published:
        assert standings[row["PairId"]]["rank"] == int(row["Rank"])
        assert agrees(standings[row["PairId"]]["percent"], row["TotalPercentage"])
    async with open_store(tmp_path) as (store, _):
        (tournament,) = await store.tournaments()
        assert (await Replica(store, tournament).catch_up()).replaced == {}


async def test_a_full_disk_acknowledges_nothing_and_recovers_unattended(tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with serve(tmp_path, port, "--store", "sqlite") as server:
        async with monrad(url, KEY) as director, httpx.AsyncClient(trust_env=False, timeout=60) as http:
            async with Table(url, director.tournament, (await director.codes())["1"]) as table:
                await table.submit(1, 1, FOUR_SPADES)
                room = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
                resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (1, room[1]))  # no file of its can be written
                entering = asyncio.create_task(table.submit(1, 2, FOUR_SPADES))
                for _ in range(3):
                    assert (await http.get(f"{url}/healthz")).status_code == 503
                    reply = await http.post(
                        f"{url}/api/v1/tournaments/{director.tournament}/commands",
                        json={"id": "lost", "type": "describe", "name": "Lost"},
                        headers={"Authorization": f"Bearer {KEY}"},
                    )
                    assert reply.status_code == 503
                    await asyncio.sleep(0.3)
                assert not entering.done()
                resource.prlimit(server.pid, resource.RLIMIT_FSIZE, room)
                assert (await entering).status == "accepted"
            assert (await http.get(f"{url}/healthz")).status_code == 200
        server.kill()
    async with open_store(tmp_path) as (store, _):
        state = await Replica(store, director.tournament).catch_up()
    assert (state.name, len(state.results), state.replaced) == ("Club night", 2, {})


@each_kind
async def test_backup_and_restore_work_beside_a_server_and_on_a_stopped_folder(tmp_path, kind):
    async def command(*arguments):
        return await asyncio.to_thread(topboard_json, *arguments, env={**os.environ, **ENV})

    data, file, port = tmp_path / "data", tmp_path / "early.topboard", free_port()
    url = f"http://127.0.0.1:{port}"
    with serve(data, port, "--store", kind):
        async with monrad(url, KEY) as director:
            saved = await command("backup", file, "--data", data, "--tournament", "Club night")
            assert saved == {"file": str(file), "tournaments": [director.tournament]}
            await director.do(Describe(name="Renamed"))
        assert "Give --replace" in refusal("restore", file, "--server", url, env={**os.environ, **ENV})
        async with Director(url, director.tournament, KEY) as director:
            await director.page("event")
            (done,) = (await command("restore", file, "--data", data, "--replace"))["tournaments"]
            assert (done["status"], done["newer"]) == ("replaced", 1)
            await director.page("event", lambda page: page["name"] == "Club night")
            await director.do(Describe(name="Moved"))
    await command("backup", file, "--data", data, "--overwrite")
    other = "redis" if kind == "sqlite" else "sqlite"
    await command("restore", file, "--data", tmp_path / "other", "--store", other)
    async with open_store(tmp_path / "other", kind=other) as (store, _):
        assert (await Replica(store, director.tournament).catch_up()).name == "Moved"


async def test_serve_says_where_tablets_go_and_what_is_in_its_way(tmp_path):
    port, data = free_port(), tmp_path / "data"
    here = ("serve", "--host", "127.0.0.1", "--port")
    with serve(data, port, "--store", "sqlite", "--public-url", "https://scores.example.org/") as server:
        assert server.lines[0] == f"Store: SQLite in {data} (as asked)\n"
        assert "Tablets: https://scores.example.org\n" in server.lines
        assert sum("█" in line for line in server.lines) > 10
        assert server.lines[-1] == "Director: https://scores.example.org/director\n"
        listed = await call(f"http://127.0.0.1:{port}", KEY, "addresses", patience_s=10)
        assert listed == {"addresses": ["https://scores.example.org"]}
        assert f"Another Topboard is using {data}" in refusal(*here, 0, "--data", data)
        assert f"Port {port} is in use" in refusal(*here, port, "--data", tmp_path / "other", "--store", "sqlite")
    assert "holds no store" in refusal("backup", tmp_path, "--data", tmp_path / "nowhere")
    assert not (tmp_path / "nowhere").exists()


async def test_a_folder_keeps_its_kind_of_store(tmp_path, monkeypatch):
    async def picked(name, kind=None):
        async with open_store(tmp_path / name, kind=kind) as (_, lines):
            return lines[0].replace(f" in {tmp_path / name}", "")

    assert await picked("a") == "Store: a private Redis (Redis is installed)"
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        assert await picked("b") == "Store: SQLite (no Redis 7 or later is installed)"
        with pytest.raises(InputError, match="keeps its tournaments in Redis, so install it"):
            await picked("a")
        with pytest.raises(InputError, match="Install it, or use --store sqlite"):
            await picked("c", "redis")
    assert await picked("b") == "Store: SQLite (as before)"
    (tmp_path / "d" / "backups" / "replaced").mkdir(parents=True)
    async with open_store(tmp_path / "d", kind="sqlite") as (_, lines):
        assert "new and empty" in lines[1]
    for name, kind in (("a", "sqlite"), ("b", "redis")):
        with pytest.raises(InputError, match="would hide them"):
            await picked(name, kind)


@pytest.mark.parametrize("pid_file", [True, False])
def test_a_redis_left_by_a_crash_is_replaced(tmp_path, pid_file):
    with serve(tmp_path, 0, "--store", "redis") as crashed:
        (redis,) = psutil.Process(crashed.pid).children()
        crashed.kill()
        crashed.wait()
        if not pid_file:
            (tmp_path / "redis" / "redis.pid").unlink()
        with serve(tmp_path, 0) as second:
            assert not redis.is_running() or redis.status() == psutil.STATUS_ZOMBIE
            (own,) = psutil.Process(second.pid).children()
            second.terminate()
            assert second.wait(60) == 0
            assert not own.is_running()


async def test_newer_data_is_refused_untouched(tmp_path, redis):
    async def assert_refused(folder, url=None):
        with pytest.raises(NewerFormatError, match="has format 99"):
            async with open_store(folder, url):
                pass

    (tmp_path / "format").write_text("99\n")
    await assert_refused(tmp_path)
    assert files_in(tmp_path) == {tmp_path / "format": b"99\n"}

    file = tmp_path / "data" / "topboard.sqlite"
    async with open_store(file.parent, kind="sqlite"):
        pass
    with closing(sqlite3.connect(file)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (FORMAT,)
        db.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    await assert_refused(file.parent)
    assert file.read_bytes() == before

    with Redis.from_url(redis.url) as client:
        async with open_store(None, redis.url):
            assert client.getset("topboard:format", 99) == b"%d" % FORMAT
        await assert_refused(None, redis.url)
        assert (client.keys(), client.get("topboard:format")) == ([b"topboard:format"], b"99")


async def test_a_file_that_is_no_store_is_left_alone(tmp_path):
    file = tmp_path / "topboard.sqlite"
    file.write_bytes(b"minutes of the annual meeting" * 100)
    with pytest.raises(InputError, match="not a database"):
        async with open_store(tmp_path):
            pass
    assert file.read_bytes() == b"minutes of the annual meeting" * 100


def test_the_likeliest_address_comes_first(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "eth1": "192.168.9.9"}
    interfaces |= {"eth2": "10.0.0.5", "Wi-Fi": "192.168.1.20"}
    listed = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in interfaces.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"eth1": SimpleNamespace(isup=False)})
    best_first = ["192.168.1.20", "10.0.0.5", "169.254.3.4", "172.17.0.1"]
    assert Site("0.0.0.0", 80).addresses() == [f"http://{each}:80" for each in best_first]
    assert Site("10.0.0.5", 80).addresses() == ["http://10.0.0.5:80"]
    assert Site("localhost", 80).addresses() == Site("::1", 80).addresses() == []
    for wrong in ("scores.example.org", "ftp://x", "http://", "http://x/path", "http://x:port", "http://a:b@x"):
        with pytest.raises(InputError, match="--public-url"):
            checked_public_url(wrong)
