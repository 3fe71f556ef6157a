import asyncio

import httpx
import pytest

from tests.support.live import monrad
from tests.support.processes import free_port, started
from tests.support.room import FOUR_SPADES, Room
from topboard.store.clubs import Clubs
from topboard.store.entries import RecentCommands
from topboard.store.replica import Replica
from topboard.tournament.event.settings import Describe, Described
from topboard_clients import Director, Table
from topboard_clients.players import play_board
from topboard_clients.simulator import play_out
from topboard_server.running import run_server
from topboard_workers.offload.pool import ProcessPool
from topboard_workers.owner import Owner
from topboard_workers.worker import Worker


async def assert_ends_undisturbed(director, entrants, rounds):
    """The event ends as the same one does with no server at all."""
    room = Room.monrad(entrants, rounds=rounds)
    for round in range(1, rounds + 1):
        room.play_round(round)
    live = (await director.ask("standings"))["standings"]
    assert [(r["id"], r["rank"], r["percent"]) for r in live] == [
        (p.id, p.rank, p.percent) for p in room.places().values()
    ]


async def test_a_worker_killed_mid_round_is_replaced(redis, store):
    async with run_server(store, "key", workers=False) as server:
        with started("worker", "--redis", redis.url, until="Working") as first:
            async with monrad(server.url, "key", 11, 5) as director:
                await play_out(director, seed=1, through_round=2)
                sitting = (await director.page("seating/3"))["sittings"][0]
                async with Table(server.url, director.tournament, (await director.codes())["1"]) as table:
                    await table.submit(3, 5, play_board(5, sitting["ns"], sitting["ew"], 1))
                first.kill()
                rest = asyncio.create_task(play_out(director, seed=1))
                with started("worker", "--redis", redis.url, until="Working"):
                    await rest
                await assert_ends_undisturbed(director, 11, 5)


async def test_two_owners_at_once_count_everything_once(server):
    async with monrad(server.url, server.key, 11, 5) as director:
        rival = asyncio.create_task(
            Owner(
                server.store, director.tournament, 60, Clubs(server.store), ProcessPool(server.store), RecentCommands()
            ).run()
        )
        await play_out(director, seed=1)
        rival.cancel()
        await assert_ends_undisturbed(director, 11, 5)
        assert (await Replica(server.store, director.tournament).catch_up()).replaced == {}


async def test_play_goes_on_after_redis_is_killed(redis, server):
    async with monrad(server.url, server.key, 8, 4) as director, httpx.AsyncClient(trust_env=False) as http:
        await play_out(director, seed=1, through_round=1)
        redis.kill()
        assert (await http.get(f"{server.url}/healthz")).status_code == 503
        rest = asyncio.create_task(play_out(director, seed=1))
        await asyncio.to_thread(redis.start)
        await rest
        await assert_ends_undisturbed(director, 8, 4)


@pytest.mark.parametrize(("kind", "method"), [(Describe, "decide"), (Described, "apply")])
async def test_a_command_that_raises_is_refused_and_blocks_nothing(server, monkeypatch, kind, method):
    async with monrad(server.url, server.key) as director:
        real = getattr(kind, method)
        monkeypatch.setattr(kind, method, lambda self, *rest: 1 / 0 if self.name == "Boom" else real(self, *rest))
        assert (await director.send(Describe(name="Boom"))).code == "fault"
        await director.do(Describe(name="Fine"))


async def test_serve_restarts_where_it_was(tmp_path):
    port, env = free_port(), {"TOPBOARD_DIRECTOR_KEY": "key"}
    serve = ("serve", "--host", "127.0.0.1", "--port", port, "--data", tmp_path, "--store", "redis")
    url = f"http://127.0.0.1:{port}"
    with started(*serve, until="Director", env=env) as first:
        async with monrad(url, "key") as director:
            code = (await director.codes())["1"]
            async with Table(url, director.tournament, code) as table:
                verdict = await table.submit(1, 1, FOUR_SPADES)
        first.kill()  # its Redis is left running
        first.wait()
        with started(*serve, until="Director", env=env):
            async with Table(url, director.tournament, code) as table, Director(url, director.tournament, "key"):
                assert (await table.page("table/1"))["sittings"][0]["boards"][0]["version"] == verdict.id
        while (tmp_path / "redis" / "redis.sock").exists():
            await asyncio.sleep(0.05)


async def test_tournaments_spread_evenly_and_move_when_a_worker_goes(store):
    async def settled(workers, shares):
        async with asyncio.timeout(60):
            while sorted(len(w.owned) for w in workers) != shares or len({t for w in workers for t in w.owned}) != 7:
                await asyncio.sleep(0.05)

    for number in range(7):
        await store.request_worker(f"t{number}")
    workers, running = [Worker(store, lease_s=1) for _ in range(3)], []
    try:
        running.append(asyncio.create_task(workers[0].run()))
        await settled(workers, [0, 0, 7])
        running += [asyncio.create_task(worker.run()) for worker in workers[1:]]
        await settled(workers, [2, 2, 3])
        running[0].cancel()
        await settled(workers[1:], [3, 4])
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)


async def test_after_a_large_restore_the_newest_event_is_started_first_and_all_get_their_turn(store):
    events = [f"t{number}" for number in range(70)]
    for event in events:
        await store.register(event)
        await store.request_worker(event)
    worker = Worker(store)
    running = asyncio.create_task(worker.run())
    try:
        async with asyncio.timeout(30):
            while len(worker.owned) < len(events):
                await asyncio.sleep(0.05)
        assert set(list(worker.owned)[:32]) == set(events[-32:])
    finally:
        running.cancel()
        await asyncio.wait([running])
