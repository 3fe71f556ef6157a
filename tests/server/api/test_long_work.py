"""Work in another process gives what it gives in the server's own, and holds up no other event."""

import asyncio
import operator
import time

import httpx
import psutil
import pytest

from tests.support.live import bearer, monrad
from tests.support.room import FOUR_SPADES
from topboard.commands import SubmitResult
from topboard.errors import RefusalError
from topboard_server import readers, services
from topboard_server.access.rate_limits import FairScheduler, TokenBucket, charge
from topboard_server.readers import Readers
from topboard_workers.offload.pool import ProcessPool


def pool_processes():
    return [each for each in psutil.Process().children() if "topboard_workers.offload" in each.cmdline()]


async def test_another_process_gives_the_same_answers_and_refusals(server, monkeypatch):
    async with (
        monrad(server.url, server.key) as director,
        httpx.AsyncClient(base_url=f"{server.url}/api/v1/", headers=bearer(server.key), timeout=60) as http,
    ):
        event = f"tournaments/{director.tournament}"

        async def answers():
            file = (await http.get(f"{event}/exports/pbn")).content
            replies = [
                await http.get(f"{event}/exports/results-csv"),
                await http.get(f"{event}/exports/nothing"),
                await http.get(f"{event}/exports/csv", headers={"Authorization": ""}),
                await http.post(f"{event}/preview", json={"type": "change_rules", "id": "x", "preset": "ebu"}),
                await http.post(f"{event}/preview", json={"type": "adjust", "id": "x", "amount": "much"}),
                await http.post("imports/preview", content=file),
                await http.post("imports/preview", content=b"nothing"),
                await http.get(f"{event}/advice?entrants=8"),
            ]
            return [(each.status_code, each.content) for each in replies]

        for table in "12":  # the second time, the process has to catch up
            await director.do(SubmitResult(round=1, table=table, board=1, outcome=FOUR_SPADES))
            with monkeypatch.context() as patch:
                here = await answers()
                assert len(pool_processes()) == (table == "2")
                patch.setattr(services, "_LONG_ALONE", -1)
                assert await answers() == here
        assert [status for status, _ in here] == [200, 400, 403, 200, 400, 200, 400, 200]


async def test_a_process_that_dies_is_reported_and_replaced(store):
    pool = ProcessPool(store)
    with pytest.raises(RefusalError, match="has stopped"):
        await pool.call(exec, "import os; os._exit(1)")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await pool.call(divmod, 1, 0)
    assert await pool.call(print, "no message") is None
    assert await pool.call(divmod, 7, 2) == (3, 1)
    await pool.close()
    assert pool_processes() == []


async def test_a_slow_turn_holds_up_its_own_lane_only_and_pays_only_for_its_own_work():
    queue, done, release = FairScheduler(share=0.001), [], asyncio.Event()

    async def ask(lane, work):
        async with queue.turn("the hall's address", lane):
            await work()
            done.append(lane)

    slow = asyncio.gather(ask("a", release.wait), ask("a", lambda: asyncio.sleep(0)))
    await asyncio.sleep(0)
    await ask("b", lambda: asyncio.sleep(0))
    release.set()
    await slow
    assert done == ["b", "a", "a"]
    async with queue.turn("anyone", "a"):
        charge(5)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(ask("b", lambda: asyncio.sleep(0)), 0.05)


async def test_500_events_stay_in_memory_and_beyond_the_bound_the_longest_unused_go(store, monkeypatch):
    async def states(kept, events):
        return [await kept.answer(str(event), lambda indexes: indexes.state) for event in events]

    kept = Readers(store)
    first = await states(kept, range(500))
    assert all(map(operator.is_, first, await states(kept, range(500))))
    monkeypatch.setattr(readers, "MAX_BYTES", 3 * readers._BYTES_PER_EVENT)
    kept = Readers(store)
    first = await states(kept, range(4))
    assert list(map(operator.is_, first[::-1], await states(kept, (3, 2, 1, 0)))) == [True, True, True, False]


async def test_a_strangers_work_outside_a_query_is_counted_too(server, monkeypatch):
    paid, read_pages, borrow = [], server.store.read_pages, TokenBucket.borrow

    async def costly(tournament, names):
        until = time.process_time() + 0.05
        while names == ["names"] and time.process_time() < until:
            pass
        return await read_pages(tournament, names)

    async with monrad(server.url, server.key) as director, httpx.AsyncClient() as http:
        monkeypatch.setattr(server.store, "read_pages", costly)
        monkeypatch.setattr(
            TokenBucket, "borrow", lambda bucket, amount=1: paid.append(amount) or borrow(bucket, amount)
        )
        (await http.get(f"{server.url}/api/v1/tournaments/{director.tournament}/pages/names")).raise_for_status()
    assert max(paid) >= 0.02
