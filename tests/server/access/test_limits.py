"""Each limit lets real use through, and refuses plainly beyond it."""

import asyncio
import json
import threading
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.live import bearer, exchange, monrad, next_message, raw_socket
from tests.support.room import Room, at_table
from topboard.draws.plan import MonradPlan
from topboard.errors import RefusalError
from topboard.model.shapes import to_plain
from topboard.model.sitting import Sitting
from topboard.tournament.drawing.length import SetLastRound
from topboard.tournament.drawing.monrad import StartMonrad
from topboard.tournament.event.settings import Describe
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.room import quota
from topboard.tournament.seating.changing import reseat
from topboard.tournament.seating.publishing import PublishSeating
from topboard.views import ranking
from topboard.views.policy import Audience
from topboard.wire.codec import pack
from topboard_clients.players import invented_entrants
from topboard_server.access import limits, rate_limits
from topboard_server.access.rate_limits import FairScheduler
from topboard_server.api import session
from topboard_server.live import protocols
from topboard_server.running import run_server

KEY = "a-key-for-the-tests"
PING = json.dumps({"type": "ping"})
pytestmark = pytest.mark.usefixtures("no_faults")


async def last_words(socket):
    """The last message before the server closes the socket, and the close code."""
    message = None
    with suppress(ConnectionClosed):
        while True:
            message = await next_message(socket)
    return message["code"], socket.close_code


@asynccontextmanager
async def line_to(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(server.url).port)
    try:
        yield reader, writer
    finally:
        writer.close()


@pytest.mark.parametrize("role", ["viewer", "table"])
async def test_only_a_director_may_send_a_large_message(director, keys, role):
    for large in (PING.ljust(65_537), PING.ljust(300_000), [" " * 1000] * 100):
        async with raw_socket(director) as socket:
            await exchange(socket, {"type": "hello", "key": keys[role]})
            assert (await exchange(socket, PING.ljust(65_536)))["type"] == "pong"
            with suppress(ConnectionClosed):
                await socket.send(large)
            assert await last_words(socket) == ("too_large", 1009)


async def test_a_large_message_is_refused_before_it_has_all_come(director):
    async with raw_socket(director) as socket:
        socket.transport.write(b"\x81\xff" + (15_000_000).to_bytes(8) + bytes(4 + 80_000))
        assert await last_words(socket) == ("too_large", 1009)


async def test_a_directors_large_command_may_follow_right_behind_the_hello(director, keys):
    command = to_plain(SetEntrants(entrants=invented_entrants(2000, 2, 1)))
    async with raw_socket(director) as socket:
        for message in ({"type": "hello", "key": keys["director"]}, {"type": "command", "command": command}):
            await socket.send(json.dumps(message))
        while (answer := await next_message(socket))["type"] in ("welcome", "stored"):
            pass
    assert answer["status"] == "accepted"


async def test_nesting_and_watched_pages(director):
    async with raw_socket(director) as socket:
        assert "at most 32 deep" in (await exchange(socket, "[" * 33 + "]" * 33))["reason"]
        assert "deep" not in (await exchange(socket, "[" * 32 + "]" * 32))["reason"]
        await socket.send(json.dumps({"type": "subscribe", "pages": [f"p{number}" for number in range(1000)]}))
        assert {(await next_message(socket))["type"] for _ in range(1000)} == {"page"}
        assert (await exchange(socket, {"type": "subscribe", "pages": ["event"]}))["code"] == "too_large"


async def test_a_flooding_viewer_is_cut_off_while_the_director_works(director):
    async with raw_socket(director, max_queue=None) as socket:
        socket.transport.write((b"\x81" + bytes([0x80 + len(PING)]) + bytes(4) + PING.encode()) * 20_000)
        await director.do(Describe(name="Unhurried"))
        assert await last_words(socket) == ("too_fast", 1013)


async def test_a_flood_of_websocket_pings_ends_the_socket(director):
    async with raw_socket(director) as socket:
        socket.transport.write((b"\x89\x80" + bytes(4)) * 20_000)
        await asyncio.wait_for(socket.wait_closed(), 30)


@pytest.mark.parametrize("role", ["table", "director"])
async def test_a_backlog_beyond_the_burst_loses_nothing(director, keys, role, monkeypatch):
    monkeypatch.setattr(quota, "MAX_COMMANDS", 3000)
    kind = {"type": "cancel_call", "call": "c"} if role == "table" else {"type": "dismiss_suspect", "version": "v"}
    owed = {str(number) for number in range(2700)}
    async with raw_socket(director, max_queue=None) as socket:
        await socket.send(json.dumps({"type": "hello", "key": keys[role]}))
        for number in sorted(owed):
            await socket.send(json.dumps({"type": "command", "command": {"id": number, **kind}}))
        while owed:
            answer = await next_message(socket)
            assert answer["type"] != "error"
            if answer.get("status") == "accepted":
                owed.remove(answer["id"])


async def test_viewers_cannot_crowd_out_a_table(store, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SOCKETS", 30)
    monkeypatch.setattr(session, "OVERFLOW_S", 60)
    watch = {"type": "subscribe", "pages": ["lists"]}
    async with run_server(store, KEY) as server, monrad(server.url, server.key) as director:
        async with AsyncExitStack() as crowd:
            for _ in range(26):
                assert (await exchange(await crowd.enter_async_context(raw_socket(director)), watch))["type"] == "page"
            async with raw_socket(director) as late:
                await late.send(json.dumps(watch))
                assert await last_words(late) == ("busy", 1013)
            async with raw_socket(director) as table:
                await exchange(table, {"type": "hello", "key": (await director.codes())["1"]})
                assert (await exchange(table, watch))["type"] == "page"
        async with raw_socket(director) as later:
            assert (await exchange(later, watch))["type"] == "page"


async def test_request_bodies(http, keys):
    body = json.dumps({"id": "x", "type": "give_names", "entrant": "none", "players": [{"name": "A"}]})
    for role, size, status in (
        ("table", 65_536, 409),
        ("table", 65_537, 413),
        ("director", 1_000_000, 409),
        ("director", 16_000_001, 413),
    ):
        assert (await http.post("commands", content=body.ljust(size), headers=bearer(keys[role]))).status_code == status


async def test_a_requests_head_is_bounded_in_size_and_time(server, monkeypatch):
    async with line_to(server) as (reader, writer):
        writer.write(b"GET /healthz HTTP/1.1\r\nX: " + b"x" * 33_000)
        assert b" 400 " in await asyncio.wait_for(reader.readline(), 15)
    monkeypatch.setattr(protocols, "MAX_HEAD_S", 0.1)
    async with line_to(server) as (reader, writer):
        writer.write(b"GET /hea")
        with suppress(ConnectionResetError):
            assert await asyncio.wait_for(reader.read(), 15) == b""


async def test_a_reader_that_takes_nothing_of_a_long_answer_is_dropped(server, director, monkeypatch):
    monkeypatch.setattr(protocols, "STALLED_S", 0.05)
    token = (await server.store.read_log(director.tournament, 0))[-1].token
    await server.store.write_pages(director.tournament, token, {"big": pack("x" * 20_000_000)})
    async with line_to(server) as (reader, writer):
        writer.write(f"GET /api/v1/tournaments/{director.tournament}/pages/big HTTP/1.1\r\n\r\n".encode())
        await reader.readline()
        for _ in range(10):
            await asyncio.sleep(0.1)
        with suppress(ConnectionResetError):
            assert len(await reader.read()) < 20_000_000


def test_one_table_piles_up_only_so_much():
    room = Room.monrad()
    verdicts = [room.send(room.result(1, "1", 1, draw="lost"), at_table("1")) for _ in range(520)]
    assert [verdict.code for verdict in verdicts] == ["unknown_draw"] * 250 + ["too_many_held"] * 270
    assert room.send(room.result(1, "2", 1, draw="lost"), at_table("2")).status == "held"
    assert (len(room.state.held), len(room.state.irregularities.refused)) == (251, 250)


async def test_a_public_answer_is_made_once_for_each_position_and_role(director, http, keys, monkeypatch):
    made, rows = [], ranking.standings_rows
    monkeypatch.setattr(ranking, "standings_rows", lambda *given: made.append(1) or rows(*given))
    replies = await asyncio.gather(*(http.get("standings") for _ in range(10)))
    assert (len(made), {len(reply.json()["standings"]) for reply in replies}) == (1, {8})
    await http.get("standings", headers=bearer(keys["table"]))
    assert len(made) == 2
    await director.do(SetEntrants(entrants=invented_entrants(9, 2, 1)))
    assert len((await http.get("standings")).json()["standings"]) == 9


async def test_costly_public_queries_starve_neither_director_nor_table(http, keys, monkeypatch):
    """Each stranger's query takes a second, unless both of the others have been served."""
    served, done, feed = threading.Event(), [], Audience.open_feed

    def slow(audience):
        if audience.who.role == "viewer":
            served.wait(1)
            done.append(audience)
        return feed(audience)

    monkeypatch.setattr(Audience, "open_feed", slow)
    flood = [asyncio.create_task(http.get(f"standings?round={number}")) for number in range(40)]
    await asyncio.wait(flood, return_when=asyncio.FIRST_COMPLETED)
    for role in ("director", "table"):
        assert (await http.get("standings", headers=bearer(keys[role]))).status_code == 200
    assert len(done) < 20
    served.set()
    await asyncio.gather(*flood)


async def test_askers_take_turns_and_a_long_queue_is_refused(monkeypatch):
    monkeypatch.setattr(rate_limits, "_MAX_WAITING_EACH", 5)
    queue, order = FairScheduler(share=1), []

    async def ask(who):
        with suppress(RefusalError):
            async with queue.turn(who):
                order.append(who)

    await asyncio.gather(*map(ask, "aaaaaaaab"))
    assert "".join(order) == "abaaaa"


def test_an_event_may_be_large_but_not_boundless():
    room = Room(2000)
    assert room.send(StartMonrad(plan=MonradPlan(rounds=500, boards_per_round=5))).code == "too_large"
    room.do(StartMonrad(plan=MonradPlan(rounds=100, boards_per_round=5)))
    assert room.send(SetLastRound(round=500)).code == "too_large"
    sittings = (Sitting(round=3, table=n, ns=("1",), ew=("2",), boards=tuple(range(1, 201))) for n in range(1, 10_002))
    assert room.send(PublishSeating(sittings=tuple(sittings))).code == "too_large"


def test_a_change_needs_a_table_number_and_leaves_no_round_empty():
    room, sitting = Room(2), Sitting(round=1, table=100_000, ns=("1",), ew=("2",), boards=(1,))
    for sittings, cause in (((), "nobody seated"), ((sitting,), "stop at 99999")):
        with pytest.raises(RefusalError, match=cause):
            reseat(room.state, 1, sittings)
