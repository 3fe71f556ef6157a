import asyncio
import json
import socket as sockets

import httpx
import pytest
import uvicorn
from websockets.exceptions import ConnectionClosed

from tests.support.live import bearer, exchange, monrad, next_message, raw_socket
from tests.support.room import FOUR_SPADES
from topboard.errors import RefusalError
from topboard.model.shapes import to_plain
from topboard.tournament.event.settings import Describe
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.room.codes import RevokeCode
from topboard.wire.codec import pack
from topboard_clients import Table, Viewer
from topboard_server.app import create_app
from topboard_server.running import run_server


@pytest.fixture
async def director(server):
    async with monrad(server.url, server.key) as connected:
        yield connected


async def test_a_result_is_stored_then_accepted_and_reaches_a_viewer(director):
    seating = director.pages["seating/2"]
    result = SubmitResult(round=2, table="1", board=3, draw=seating["draw"], outcome=FOUR_SPADES)
    async with raw_socket(director) as table, Viewer(director.url, director.tournament) as viewer:
        assert (await exchange(table, {"type": "hello", "key": (await director.codes())["1"]}))["table"] == "1"
        answer = await exchange(table, {"type": "command", "command": to_plain(result)})
        if answer["type"] == "stored":
            answer = await next_message(table)
        assert (answer["type"], answer["id"], answer["status"]) == ("verdict", result.id, "accepted")
        await viewer.page("ranking/1", lambda page: any(row[page["columns"].index("boards")] for row in page["rows"]))
        played = {row["id"] for row in await viewer.standings() if row["boards"]}
    assert played == {*seating["sittings"][0]["ns"], *seating["sittings"][0]["ew"]}


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ("{", "not valid JSON"),
        (b"\xff\x00", "not valid JSON"),
        ("[" * 50_000, "not valid JSON"),
        ("[]", "A message is an object"),
        ({"type": "subscribe", "pages": 3}, "pages"),
        ({"type": "command", "command": {"type": "describe", "id": "x"}}, "Viewers can change nothing"),
        ({"type": "subscribe", "pages": ["director/grid"]}, "may not watch"),
        ({"type": "subscribe", "pages": ["table/1"]}, "may not watch"),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_a_bad_frame_is_answered_and_the_socket_lives_on(director, frame, cause):
    async with raw_socket(director) as viewer:
        answer = await exchange(viewer, frame)
        assert answer["type"] == "error"
        assert cause in answer["reason"]
        assert (await exchange(viewer, {"type": "ping"}))["type"] == "pong"


async def test_a_table_acts_for_itself_alone(director):
    async with Table(director.url, director.tournament, (await director.codes())["1"]) as table:
        other = SubmitResult(round=2, table="2", board=3, draw=director.pages["seating/2"]["draw"], outcome=FOUR_SPADES)
        assert (await table.send(other)).code == "other_table"
        assert (await table.send(Describe(name="Mine"))).code == "forbidden"
        with pytest.raises(RefusalError, match="may not watch"):
            await table.page("table/2")
    listed = await director.page("director/attention", lambda page: page["items"])
    assert listed["items"][0]["details"]["command"]["id"] == other.id


async def test_a_revoked_code_is_cut_off_and_a_code_fits_one_tournament(server, director):
    old = (await director.codes())["1"]
    async with raw_socket(director) as table:
        await exchange(table, {"type": "hello", "key": old})
        await director.do(RevokeCode(table="1"))
        assert (await next_message(table))["code"] == "revoked"
        with pytest.raises(ConnectionClosed):
            await next_message(table)
    new = (await director.codes())["1"]
    async with monrad(server.url, server.key) as another:
        for tournament, code, answer in ((director, old, "error"), (director, new, "welcome"), (another, new, "error")):
            async with raw_socket(tournament) as table:
                assert (await exchange(table, {"type": "hello", "key": code}))["type"] == answer


async def test_http_needs_the_key_and_repeats_safely(server):
    async with httpx.AsyncClient(base_url=server.url, trust_env=False) as http:
        create = {"id": "once", "name": "Tuesday"}
        assert (await http.post("/api/v1/tournaments", json=create)).status_code == 401
        http.headers["Authorization"] = f"Bearer {server.key}"
        first, second = [(await http.post("/api/v1/tournaments", json=create)).json() for _ in range(2)]
        assert first == second
        refused = await http.post("/api/v1/tournaments", json={**create, "id": "other", "preset": "martian"})
        assert (refused.status_code, "no preset 'martian'" in refused.json()["reason"]) == (400, True)
        assert await server.store.tournaments() == [first["tournament"]]
        assert (await http.get("/api/v1/tournaments/none/standings")).status_code == 404
        assert (await http.get("/healthz")).status_code == 200


async def test_a_stalled_viewer_holds_nobody_up_and_then_gets_the_latest(server, director):
    token = (await server.store.read_log(director.tournament, 0))[-1].token
    async with raw_socket(director, max_size=None) as stalled:
        await exchange(stalled, {"type": "subscribe", "pages": ["big"]})
        stalled.transport.pause_reading()
        for number in range(100):
            await server.store.write_pages(director.tournament, token, {"big": pack([number, "x" * 500_000])})
            await director.page("big", lambda page, number=number: page[0] == number)
        stalled.transport.resume_reading()
        seen = [-1]
        while seen[-1] != 99:
            seen.append((await next_message(stalled))["data"][0])
    assert seen == sorted(seen)
    assert len(seen) < 60


async def test_any_asgi_server_can_run_the_app(server, director):
    plain = uvicorn.Server(uvicorn.Config(create_app(server.store, server.key), lifespan="off", log_config=None))
    with sockets.create_server(("127.0.0.1", 0)) as listener:
        serving = asyncio.create_task(plain.serve([listener]))
        elsewhere = Viewer(f"http://127.0.0.1:{listener.getsockname()[1]}", director.tournament)
        async with raw_socket(elsewhere) as viewer:
            assert (await exchange(viewer, json.dumps({"type": "subscribe", "pages": ["event"]})))["data"][
                "seated"
            ] == 2
            await director.do(Describe(name="Renamed"))
            assert (await next_message(viewer))["data"]["name"] == "Renamed"
        plain.should_exit = True
        await serving


async def test_a_request_that_outlasts_the_server_is_told_to_try_again(store):
    key = "a-key-for-the-tests"
    await store.register("t")
    async with httpx.AsyncClient(headers=bearer(key), trust_env=False, timeout=60) as http:
        async with run_server(store, key, workers=False) as server:
            asking = asyncio.create_task(
                http.post(f"{server.url}/api/v1/tournaments/t/commands", json=to_plain(Describe()))
            )
            while not await store.read_inbox("t", 0, 1):
                pass
        reply = await asking
    assert (reply.status_code, reply.json()["code"]) == (503, "stopping")
