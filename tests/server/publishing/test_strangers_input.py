"""What a publisher sends is a stranger's input. The messages here follow `docs/reference/publishing.md`."""

import asyncio
import random
from contextlib import asynccontextmanager

import msgpack
import pytest
import zstandard
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.club import evening
from tests.support.live import bearer
from tests.support.publishing import PUBLIC_KEY, running, seen
from topboard.wire.publishing import RequestDecoder, RequestEncoder, Write
from topboard_server.copies import receiver

HELLO = {"type": "hello", "source": "0" * 16, "time": 0}
NAMES = {"1": {"names": ["<b>Ada</b>"], "team": ""}}


class Publisher:
    def __init__(self, socket):
        self.socket, self.stream = socket, zstandard.ZstdCompressor().compressobj()

    async def ask(self, **message):
        await self.socket.send(self.stream.compress(msgpack.packb(message)) + self.stream.flush(1))
        return await self.answer()

    async def answer(self):
        return msgpack.unpackb(await asyncio.wait_for(self.socket.recv(), 30))

    async def write(self, folder, documents):
        after = 0
        for digest in (await self.ask(type="open", folder=folder)).get("digests", {}).values():
            after ^= digest
        packed = {name: each if isinstance(each, bytes) else msgpack.packb(each) for name, each in documents.items()}
        answer = await self.ask(type="write", folder=folder, after=after, documents=packed)
        return answer.get("code", "done")


@asynccontextmanager
async def publisher(public, key, club="oslo", **options):
    address = f"{public.server.url.replace('http', 'ws')}/api/v1/clubs/{club}/publisher"
    async with connect(address, additional_headers=bearer(key), proxy=None, **options) as socket:
        yield Publisher(socket)


@pytest.fixture
async def public(store):
    async with running(store, PUBLIC_KEY, club="oslo") as public:
        for club in ("oslo", "bergen"):
            await public.staff.post("/clubs", {"id": club, "name": club})
        yield public


@pytest.fixture
async def oslo(public):
    async with publisher(public, await public.staff.invite("Laptop", "publisher")) as laptop:
        assert await laptop.ask(**HELLO) == {"type": "welcome", "events": {}}
        yield laptop


async def test_only_a_publishers_key_of_that_club_is_let_in(public):
    keys = {role: await public.staff.invite(role, role) for role in ("owner", "reader", "publisher")}
    for key, club, code in [
        ("", "oslo", "bad_key"),
        ("wrong", "oslo", "bad_key"),
        (keys["owner"], "oslo", "forbidden"),
        (keys["reader"], "oslo", "forbidden"),
        (keys["publisher"], "bergen", "bad_key"),
        (keys["publisher"], "new-club", "bad_key"),
        (PUBLIC_KEY, "No:Club", "bad_address"),
    ]:
        async with publisher(public, key, club) as laptop:
            assert (await laptop.answer())["code"] == code
            await laptop.socket.wait_closed()
    with pytest.raises(InvalidStatus):
        async with publisher(public, keys["publisher"], origin="https://elsewhere.test"):
            pass
    assert len((await public.viewer.get("/clubs"))["clubs"]) == 3


async def test_it_cannot_touch_an_event_that_is_not_its_own(public, oslo):
    own = await public.staff.play(evening(*[()] * 4))
    async with publisher(public, PUBLIC_KEY, "bergen") as bergen:
        await bergen.ask(**HELLO)
        assert await bergen.write("theirs", {"names": NAMES}) == "done"
    for event in (own, "theirs"):
        before = await public.viewer.get(f"/tournaments/{event}/pages/names")
        assert (await oslo.ask(type="open", folder=event))["code"] == "event_taken"
        assert await oslo.write(event, {"names": {}}) == "changed"
        await oslo.ask(type="remove", folder=event)
        assert await public.viewer.get(f"/tournaments/{event}/pages/names") == before


@pytest.mark.parametrize(
    "documents",
    [
        {"director/generations": {}},
        {"director/state": {}},
        {"table/1": {}},
        {"copy": {"club": "bergen", "live": True, "as_of": None}},
        {"answer/club": {}},
        {"names": {"1": {"names": "Ada", "team": ""}}},
        {"names": {"1": {"names": [b"Ada"], "team": ""}}},
        {"played/1": "3"},
        {"clock": {"left": float("nan")}},
        {"names": b"\xc1"},
        {"names": b""},
        {"names": b"\x91" * 5000 + b"\x90"},
        {"answer/handicaps": {"code": "bad_key", "reason": ""}},
    ],
    ids=lambda documents: str(documents)[:40],
)
async def test_a_document_of_the_wrong_name_or_shape_changes_nothing(public, oslo, documents):
    assert await oslo.write("night", {"names": NAMES}) == "done"
    assert await oslo.write("night", {"played/2": 1, **documents}) == "malformed"
    assert await public.viewer.get("/tournaments/night/pages/names") == NAMES
    assert (await seen(public.viewer, "/tournaments/night/pages/played/2"))[0] == 404


async def test_a_half_sent_event_gives_refusals_and_no_fault(public, oslo):
    ranking = {"page": 1, "pages": 1, "final": False, "columns": [], "rows": []}
    assert await oslo.write("night", {"ranking/1": ranking}) == "done"
    paths = "standings names players matches matches/1 boards/1 entrants/1 handicaps exports/csv cross-table"
    for path in (*(f"/tournaments/night/{each}" for each in paths.split()), "front", "series", "/tournaments"):
        assert (await seen(public.viewer, path))[0] in (200, 403, 404), path


async def test_a_file_is_always_a_download_of_the_kind_asked_for(public, oslo):
    file = {"answer": {"name": "../results.exe", "text": "<script>"}}
    assert await oslo.write("night", {"answer/file/html/en": file}) == "done"
    reply = await public.viewer.http.get("/api/v1/tournaments/night/exports/html")
    assert reply.headers["content-disposition"] == "attachment; filename*=UTF-8''results.html"
    assert reply.headers["content-security-policy"] == "sandbox"


async def test_the_limits(public, oslo, monkeypatch):
    monkeypatch.setattr(receiver, "MAX_EVENTS", 2)
    monkeypatch.setattr(receiver, "MAX_STORED_BYTES", 1500)
    monkeypatch.setattr(receiver, "MAX_SOURCES", 1)
    large = {"answers": "x" * 1000}
    assert [await oslo.write(event, large) for event in "ab"] == ["done", "copy_full"]
    assert (await oslo.ask(type="open", folder="c"))["code"] == "too_large"
    assert await oslo.write("a", {"answers": "x" * 8_000_000}) == "too_large"
    assert await oslo.write("a", {"event": "x" * 32_000}) == "too_large"
    await oslo.ask(type="remove", folder="a")
    assert await oslo.write("b", large) == "done"
    async with publisher(public, PUBLIC_KEY) as second:
        assert (await second.ask(**{**HELLO, "source": "1" * 16}))["code"] == "too_large"
    assert await oslo.write("b", {"answers": "x" * 20_000_000}) == "too_large"
    await oslo.socket.wait_closed()


async def test_a_laptops_earlier_socket_may_write_no_more(public, oslo):
    async with publisher(public, PUBLIC_KEY) as later:
        await later.ask(**HELLO)
        with pytest.raises(ConnectionClosed):
            await oslo.write("night", {"names": NAMES})
        assert await later.write("night", {"names": NAMES}) == "done"
        assert (await later.ask(type="write", folder="night", after=1, documents={"names": None}))["code"] == "changed"


@pytest.mark.parametrize("frame", [b"not compressed", "text"])
async def test_what_is_no_message_ends_the_socket(oslo, frame):
    await oslo.socket.send(frame)
    assert (await oslo.answer())["code"] == "malformed"
    await oslo.socket.wait_closed()


def test_messages_of_any_size_come_out_whole():
    """The library's buffers hold 128 KB."""
    encoder, decoder, rng = RequestEncoder(), RequestDecoder(), random.Random(1)
    for size in (1, *range(131_000, 131_080, 7), 262_144, 5000, 3_000_000, 1):
        request = Write(folder="a", after=2**64 - 1, documents={"a": (rng.randbytes(500) * 6000)[:size], "b": None})
        assert decoder.decode(encoder.encode(request))[0] == request
