"""Sentinel and Cluster, against real nodes."""

import asyncio
import signal
from contextlib import asynccontextmanager, suppress

import pytest
from redis.crc import key_slot

from tests.support.nodes import cluster, in_step, sentinels, wait_for
from tests.system.faults.evening import evening
from topboard.errors import InputError
from topboard.store.interface import StoreError
from topboard.store.redis_client import clients_for, without_secrets
from topboard.store.redis_store import RedisStore
from topboard_server.running import run_server


@asynccontextmanager
async def serving(url):
    store = RedisStore(url)
    try:
        assert await store.warnings() == []
        async with run_server(store, "key") as server:
            yield server
    finally:
        await store.close()


def cut_off(replica, master):
    """The replica stays up, and can no longer log in to its master."""
    in_step(replica, master)
    replica.client.config_set("masterauth", "wrong")
    master.call("CLIENT", "KILL", "TYPE", "replica")


def log_length(node, room):
    return node.client.xlen(f"topboard:{{{room.director.tournament}}}:log")


@pytest.mark.parametrize("how", ["dies", "is demoted"])
async def test_a_sentinel_failover_that_loses_three_rounds_heals(how):
    with sentinels() as nodes:
        async with serving(nodes.url) as server, evening(server) as room:
            await room.play(1)
            cut_off(nodes.replica, nodes.master)
            await room.play(2, 3, 4)
            assert log_length(nodes.master, room) - log_length(nodes.replica, room) > 90
            if how == "dies":
                nodes.watchers[0].kill()
                nodes.master.kill()
            else:  # under its blocking reads
                nodes.watchers[0].call("SENTINEL", "FAILOVER", "club")
                await asyncio.to_thread(wait_for, lambda: nodes.master.client.role()[0] == b"slave")
            await promoted(nodes.replica, server.store, room)
            await room.heal()
            await room.play(5)
            await room.check()


async def test_no_sentinel_is_forgotten_when_many_calls_look_for_the_master_at_once():
    with sentinels() as nodes:
        clients = clients_for(nodes.url)
        watchers = set(clients.sentinels.sentinels)
        nodes.watchers[0].kill()
        await asyncio.gather(*(clients.commands.ping() for _ in range(8)))
        assert set(clients.sentinels.sentinels) == watchers
        await clients.close()


async def promoted(replica, store, room):
    """Wait until the store's calls reach this node as their master."""
    async with asyncio.timeout(90):
        while True:
            with suppress(StoreError):
                store_epoch = await store.epoch(room.director.tournament)
                if store_epoch == replica.client.info("replication")["master_replid"]:
                    return
            await asyncio.sleep(0.1)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP], ids=["dies", "hangs"])
async def test_a_cluster_failover_that_loses_three_rounds_heals(how):
    with cluster(replicas=True) as nodes:
        async with serving(nodes.url) as server, evening(server) as room:
            shard = min(key_slot(room.director.tournament.encode()) * 3 // 16383, 2)
            master, replica = nodes.masters[shard], nodes.replicas[shard]
            await room.play(1)
            cut_off(replica, master)
            await room.play(2, 3, 4)
            lost = replica.client.info("replication")["slave_repl_offset"]
            assert master.client.info("replication")["master_repl_offset"] > lost + 10_000
            master.process.send_signal(how)
            await promoted(replica, server.store, room)
            await room.heal()
            await room.play(5)
            await room.check()


async def test_tournaments_spread_over_a_cluster_and_each_node_is_checked():
    with cluster() as nodes:
        store = RedisStore(nodes.url)
        for number in range(12):
            await store.append(f"t{number}", [b"a"])
        assert all(node.client.keys("*:inbox") for node in nodes.masters)
        nodes.masters[2].client.config_set("appendfsync", "everysec")
        assert "does not persist" in (await store.warnings())[0]
        await store.close()
        wrong = RedisStore(nodes.url.replace("word", "ward"))
        with pytest.raises(StoreError, match="password"):
            await wrong.check()
        await wrong.close()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("redis+sentinel://:secret@127.0.0.1:1", "name the master"),
        ("redis+sentinel://:secret@127.0.0.1:1/club?pasword=secret", "no option pasword"),
        ("redis+cluster://:secret@127.0.0.1:1/2", "no database"),
        ("redis+cluster://:secret@127.0.0.1:1,", "host is missing"),
        ("redis+cluster://:secret@127.0.0.1:x", "[Pp]ort"),
        ("redis+cluster://:secret/1@127.0.0.1:1", "escape"),
        ("redis://:secret/1@127.0.0.1:1", "escape"),
        ("redis+ring://:secret@127.0.0.1:1", "starts with"),
    ],
)
def test_a_bad_url_is_named_and_its_password_is_not(url, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        RedisStore(url)
    assert "secret" not in str(refusal.value) + without_secrets(url)
