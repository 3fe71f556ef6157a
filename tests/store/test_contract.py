"""What every store must do."""

import asyncio

from topboard.store.interface import Cursor, LogEntry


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
    assert await store.summoned() == ["t"]
    (item,) = await store.read_inbox("t", 0)
    await store.commit("t", entry(1, "one", 1), "", item.nonce)
    await store.release("t", "second", retire=True)
    assert await store.summoned() == []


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
