"""What happens in the hall follows to the copy, and the copy takes nothing from anyone else."""

import asyncio
import json
import zlib
from datetime import date

import pytest
from websockets.asyncio.client import connect

from tests.support.club import club_api, evening
from tests.support.live import exchange, next_message
from tests.support.proxy import Proxy
from tests.support.publishing import (
    PUBLIC_KEY,
    club_paths,
    event_paths,
    eventually,
    pairing_link,
    running,
    same_everywhere,
    seen,
    until_live,
)
from topboard.model.result import Outcome
from topboard.store.backup import take_backup
from topboard.store.restore import restore_backup
from topboard.tournament.event.settings import Describe, MakeFinal, Reopen
from topboard.tournament.results.entry import SubmitResult
from topboard_clients import Viewer

PAIRS = [("Kari Dal 7001", "Ola Vik 7002"), ("Zelda Quist 7003", "Bo Berg"), ("Ann Ek", "Al Ek"), ("Cy Lo", "Di Lo")]


@pytest.fixture
async def public(each_store):
    async with running(each_store, PUBLIC_KEY, club="oslo") as public:
        await public.staff.post("/clubs", {"id": "oslo", "name": "Oslo BK"})
        yield public


@pytest.fixture
async def hall(public, tmp_path):
    async with running(tmp_path / "hall.sqlite") as hall:
        await hall.staff.post("publishing", {"link": await pairing_link(public)})
        yield hall


async def listed(public, *events):
    await public.viewer.until("events", lambda answer: {each["id"] for each in answer["events"]} == set(events))
    for event in events:
        await public.viewer.until(f"/tournaments/{event}/pages/event", bool)


async def gone(public, event):
    async def check():
        assert (await seen(public.viewer, f"/tournaments/{event}/standings"))[2].get("code") == "no_tournament"

    await eventually(check)
    assert not await public.server.store.page_names(f"copy:oslo:{event}")


def socket_of(end, event):
    return connect(f"{end.server.url.replace('http', 'ws')}/api/v1/tournaments/{event}/socket", proxy=None)


async def test_corrections_reopening_unlisting_and_deleting_follow(hall, public):
    commands = evening(*PAIRS)
    night = await hall.staff.play(commands)
    await listed(public, night)
    async with Viewer(public.server.url, night) as viewer:
        assert (await viewer.standings(final=True))[0]["names"] == ["Kari Dal", "Ola Vik"]
        assert await viewer.page("copy", lambda page: page["live"]) == {"club": "oslo", "live": True, "as_of": None}
        await hall.staff.send(night, Reopen())
        await viewer.page("event", lambda page: not page["final"])
        mended = SubmitResult(round=1, table="1", board=1, outcome=Outcome(score=-100), replaces=commands[3].id)
        await hall.staff.send(night, mended, MakeFinal())
        await viewer.page("event", lambda page: page["final"])
        # The page that tells a phone to ask again comes after the answers.
        assert (await viewer.ask("entrants/1"))["place"]["percent"] == 0
    await public.viewer.until("front", lambda front: "Zelda Quist" in str(front["latest"]))  # the new winner
    assert (await public.viewer.get("front"))["name"] == "Oslo BK"
    assert (await public.viewer.get("/clubs/main/events"))["events"] == []

    for how in ("unlisted", "deleted"):
        async with socket_of(public, night) as socket:
            await hall.staff.do("file_event", event=night, **{how: True})
            await gone(public, night)
            await asyncio.wait_for(socket.wait_closed(), 30)
        await listed(public)
        await public.viewer.until("players", lambda found: not found["players"])
        await hall.staff.do("file_event", event=night, **{how: False})
        await listed(public, night)
    await same_everywhere(hall.viewer, public.viewer, await event_paths(hall.viewer, night))


async def test_an_erased_person_goes_from_every_document(hall, public):
    night = await hall.staff.play(evening(*PAIRS))
    await hall.staff.do("set_series", rules={"name": "Ladder"})
    await public.viewer.until("players", lambda found: found["players"], find="zelda")
    await listed(public, night)
    zelda = await hall.staff.person("Zelda")
    await hall.staff.post(f"people/{zelda['id']}/erase", version=zelda["version"])
    paths = [*await event_paths(hall.viewer, night), *await club_paths(hall.viewer), f"players/{zelda['id']}"]

    async def forgotten():
        assert not [path for path in paths if "Quist" in str(await seen(public.viewer, path))]

    await eventually(forgotten)
    assert "Bo Berg" in str(await public.viewer.get(f"/tournaments/{night}/standings"))


async def test_the_copy_takes_no_keys_and_no_commands(hall, public):
    night = await hall.staff.play(evening(*PAIRS, final=False))
    await listed(public, night)
    base, command = f"/api/v1/tournaments/{night}", {"id": "x", "type": "describe", "name": "Ours"}
    for end in (public.staff, public.viewer):
        assert (await end.http.post(f"{base}/commands", json=command)).status_code == 403
        for path in ("codes", "deals", "entry-list", "pages/director/state", "pages/director/answer/handicaps"):
            assert (await end.http.get(f"{base}/{path}")).status_code == 403
    async with socket_of(public, night) as socket:
        assert (await exchange(socket, {"type": "command", "command": command}))["code"] == "forbidden"
        assert (await exchange(socket, {"type": "hello", "key": PUBLIC_KEY}))["code"] == "no_tournament"
    async with socket_of(public, night) as watching, socket_of(public, f"copy:oslo:{night}") as by_its_key:
        await watching.send(json.dumps({"type": "subscribe", "pages": ["event"]}))
        assert (await next_message(watching))["data"]["name"] == "Club night"
        assert (await next_message(by_its_key))["code"] == "no_tournament"
    assert await public.server.store.tournaments() == await public.server.store.workers_requested() == []
    assert (await public.staff.get("events"))["events"] == [], "staff work with the club's own events"


async def test_a_publishers_key_reads_and_changes_nothing(public):
    own = await public.staff.play(evening(*PAIRS, final=False))
    async with club_api(public.server.url, await public.staff.invite("Laptop", "publisher"), "oslo") as publisher:
        for path in ("people", "settings", "sources", f"/tournaments/{own}/deals", f"/tournaments/{own}/pages/table/1"):
            assert (await seen(publisher, path))[0] == 403
        assert (await publisher.http.post(f"/api/v1/tournaments/{own}/commands", json={})).status_code == 403


async def test_a_revoked_key_stops_and_a_new_link_starts_again(hall, public):
    night = await hall.staff.play(evening(*PAIRS, final=False))
    await listed(public, night)
    await until_live(hall.staff)
    (source,) = (await public.staff.get("sources"))["sources"]
    address = f"/tournaments/{night}/public-address"
    assert await hall.viewer.get(address) == {"origin": public.server.url, "club": "oslo"}
    assert (await public.staff.http.post(public.staff.path(f"sources/{source['id']}/remove"))).status_code == 400

    await public.staff.do("revoke_staff", staff=(await public.staff.get("staff"))["staff"][0]["id"])
    await hall.staff.send(night, Describe(name="Renamed"))
    refused = await hall.staff.until("publishing", lambda answer: answer["status"]["state"] == "refused")
    assert refused["status"]["code"] in ("bad_key", "revoked")
    assert (await hall.viewer.get(address))["origin"] is None
    assert (await public.viewer.get(f"/tournaments/{night}/pages/event"))["name"] == "Club night"
    assert await public.staff.post(f"sources/{source['id']}/remove") == {"sources": []}
    await gone(public, night)

    link = await pairing_link(public)
    answer = await hall.staff.post("publishing", {"link": link})
    await public.viewer.until(f"/tournaments/{night}/pages/event", lambda event: event["name"] == "Renamed")
    key = link.rpartition(".")[2]
    assert key not in json.dumps(answer)
    assert key.encode() not in zlib.decompress((await take_backup(hall.server.store)).split(b"\n", 2)[2])


async def test_stopping_leaves_the_copy_or_removes_it(hall, public):
    night = await hall.staff.play(evening(*PAIRS))
    await listed(public, night)
    await until_live(hall.staff)
    assert (await hall.staff.post("publishing/stop"))["status"] is None
    stale = await public.viewer.until(f"/tournaments/{night}/pages/copy", lambda page: not page["live"])
    assert stale["as_of"]
    await hall.staff.post("publishing", {"link": await pairing_link(public, "Again")})
    await hall.staff.post("publishing/stop", remove="yes")
    await gone(public, night)
    assert await public.staff.get("sources") == {"sources": []}


@pytest.mark.parametrize(
    "link", ["", "https://example.test", "ftp://a.test/#publish=staff.ab." + "0" * 32, "http://a.test/#publish=x"]
)
async def test_what_is_not_a_link_is_refused(server, link):
    async with club_api(server.url, server.key) as staff:
        assert (await staff.http.post(staff.path("publishing"), json={"link": link})).json()["code"] == "bad_pairing"
        assert (await staff.get("publishing"))["status"] is None


async def test_both_ends_tell_of_an_outage_and_it_catches_up(public, tmp_path):
    async with Proxy(public.server.site.port) as line, running(tmp_path / "hall.sqlite") as hall:
        link = await pairing_link(public)
        await hall.staff.post("publishing", {"link": link.replace(str(public.server.site.port), str(line.port), 1)})
        night, other = [await hall.staff.play(evening(*PAIRS, final=False)) for _ in range(2)]
        await listed(public, night, other)
        async with Viewer(public.server.url, night) as viewer:
            await viewer.page("copy", lambda page: page["live"])
            await until_live(hall.staff)
            ports, line.ports = line.ports, ()
            line.cut()
            assert (await viewer.page("copy", lambda page: not page["live"]))["as_of"]
            status = (await hall.staff.until("publishing", lambda all: all["status"]["state"] == "offline"))["status"]
            assert status["as_of"]
            assert (await hall.staff.http.post(hall.staff.path("publishing/stop?remove=yes"))).json()[
                "code"
            ] == "not_removed"
            await hall.staff.send(night, MakeFinal())
            await hall.staff.do("file_event", event=other, unlisted=True)
            line.ports = ports
            await viewer.page("event", lambda page: page["final"])
            await viewer.page("copy", lambda page: page["live"])
            await gone(public, other)


async def test_an_event_that_the_public_server_refuses_is_not_called_live(hall, public, monkeypatch):
    night = await hall.staff.play(evening(*PAIRS, final=False))
    await listed(public, night)
    await until_live(hall.staff)
    with monkeypatch.context() as patch:
        patch.setattr("topboard_server.copies.receiver.MAX_STORED_BYTES", 0)
        await hall.staff.send(night, Describe(name="A much longer name"))
        assert (await public.viewer.until(f"/tournaments/{night}/pages/copy", lambda page: not page["live"]))["as_of"]
        status = (await hall.staff.until("publishing", lambda all: all["status"]["unsent"]))["status"]
        assert {each["code"] for each in status["unsent"]} == {"copy_full"}
    await public.viewer.until(f"/tournaments/{night}/pages/copy", lambda page: page["live"])
    assert (await public.viewer.get(f"/tournaments/{night}/pages/event"))["name"] == "A much longer name"


async def test_a_second_laptop_wipes_nothing_and_takes_over_from_a_backup(hall, public, tmp_path):
    old, night = await hall.staff.play(evening(*PAIRS)), await hall.staff.play(evening(*PAIRS, final=False))
    own = await public.staff.play(evening(*PAIRS, day=date.today().isoformat(), final=False))
    await listed(public, old, night, own)
    async with running(tmp_path / "spare.sqlite") as spare:
        await spare.staff.post("publishing", {"link": await pairing_link(public, "Spare")})
        await until_live(spare.staff)
        await restore_backup(spare.server.store, await take_backup(hall.server.store), only=night)
        await spare.staff.send(night, Describe(name="Moved"))
        await public.viewer.until(f"/tournaments/{night}/pages/event", lambda event: event["name"] == "Moved")
        await public.viewer.until("events", lambda all: "Moved" in [each["name"] for each in all["events"]])
        status = (await hall.staff.until("publishing", lambda all: all["status"]["unsent"]))["status"]
        assert [(each["id"], each["code"]) for each in status["unsent"]] == [(night, "later_elsewhere")]
        await listed(public, old, night, own)
        await public.viewer.until("players", lambda found: found["players"], find="kari")  # the longer history
        assert [each["events"] for each in (await public.staff.get("sources"))["sources"]] == [1, 1]
