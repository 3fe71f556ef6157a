"""Guessing, other sites' pages, and other senders' ids."""

import asyncio
import logging

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.live import bearer, exchange, next_message, raw_socket, verdict_of
from tests.support.room import FOUR_SPADES, Room, at_table
from tests.support.views import DIRECTOR
from topboard.errors import RefusalError
from topboard.model.shapes import to_plain
from topboard.tournament.event.settings import Describe
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.room.calls import CallDirector
from topboard_server.access.keys import Keys, is_weak, new_key
from topboard_server.access.throttle import LoginThrottle
from topboard_server.services import Services


async def guess_by(way, director, http, code):
    """Whether the answer says that guessing is now slowed."""
    if way == "socket":
        async with raw_socket(director) as socket:
            return "retry_after" in (await exchange(socket, {"type": "hello", "key": code}))["details"]
    if way == "typed":
        reply = await http.post("/api/v1/table-code", json={"code": code})
    else:
        reply = await http.get("standings", headers=bearer(code))
    assert reply.is_client_error
    return reply.status_code == 429 and "retry-after" in reply.headers


@pytest.mark.parametrize("way", ["socket", "http", "typed"])
async def test_guessing_is_slowed_and_the_room_at_that_address_still_gets_in(director, http, keys, way):
    slowed = [await guess_by(way, director, http, f"1-{number:010}") for number in range(30)]
    assert not any(slowed)
    assert any(await asyncio.gather(*(guess_by(way, director, http, f"{n}-0000000000") for n in range(30))))
    for role, key in keys.items():
        async with raw_socket(director) as socket:
            assert (await exchange(socket, {"type": "hello", "key": key}))["role"] == role
    assert (await http.post("/api/v1/table-code", json={"code": keys["table"]})).json()["key"] == keys["table"]


async def test_a_flood_of_guesses_is_mostly_not_looked_at():
    guesses, looked_at = LoginThrottle(), []

    async def attempt(address, table, shown):
        try:
            async with guesses.attempt(address, table, shown):
                looked_at.append(shown)
                if shown != "right":
                    raise RefusalError("bad_key", "Wrong.")
        except RefusalError as refusal:
            return refusal.code
        return "in"

    await attempt("hall", "1", "right")
    flood = [asyncio.create_task(attempt("hall", "1", str(number))) for number in range(1000)]
    await asyncio.sleep(0)
    assert sum(task.done() and task.result() == "too_many_guesses" for task in flood) > 900
    assert len(looked_at) < 40
    assert await attempt("hall", "1", "right") == await attempt("home", "1", "right") == "in"
    for task in flood:
        task.cancel()


async def test_member_numbers_cannot_be_read_off_one_by_one(director, http, keys):
    async def status(key):
        return (await http.get("members/1", headers=bearer(key))).status_code

    statuses = [await status(keys["table"]) for _ in range(70)]
    assert (set(statuses[:60]), 429 in statuses) == ({404}, True)
    assert await status((await director.codes())["2"]) == await status(keys["director"]) == 404


async def test_a_weak_key_is_warned_of_and_not_shown(store, caplog):
    with caplog.at_level(logging.WARNING):
        Services(store, new_key())
        assert not caplog.text
        Services(store, "bridge123")
    assert "easy to guess" in caplog.text
    assert "bridge123" not in caplog.text
    assert is_weak("ab" * 20)


def test_a_new_code_outlives_a_lost_revocation_and_an_old_one_stays_dead():
    keys = Keys(new_key())
    assert keys.holder("t", keys.code("t", "1", 2), {"1": 1}).generation == 2
    for generation in (0, 5):
        with pytest.raises(RefusalError):
            keys.holder("t", keys.code("t", "1", generation), {"1": 1})


async def test_origins(server, director, http, monkeypatch):
    monkeypatch.setenv("TOPBOARD_ORIGINS", "https://club.test/, https://union.test")
    cases = [
        (True, server.url, {}),
        (True, "https://club.test", {}),
        (True, "https://scores.test", {"X-Forwarded-Host": "scores.test"}),
        (True, "https://scores.test:8443", {"X-Forwarded-Host": "scores.test"}),
        (True, "https://scores.test", {"X-Forwarded-Host": "scores.test:443"}),
        (True, "https://scores.test", {"Sec-Fetch-Site": "same-origin"}),
        (False, "https://scores.test", {"Sec-Fetch-Site": "cross-site"}),
        (False, "https://club.test.other.test", {}),
        (False, "http://127.0.0.1:1", {}),
        (False, "null", {}),
        (False, "http://[", {}),
    ]
    for allowed, origin, headers in cases:
        sent = {"Origin": origin, **headers, **bearer(server.key)}
        reply = await http.post("commands", json=to_plain(Describe()), headers=sent)
        assert reply.status_code == (200 if allowed else 403), origin
        try:
            async with raw_socket(director, origin=origin, additional_headers=headers):
                status = 101
        except InvalidStatus as refusal:
            status = refusal.response.status_code
        assert status == (101 if allowed else 403), origin


def test_an_id_that_a_table_used_first_spoils_nothing():
    room = Room.monrad()
    assert room.send(room.result(1, "2", 1, id="x"), at_table("1")).code == "other_table"
    room.do(room.result(1, "2", 1, id="x"), at_table("2"))
    room.do(Describe(id="x", name="Renamed"))
    for _ in range(2):
        assert room.send(room.result(1, "2", 1, id="x"), at_table("1")).code == "other_table"
        room.do(room.result(1, "2", 1, id="x"), at_table("2"))
        assert (room.state.name, len(room.state.journal)) == ("Renamed", 1)
        room.state = room.rebuilt()


def test_a_table_cannot_dislodge_what_another_has_waiting():
    room = Room.monrad()
    assert room.send(room.result(1, "2", 1, id="x", draw="lost")).status == "held"
    room.do(CallDirector(id="x"), at_table("1"))
    assert room.send(room.result(1, "3", 1, id="x", draw="lost"), at_table("3")).status == "refused"
    assert room.state.held["x"][1] == room.rebuilt().held["x"][1] == DIRECTOR


async def test_each_sender_hears_only_its_own_verdict(director, keys):
    waiting = SubmitResult(id="x", round=1, table="2", board=1, outcome=FOUR_SPADES, replaces="late")
    late = SubmitResult(id="late", round=1, table="2", board=1, outcome=FOUR_SPADES)
    async with raw_socket(director) as desk, raw_socket(director) as table:
        await exchange(desk, {"type": "hello", "key": keys["director"]})
        await exchange(table, {"type": "hello", "key": keys["table"]})
        assert (await verdict_of(desk, to_plain(waiting)))["status"] == "held"
        assert (await verdict_of(table, {**to_plain(late), "id": "x"}))["code"] == "other_table"
        await director.do(late)
        while (answer := await next_message(desk))["type"] != "verdict":
            pass
    assert (answer["id"], answer["status"]) == ("x", "accepted")
