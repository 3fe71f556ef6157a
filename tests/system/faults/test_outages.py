"""While Redis is down or full."""

import asyncio
from contextlib import suppress

import httpx
import pytest

from tests.support.live import monrad
from tests.support.processes import RedisProcess
from tests.support.room import FOUR_SPADES
from topboard.store.interface import StoreError
from topboard.store.redis_client import guarded
from topboard.store.replica import Replica
from topboard_clients import Table


@pytest.fixture
def redis():
    with RedisProcess("--enable-debug-command", "local") as process:
        yield process


class Listening(Table):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.heard = []

    def _receive(self, message):
        self.heard.append(message.get("code") if message["type"] == "error" else message["type"])
        super()._receive(message)


def fill(redis):
    redis.client.setrange("ballast", 4_000_000, "x")
    redis.client.config_set("maxmemory", redis.client.info("memory")["used_memory"] - 2_000_000)


@pytest.mark.parametrize("full", [True, False], ids=["full", "down"])
async def test_nothing_is_acknowledged_the_table_is_told_and_all_recovers(redis, server, full):
    async with monrad(server.url, server.key) as director, httpx.AsyncClient(trust_env=False) as http:
        async with Listening(server.url, director.tournament, (await director.codes())["1"]) as table:
            await table.page("table/1")
            fill(redis) if full else redis.kill()
            await table.until(lambda: table.status == "store_down")  # though it has sent nothing
            table.heard.clear()
            entering = asyncio.create_task(table.submit(1, 1, FOUR_SPADES))
            await table.until(lambda: table.heard.count("store_down") >= 4)
            assert set(table.heard) <= {"welcome", "store_down"}  # a page would show a browser as online
            assert (await http.get(f"{server.url}/healthz")).status_code == 503
            redis.client.delete("ballast") if full else await asyncio.to_thread(redis.start)
            verdict = await entering
            assert (verdict.status, table.status) == ("accepted", "online")
            assert (await http.get(f"{server.url}/healthz")).status_code == 200
        state = await Replica(server.store, director.tournament).catch_up()
        assert ([result.version for result in state.entered()], state.replaced) == ([verdict.id], {})


async def test_a_full_redis_counts_as_well_only_with_room_to_spare(redis, store):
    fill(redis)
    with pytest.raises(StoreError):
        await store.append("t", [b"a"])
    redis.client.config_set("maxmemory", redis.client.info("memory")["used_memory"] + 400_000)
    with pytest.raises(StoreError, match="out of memory"):
        await store.epoch("t")
    redis.client.delete("ballast")
    assert await store.epoch("t")


async def test_a_restart_that_no_call_saw_is_noticed(redis, store):
    before = await store.epoch("t")
    assert await store.epoch("t") == before
    redis.kill()
    await asyncio.to_thread(redis.start)
    assert await store.epoch("t") != before


async def test_a_new_era_closes_the_sockets_and_rebuilds_the_state(redis, server):
    async with monrad(server.url, server.key) as director:
        code = (await director.codes())["1"]
        async with Table(server.url, director.tournament, code) as table:
            await table.page("table/1")
            keys = [f"topboard:{{{director.tournament}}}:{name}" for name in ("log", "inbox", "pages", "changes")]
            earlier = {key: redis.client.dump(key) for key in keys}
            verdict = await table.submit(1, 1, FOUR_SPADES)
            with redis.client.pipeline() as together:  # the tail goes, and no connection breaks
                for key, value in earlier.items():
                    together.restore(key, 0, value, replace=True)
                together.execute_command("DEBUG", "CHANGE-REPL-ID").execute()
            async with asyncio.timeout(60):
                while verdict.id not in (await Replica(server.store, director.tournament).catch_up()).verdicts:
                    await asyncio.sleep(0.1)


async def test_only_the_callers_own_cancellation_passes_for_one():
    given_up = asyncio.get_running_loop().create_future()
    given_up.cancel()
    with pytest.raises(StoreError):
        await guarded(given_up)

    async def swallowing():
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(60)

    task = asyncio.create_task(guarded(swallowing()))
    await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled()
