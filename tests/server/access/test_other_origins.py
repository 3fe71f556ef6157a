"""A page of another site may read what is public, and nothing that takes a key."""

import json
import re

import pytest
from websockets.asyncio.client import connect

from tests.support.club import club_api, evening
from tests.support.live import bearer, exchange, next_message
from topboard_server.app import ENDPOINTS

ELSEWHERE = {"Origin": "https://elsewhere.test"}
ALLOW = "access-control-allow-origin"


@pytest.mark.parametrize("listed", ["", ELSEWHERE["Origin"]])
async def test_only_public_answers_may_be_read_from_elsewhere(server, monkeypatch, listed):
    monkeypatch.setenv("TOPBOARD_ORIGINS", listed)
    async with club_api(server.url, server.key) as staff, club_api(server.url) as page:
        night, opened = await staff.play(evening(*[()] * 4)), set()
        for each in ENDPOINTS:
            path = re.sub(r"\{\w+(:path)?\}", "1", each.path.replace("{tournament}", night).replace("{club}", "main"))
            if (await page.http.request(each.method, path, headers=ELSEWHERE)).headers.get(ALLOW) == "*":
                opened.add(each)
            asking = {"Access-Control-Request-Method": each.method, "Access-Control-Request-Headers": "authorization"}
            assert ALLOW not in (await page.http.options(path, headers=ELSEWHERE | asking)).headers
            if each.method == "GET":
                assert ALLOW not in (await page.http.get(path, headers=ELSEWHERE | bearer(server.key))).headers
    assert all(each.method == "GET" and "viewer" in each.roles for each in opened)
    assert {"standings", "{format}", "front", "tournaments", "{page:path}"} <= {e.path.split("/")[-1] for e in opened}
    assert not {"/metrics", "/healthz"} & {each.path for each in opened}


async def test_a_public_socket_opens_from_elsewhere_and_takes_no_key(server):
    async with club_api(server.url, server.key) as staff:
        night = await staff.play(evening(*[()] * 4))
    address = f"{server.url.replace('http', 'ws')}/api/v1/tournaments/{night}/socket?public=yes"
    async with connect(address, origin=ELSEWHERE["Origin"], proxy=None) as socket:
        await socket.send(json.dumps({"type": "subscribe", "pages": ["event"]}))
        assert (await next_message(socket))["data"]["final"]
        assert (await exchange(socket, {"type": "hello", "key": server.key}))["code"] == "forbidden"
        await socket.wait_closed()
