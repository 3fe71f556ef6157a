"""Pages that are paced or compressed, and an entrant's own place."""

import json
import zlib

import pytest

from tests.support.live import exchange, monrad, next_message, raw_socket
from topboard import Outcome
from topboard.commands import Describe, SubmitResult
from topboard_server.live import watched_page


@pytest.fixture
async def director(server):
    async with monrad(server.url, server.key, entrants=120) as connected:
        yield connected


async def test_a_paced_viewer_skips_to_the_latest_while_others_get_every_page(director, monkeypatch):
    monkeypatch.setattr(watched_page, "PACE_S", 3600)
    async with raw_socket(director) as paced, raw_socket(director) as plain:
        await exchange(paced, {"type": "subscribe", "pages": ["event"], "paced": True})
        await exchange(plain, {"type": "subscribe", "pages": ["event"]})
        for name in "ABC":
            await director.do(Describe(name=name))
            assert (await next_message(plain))["data"]["name"] == name
        assert (await next_message(paced))["data"]["name"] == "A"  # after a quiet time, a change comes at once
        assert (await exchange(paced, {"type": "ping"}))["type"] == "pong"
        assert (await exchange(paced, {"type": "subscribe", "pages": ["event"]}))["data"]["name"] == "C"
        await director.do(Describe(name="D"))
        assert (await next_message(paced))["data"]["name"] == "D"


async def test_the_last_change_reaches_a_paced_viewer_by_itself(director, monkeypatch):
    monkeypatch.setattr(watched_page, "PACE_S", 0.5)
    async with raw_socket(director) as paced:
        await exchange(paced, {"type": "subscribe", "pages": ["event"], "paced": True})
        for name in "ABC":
            await director.do(Describe(name=name))
        seen = []
        while "C" not in seen:
            seen.append((await next_message(paced))["data"]["name"])
        assert seen == sorted(set(seen))


async def test_a_large_page_is_compressed_only_for_those_who_ask(director):
    async with raw_socket(director) as phone, raw_socket(director) as plain:
        await phone.send(json.dumps({"type": "subscribe", "pages": ["ranking/1"], "compressed": True}))
        await plain.send(json.dumps({"type": "subscribe", "pages": ["ranking/1"]}))
        assert zlib.decompress(await phone.recv()).decode() == await plain.recv()
        assert (await exchange(phone, {"type": "subscribe", "pages": ["lists"], "compressed": True}))["page"] == "lists"


async def test_an_entrants_place_follows_it_from_one_page_of_the_ranking_to_another(director, monkeypatch):
    monkeypatch.setattr(watched_page, "PACE_S", 0.05)
    first, second = (await director.page("seating/1"))["sittings"][:2]
    (loser,) = first["ew"]
    assert (await director.page(f"place/{loser}"))["place"]["boards"] == 0
    for sitting, score in ((first, 100), (second, 50)):
        await director.do(SubmitResult(round=1, table=sitting["table"], board=1, outcome=Outcome(score=score)))
    page = await director.page(f"place/{loser}", lambda page: page["place"]["rank"] == 119)
    assert page == {"page": 3, "place": (await director.ask(f"entrants/{loser}"))["place"]}
    async with raw_socket(director) as phone:
        assert (await exchange(phone, {"type": "subscribe", "pages": ["place/nobody"]}))["data"] is None
