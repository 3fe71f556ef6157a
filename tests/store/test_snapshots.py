"""A snapshot only ever saves time: it gives the state that the log gives, or it is ignored."""

import asyncio
import gzip
import os
import pickle
from dataclasses import fields

import pytest

from tests.support.live import monrad
from tests.support.random_director import EVENTS, SEEDS, RandomDirector
from tests.support.room import Room
from tests.support.views import pages_of
from topboard.commands import Describe
from topboard.movements import completion
from topboard.store import snapshots
from topboard.store.backup import snapshot as saved_copy
from topboard.store.entries import unpack_steps
from topboard.store.interface import LogEntry
from topboard.store.replica import Replica
from topboard.store.restore import put_in_place
from topboard.store.snapshots import Snapshot, pack_snapshot, unpack_snapshot
from topboard.tournament.registry import ENGINE
from topboard.views.policy import SNAPSHOT


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("event", EVENTS)
def test_a_snapshot_and_the_rest_of_the_log_give_the_logs_state(event, seed, monkeypatch):
    monkeypatch.setattr(completion, "_STEPS", 3000)
    director, taken = RandomDirector(event, seed), []
    room = director.room
    for turn in range(25):
        if turn % 5 == 0:
            taken.append(pack_snapshot(Snapshot(len(room.log), "", 0, room.state)))
        director.act()
    director.finish()
    taken.append(pack_snapshot(Snapshot(len(room.log), "", 0, room.state)))
    expected = room.rebuilt()
    for snapshot in map(unpack_snapshot, taken):
        for step in (step for entry in room.log[snapshot.position :] for step in unpack_steps(*entry)):
            ENGINE.apply(snapshot.state, step)
        for name in (each.name for each in fields(expected) if each.name != "cache"):
            assert getattr(snapshot.state, name) == getattr(expected, name), name
    assert pages_of(snapshot.state) == pages_of(expected)


def marked(room, position, token):
    """A snapshot that can be told from the log."""
    state = room.rebuilt()
    state.name = "From the snapshot"
    return pack_snapshot(Snapshot(position, token, 0, state))


def signed(value):
    body = gzip.compress(pickle.dumps(value))
    return snapshots._digest(memoryview(body)) + body


class Command:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


@pytest.mark.parametrize("fault", [None, "damaged", "cut short", "other code", "other log", "ahead", "runs code"])
async def test_only_a_sound_snapshot_of_this_log_is_used(store, fault, monkeypatch, tmp_path):
    room, token = Room.monrad(), ""
    room.play_round(1)
    for position, entry in enumerate(room.log, 1):
        assert await store.commit("t", LogEntry(position, str(position), 0, *entry), token, None)
        token = str(position)
    data = marked(room, len(room.log) + (fault == "ahead"), "another" if fault == "other log" else token)
    if fault == "other code":
        monkeypatch.setattr(snapshots, "_code", lambda: b"a later release")
    spoilt = {"damaged": data[:99] + bytes([data[99] ^ 1]) + data[100:], "cut short": data[:-1]}
    spoilt["runs code"] = signed(Command(tmp_path / "made"))
    assert await store.write_pages("t", token, {SNAPSHOT: spoilt.get(fault, data)})
    state = await Replica(store, "t").catch_up()
    assert (state.name, state.results) == ("Test" if fault else "From the snapshot", room.state.results)
    assert not (tmp_path / "made").exists()


async def test_a_worker_writes_one_in_a_lull_and_it_goes_with_the_log(server, monkeypatch):
    monkeypatch.setattr("topboard_workers.snapshots.LEAST_COMMANDS", 3)
    monkeypatch.setattr("topboard_workers.owner._WAIT_S", 0.1)
    async with monrad(server.url, server.key) as director:
        store, event = server.store, director.tournament
        while not (await store.read_pages(event, [SNAPSHOT]))[0]:
            await asyncio.sleep(0.05)
        monkeypatch.setattr("topboard_workers.snapshots.LEAST_COMMANDS", 1000)
        await director.do(Describe(name="Renamed"))  # for which every page is made anew
        await director.page("event", lambda page: page["name"] == "Renamed")
        replica = Replica(store, event)
        assert ((await replica.catch_up()).name, replica.snapshot_size) == ("Renamed", 3)
    assert await put_in_place(store, *await saved_copy(store, event))
    assert await store.read_pages(event, [SNAPSHOT]) == [None]
