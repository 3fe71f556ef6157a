"""What every store must do."""

import asyncio

import pytest

from topboard.store.interface import RECORD_WRITES_KEPT, Cursor, Ends, Head, LogEntry, RecordChanges, RestoredError


@pytest.fixture
def store(each_store):
    return each_store


def entry(position, token, inbox):
    return LogEntry(position, token, inbox, b"verdicts", b"facts")


async def test_the_inbox_keeps_order_and_wakes_a_reader(store):
    reading = asyncio.create_task(store.read_inbox("t", 0, wait_s=5))
    await store.append("t", [b"a", b"b"])
    assert (await reading)[0].data == b"a"
    assert [(item.position, item.data) for item in await store.read_inbox("t", 1)] == [(2, b"b")]
    assert await store.read_inbox("other", 0) == []


async def test_a_commit_needs_the_logs_last_token_and_the_item_that_was_read(store):
    await store.append("t", [b"a", b"b"])
    first, second = await store.read_inbox("t", 0)
    assert await store.commit("t", entry(1, "one", 1), "", first.nonce)
    assert not await store.commit("t", entry(1, "rival", 1), "", first.nonce)
    assert not await store.commit("t", entry(2, "two", 2), "one", "another item's nonce")
    assert not await store.commit("t", entry(2, "two", 3), "one", second.nonce)
    assert await store.commit("t", entry(2, "two", 2), "one", second.nonce)
    assert await store.commit("t", entry(2, "two", 2), "one", second.nonce)  # a retry adds nothing
    assert await store.read_log("t", 0) == [entry(1, "one", 1), entry(2, "two", 2)]


async def test_only_an_up_to_date_worker_writes_pages(store):
    await store.commit("t", entry(1, "one", 0), "", None)
    assert await store.write_pages("t", "one", {"a": b"1", "b": b"2"})
    assert not await store.write_pages("t", "stale", {"a": b"0"})
    assert await store.write_pages("t", "one", {"b": None})
    assert await store.read_pages("t", ["a", "b"]) == [b"1", None]
    news = await store.follow("t", Cursor(0, 0), 1)
    assert (news.verdicts, news.pages, news.cursor) == ([b"verdicts"], {"a", "b"}, await store.cursor("t"))


async def test_a_follower_who_falls_behind_misses_no_page(store):
    for number in range(100):
        await store.write_pages("t", "", {f"page {number}": b"x"})
    pages = (await store.follow("t", Cursor(0, 0), 1)).pages
    assert pages is None or len(pages) == 100


async def test_a_tournament_wants_a_worker_while_its_inbox_holds_anything(store):
    await store.append("t", [b"a"])
    assert await store.lease("t", "first", 30)
    assert not await store.lease("t", "second", 30)
    await store.release("t", "first", retire=True)
    assert await store.workers_requested() == ["t"]
    (item,) = await store.read_inbox("t", 0)
    await store.commit("t", entry(1, "one", 1), "", item.nonce)
    await store.release("t", "second", retire=True)
    assert await store.workers_requested() == []


async def test_a_call_can_be_cancelled_at_any_point(store):
    async def busy():
        for _ in range(200):
            await store.read_inbox("t", 0)

    for turns in range(40):
        task = asyncio.create_task(busy())
        for _ in range(turns):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])
        assert task.cancelled()


async def test_servers_share_notes_of_presence_until_they_lapse(store):
    assert await store.share_presence("t", "one", b"\x00first", 60) == [b"\x00first"]
    assert sorted(await store.share_presence("t", "two", b"second", 60)) == [b"\x00first", b"second"]
    assert await store.share_presence("other", "one", b"", 60) == []
    await store.share_presence("t", "two", b"brief", 0.01)
    await asyncio.sleep(0.05)
    assert await store.share_presence("t", "three", b"", 60) == [b"\x00first"]
    assert await store.share_presence("t", "one", b"", 60) == []


async def test_tournaments_are_listed_oldest_first(store):
    for name in ("b", "a", "c", "b"):
        await store.register(name)
    assert await store.tournaments() == ["b", "a", "c"]
    assert (await store.exists("a"), await store.exists("d")) == (True, False)


async def test_a_waiting_follower_is_woken_by_a_commit_and_by_pages(store):
    cursor = await store.cursor("t")
    for write in (store.commit("t", entry(1, "one", 0), "", None), store.write_pages("t", "one", {"a": b"1"})):
        following = asyncio.create_task(store.follow("t", cursor, 9))
        await asyncio.sleep(0.05)
        assert await write
        cursor = (await asyncio.wait_for(following, 8)).cursor
    assert cursor == Cursor(1, 1)
    assert (await store.follow("t", cursor, 0.01)).cursor == cursor


async def test_writes_made_at_once_all_arrive_and_positions_outlast_trimming(store):
    await asyncio.gather(*(store.append("t", [b"%d" % n, b"%d again" % n]) for n in range(400)))
    items = []
    while batch := await store.read_inbox("t", len(items)):
        items += batch
    assert [item.position for item in items] == list(range(1, 801))
    assert [item.data + b" again" for item in items[::2]] == [item.data for item in items[1::2]]
    assert await store.commit("t", entry(1, "one", 800), "", items[-1].nonce)
    await store.append("t", [b"next"])
    assert [(item.position, item.data) for item in await store.read_inbox("t", 800)] == [(801, b"next")]


async def test_thousands_of_pages_go_in_one_write(store):
    pages = {f"table/{number}": b"%d" % number for number in range(12_000)}
    assert await store.write_pages("t", "", pages)
    assert await store.read_pages("t", list(pages)) == list(pages.values())
    assert await store.write_pages("t", "", dict.fromkeys(list(pages)[1:]))
    assert await store.page_names("t") == ["table/0"]


async def test_a_lease_runs_out(store):
    assert await store.lease("t", "first", 0.01)
    await asyncio.sleep(0.05)
    assert await store.lease("t", "second", 30)
    await store.release("t", "first")
    assert not await store.lease("t", "first", 30)


async def test_replacing_a_log_stops_its_followers_and_its_worker(store):
    await store.append("t", [b"a", b"b", b"c"])
    await store.commit("t", entry(1, "old", 2), "", (await store.read_inbox("t", 1))[0].nonce)
    await store.write_pages("t", "old", {"a": b"1"})
    cursor, log = await store.cursor("t"), [entry(1, "one", 1), entry(2, "two", 1)]
    assert not await store.replace("t", log, [b"wake"], Ends("old", 2))
    assert not await store.replace("t", log, [b"wake"], Ends("older", 3))
    assert await store.read_log("t", 0) == [entry(1, "old", 2)]

    following = asyncio.create_task(store.follow("t", cursor, 9))
    working = asyncio.create_task(store.read_inbox("t", 3, 9))
    await asyncio.sleep(0.05)
    assert await store.replace("t", log, [b"wake", b"undecided"], Ends("old", 3))
    with pytest.raises(RestoredError):
        await following
    woken = (await asyncio.wait_for(working, 8))[0]
    assert not await store.commit("t", entry(2, "stale", woken.position), "old", woken.nonce)
    assert await store.read_log("t", 0) == [entry(1, "one", 1), entry(2, "two", 4)]
    assert [(item.position, item.data) for item in await store.read_inbox("t", 4)] == [(5, b"undecided")]
    assert (await store.page_names("t"), await store.workers_requested()) == ([], ["t"])
    assert (await store.follow("t", await store.cursor("t"), 0.01)).verdicts == []


async def test_a_long_log_goes_into_an_empty_store(store):
    log = [entry(number, f"token {number}", number) for number in range(1, 1202)]
    assert await store.replace("t", log, [b"wake"], Ends("", 0))
    assert await store.read_log("t", 1199) == [log[1199], entry(1201, "token 1201", 1202)]
    await store.append("t", [b"next"])
    assert [item.position for item in await store.read_inbox("t", 1202)] == [1203]


async def test_records_are_written_together_and_only_on_the_head_that_was_seen(store):
    empty = await store.read_records("club", Head())
    assert (empty.head, empty.records) == (Head(), {})
    assert await store.write_records("club", {"a": b"1", "b/æ": b"2"}, empty.head)
    assert not await store.write_records("club", {"a": b"rival", "c": b"3"}, empty.head)
    first = await store.read_records("club", Head())
    assert (first.records, first.whole) == ({"a": b"1", "b/æ": b"2"}, True)
    assert await store.write_records("club", {"b/æ": None}, first.head)
    assert await store.write_records("club", {"c": b"4"}, None)
    later = await store.read_records("club", first.head)
    assert (later.records, later.whole) == ({"b/æ": None, "c": b"4"}, False)
    assert (await store.read_records("club", later.head)).records == {}
    assert (await store.read_records("another", Head())).records == {}


async def test_a_reader_whose_last_write_was_lost_or_is_long_ago_gets_all_the_records(store):
    await store.write_records("club", {"a": b"1"}, None)
    first = (await store.read_records("club", Head())).head
    for lost in (Head(first.position, "another token"), Head(first.position + 1, first.token)):
        assert await store.read_records("club", lost) == RecordChanges(first, {"a": b"1"}, whole=True)
    await asyncio.gather(*(store.write_records("club", {"b": b"2"}, None) for _ in range(RECORD_WRITES_KEPT)))
    late = await store.read_records("club", first)
    assert (late.records, late.whole) == ({"a": b"1", "b": b"2"}, True)


async def test_a_removed_tournament_leaves_nothing_and_spares_the_others(store):
    for name in ("t", "other"):
        await store.register(name)
        await store.append(name, [b"a"])
        await store.commit(name, entry(1, "one", 0), "", None)
        await store.write_pages(name, "one", {"event": b"1"})
    await store.remove("t")
    assert await store.tournaments() == await store.workers_requested() == ["other"]
    assert [await store.read_log("t", 0), await store.read_inbox("t", 0), await store.page_names("t")] == [[], [], []]
    assert await store.read_log("other", 0) == [entry(1, "one", 0)]


async def test_a_flood_of_routine_calls_gives_each_caller_its_own_answer(store):
    names = [f"t{number}" for number in range(400)]
    assert all(await asyncio.gather(*(store.lease(name, name[-1], 30) for name in names)))
    taken = await asyncio.gather(*(store.lease(name, "7", 30) for name in names))
    assert taken == [name.endswith("7") for name in names]
