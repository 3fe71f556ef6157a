"""Uploads from running servers to a stand-in for Bridgewebs."""

import json
import logging
import re
from urllib.parse import quote_plus
from xml.etree import ElementTree

import pytest

from tests.conftest import KEY
from tests.support.bridgewebs import CODE, PASSWORD, PATH, reply, stand_in
from tests.support.club import club_api, evening
from tests.support.processes import free_port, started
from tests.support.usebio import MITCHELL, usebio
from topboard.commands import Announce, Describe, GiveNames, MakeFinal, Reopen, SetDeals, SubmitResult
from topboard.model.deal import Deal
from topboard.model.entrant import Player
from topboard.model.result import Outcome
from topboard.store.backup_file import read_whole_backup
from topboard.store.sqlite_store import SqliteStore
from topboard_server.running import run_server

pytestmark = pytest.mark.usefixtures("no_faults")

PAIRS = [("Al Ash 7001", "Bo Birch 7002"), ("Cy Cedar 7003", "Di Dale"), ("Ed Elm", "Flo Fir"), ("Åse Øk", "Hal Hay")]
HANDS = {"N": "AKQJT98765432...", "E": ".AKQJT98765432..", "S": "..AKQJT98765432.", "W": "...AKQJT98765432"}
DAY = "20260106"


@pytest.fixture
async def site():
    async with stand_in() as service:
        yield service


@pytest.fixture
async def club(site, server):
    async with club_api(server.url, server.key) as api:
        yield api


async def turn_on(club, code=CODE, password=PASSWORD):
    return await club.post("bridgewebs", {"code": code, "password": password})


async def reaches(club, event, status):
    answer = await club.until(f"events/{event}/bridgewebs", lambda each: each["upload"]["status"] == status)
    return answer["upload"]


async def uploaded(club, **options):
    event = await club.play(evening(*PAIRS, **options))
    await reaches(club, event, "uploaded")
    return event


async def correct(club, event, *changes, final=True):
    """A number is the new score at table 1."""
    await club.send(event, Reopen())
    for change in changes:
        if isinstance(change, int):
            table = await club.get(f"/tournaments/{event}/sheet", round=1, table=1)
            (version,) = re.findall(r'"version": "(.+?)"', json.dumps(table))
            change = SubmitResult(round=1, table="1", board=1, outcome=Outcome(score=change), replaces=version)
        await club.send(event, change)
    await club.send(event, *[MakeFinal()] * final)


def texts(upload, tag):
    return [each.text for each in ElementTree.fromstring(upload["data"].encode()).iter(tag)]


def events_of(uploads):
    return [each["filename"].removeprefix("topboard-").removesuffix(".xml") for each in uploads]


async def test_an_event_is_uploaded_when_final_and_after_each_change_but_never_for_none(each_store, site):
    site.calendar[DAY] = {"4": "Tuesday Pairs"}
    async with run_server(each_store, KEY) as server, club_api(server.url, KEY) as club:
        assert await turn_on(club) == {"code": CODE, "trouble": None}
        event = await club.play(evening(*PAIRS, final=False))
        await reaches(club, event, "provisional")
        await club.send(event, MakeFinal())
        assert (await reaches(club, event, "uploaded"))["uploaded"]
        (first,) = site.uploads
        assert texts(first, "PLAYER_NAME")[-2:] == ["Åse Øk", "Hal Hay"]
        assert texts(first, "NATIONAL_ID_NUMBER") == ["7001", "7002", "7003"]
        assert (texts(first, "SCORE"), texts(first, "DATE")) == (["490", "480"], ["06/01/2026"])
        assert "dealname" not in first

        await club.send(event, Announce(text="Tea"))
        await correct(club, event)
        await club.post(f"events/{event}/bridgewebs")
        await reaches(club, event, "uploaded")
        assert len(site.uploads) == 1

        site.calendar[DAY]["5"] = "Club night"
        renamed = GiveNames(entrant="3", players=(Player(name="Eddie Elm"), Player(name="Flo Fir")))
        for change in (-50, renamed):
            await correct(club, event, change)
            await reaches(club, event, "uploaded")
        await club.send(event, SetDeals(deals=(Deal(board=1, hands=HANDS),)))
        await reaches(club, event, "uploaded")
    _, rescored, named, dealt = site.uploads
    assert texts(rescored, "SCORE") == ["-50", "480"]
    assert "Eddie Elm" in texts(named, "PLAYER_NAME")
    assert dealt["dealname"].endswith(".pbn")
    assert f'[Deal "N:{" ".join(HANDS.values())}"]' in dealt["dealdata"]
    assert {(each["filename"], each["event_id"]) for each in site.uploads} == {(f"topboard-{event}.xml", "4")}
    assert {each["address"] for each in site.requests} == {f"{PATH}?club={CODE}"}


async def test_a_person_who_is_made_private_or_erased_is_taken_off_the_site(club, site):
    await turn_on(club)
    event = await uploaded(club)
    await club.do("add_person", details={"name": "Al Ash", "member": "7001", "private": True})
    await site.until_asked("upload", 2)
    await reaches(club, event, "uploaded")
    bo = await club.do("add_person", details={"name": "Bo Birch", "member": "7002"})
    await club.post(f"people/{bo}/erase", version=(await club.person("Bo Birch"))["version"])
    await reaches(club, event, "uploaded")
    _, private, erased = site.uploads
    assert texts(private, "PLAYER_NAME")[:3] == ["N.N.", "Bo Birch", "Cy Cedar"]
    assert [word for word in ("Al Ash", "7001") if word in json.dumps(private)] == []
    assert [word for word in ("Al Ash", "7001", "Birch", "7002") if word in json.dumps(erased)] == []


async def test_the_past_old_files_and_restored_events_wait_to_be_asked_for(club, site, tmp_path):
    past, unfinished = await club.play(evening(*PAIRS)), await club.play(evening(*PAIRS, final=False))
    assert await club.get(f"events/{past}/bridgewebs") == {"upload": None}
    await turn_on(club)
    old = await club.http.post(club.path("old-files"), content=usebio(MITCHELL, DATE="06/01/2020"))
    imported = next(each["id"] for each in (await club.get("events"))["events"] if each["day"] == "2020-01-06")
    assert old.is_success
    elsewhere = SqliteStore(tmp_path / "other.sqlite")
    await elsewhere.prepare()
    async with run_server(elsewhere, KEY) as other, club_api(other.url, KEY) as laptop:
        restored, interrupted = [await laptop.play(evening(*PAIRS, final=final)) for final in (True, False)]
        backup = (await laptop.http.get("/api/v1/backup")).content
    await elsewhere.close()
    assert (await club.http.post("/api/v1/restore", content=backup)).is_success
    for event in (past, imported, restored):
        await reaches(club, event, "earlier")
    for event in (unfinished, interrupted):
        await club.send(event, MakeFinal())
        await reaches(club, event, "uploaded")
    assert events_of(site.uploads) == [unfinished, interrupted]

    await club.post(f"events/{imported}/bridgewebs")
    await reaches(club, imported, "uploaded")
    await correct(club, restored, 50)
    await reaches(club, restored, "uploaded")
    assert events_of(site.uploads)[2:] == [imported, restored]
    assert [each["event"] for each in (await club.get("bridgewebs"))["uploads"]] == events_of(site.uploads)[::-1]


async def test_a_reopened_unlisted_deleted_or_empty_event_is_not_uploaded(club, site):
    await turn_on(club)
    reopened, deleted = await uploaded(club), await uploaded(club)
    await correct(club, reopened, 50, final=False)
    await club.do("file_event", event=deleted, deleted=True)
    unlisted = await club.play(evening(*PAIRS, final=False))
    await club.do("file_event", event=unlisted, unlisted=True)
    await club.send(unlisted, MakeFinal())
    empty = await club.play([*evening(*PAIRS)[:3], MakeFinal(force=True)])
    await club.do("add_person", details={"name": "Al Ash", "member": "7001", "private": True})
    for event, status in {reopened: "provisional", deleted: "unlisted", unlisted: "unlisted", empty: "empty"}.items():
        assert bool((await reaches(club, event, status))["uploaded"]) == (event in (reopened, deleted))
        assert (await club.http.post(club.path(f"events/{event}/bridgewebs"))).json()["code"] == "not_for_bridgewebs"
    last = await uploaded(club)
    await club.do("file_event", event=unlisted, unlisted=False)
    await reaches(club, unlisted, "uploaded")
    assert events_of(site.uploads) == [reopened, deleted, last, unlisted]


async def test_an_event_that_is_unlisted_while_the_calendar_is_asked_for_is_not_sent(club, site):
    await turn_on(club)
    site.answering["download"].clear()
    event = await club.play(evening(*PAIRS))
    await site.until_asked("download", 2)
    await club.do("file_event", event=event, unlisted=True)
    site.answering["download"].set()
    last = await uploaded(club)
    assert events_of(site.uploads) == [last]


async def test_events_of_one_day_never_share_a_place_in_the_calendar(club, site):
    await turn_on(club)
    first, second = await uploaded(club), await uploaded(club)
    for event in (second, first):
        await correct(club, event, 50)
        await reaches(club, event, "uploaded")
    assert [each.get("event_id") for each in site.uploads] == [None, None, "2", "1"]

    site.calendar["20260107"] = {"1": "Teams", "7": "Club Night"}
    await correct(club, first, Describe(date="2026-01-07"))
    await reaches(club, first, "uploaded")
    assert (site.uploads[-1]["event_id"], events_of(site.uploads)[-1]) == ("7", first)


async def test_the_days_only_calendar_event_is_left_to_an_earlier_event_that_may_be_in_it(club, site):
    site.calendar[DAY] = {"1": "Tuesday Pairs"}
    await club.play(evening(*PAIRS, name="Afternoon"))
    await turn_on(club)
    await uploaded(club)
    assert [each.get("event_id") for each in site.uploads] == [None]


async def test_outages_are_waited_out(club, site, monkeypatch):
    site.trouble = {"download": b"", "upload": reply("message = Upload Successful", 503)}
    assert (await turn_on(club))["trouble"]["cause"] == "unreachable"
    event = await club.play(evening(*PAIRS))
    assert (await reaches(club, event, "retrying"))["trouble"]["cause"] == "unreachable"
    del site.trouble["download"]
    await site.until_asked("upload")
    assert (await reaches(club, event, "retrying"))["trouble"]["cause"] == "server_error"
    monkeypatch.setattr("topboard_server.bridgewebs.client.UPLOAD_TIMEOUT_S", 0.1)
    site.answering["upload"].clear()
    await club.until(f"events/{event}/bridgewebs", lambda each: "unreachable" in str(each["upload"]["trouble"]))
    monkeypatch.setattr("topboard_server.bridgewebs.client.UPLOAD_TIMEOUT_S", 30)
    site.trouble.clear()
    site.answering["upload"].set()
    assert (await reaches(club, event, "uploaded"))["trouble"] is None


async def test_a_correction_that_may_have_arrived_is_replaced_when_it_is_taken_back(club, site):
    await turn_on(club)
    event = await uploaded(club)
    site.trouble["upload"] = b""
    await correct(club, event, 50)
    await reaches(club, event, "retrying")
    await correct(club, event, 490, final=False)
    await reaches(club, event, "provisional")
    site.trouble.clear()
    await club.send(event, MakeFinal())
    await reaches(club, event, "uploaded")
    assert texts(site.uploads[-1], "SCORE") == ["490", "480"]
    assert len(site.uploads) > 1


async def test_a_refusal_waits_for_the_button_a_change_or_new_credentials(club, site):
    site.calendar[DAY] = {"4": "Tuesday Pairs"}
    await turn_on(club, code="riversid")
    event = await club.play(evening(*PAIRS))
    trouble = {"cause": "message", "message": "Upload unsuccessful: [hidden] is <b>wrong</b> for riversid"}
    assert (await reaches(club, event, "refused"))["trouble"] == trouble
    await club.send(event, Announce(text="Tea"))
    await reaches(club, event, "refused")
    assert len(site.asked("upload")) == 1
    await club.post(f"events/{event}/bridgewebs")
    await reaches(club, event, "refused")
    await correct(club, event, 50)
    await reaches(club, event, "refused")
    await turn_on(club, password="still-wrong")
    await reaches(club, event, "refused")
    assert len(site.asked("upload")) == 4
    await turn_on(club)
    await reaches(club, event, "uploaded")
    assert [each["event_id"] for each in site.uploads] == ["4"]


async def test_another_site_gets_nothing_from_before_and_turning_off_stops_all(club, site):
    site.passwords["hillside"] = PASSWORD
    await turn_on(club)
    event = await uploaded(club)
    await turn_on(club, code="hillside")
    await reaches(club, event, "earlier")
    assert await club.post("bridgewebs/remove") == {"code": None, "uploads": []}
    assert (await club.http.post(club.path(f"events/{event}/bridgewebs"))).json()["code"] == "no_bridgewebs"
    meanwhile = await club.play(evening(*PAIRS))
    await correct(club, event, 50)
    await turn_on(club)
    await reaches(club, event, "uploaded")
    await reaches(club, meanwhile, "earlier")
    assert [(each["club"], each.get("event_id")) for each in site.uploads] == [(CODE, None), (CODE, "1")]


async def test_an_answer_that_is_no_success_is_a_refusal(club, site):
    await turn_on(club)
    event = await uploaded(club)
    answers = [
        (reply("", 307, Location="/elsewhere"), "redirect"),
        (reply("<html>Upload Successful</html>"), "unreadable"),
        (reply("message = Upload Successful\n" + "x" * 1_000_000), "unreadable"),
        (reply("message = Upload Successful", 403), "message"),
    ]
    for number, (answer, cause) in enumerate(answers, 1):
        site.trouble["upload"] = answer
        await correct(club, event, 100 * number)
        assert (await reaches(club, event, "refused"))["trouble"]["cause"] == cause
    assert [each["address"] for each in site.asked("upload")] == [f"{PATH}?club={CODE}"] * 5


@pytest.mark.parametrize("password", ["Wr0ng & søt", "qZ7"])
async def test_the_password_is_in_no_answer_log_metric_or_backup(club, site, caplog, password):
    caplog.set_level(logging.DEBUG)
    seen = [json.dumps(await turn_on(club, password=password), ensure_ascii=False)]
    event = await club.play(evening(*PAIRS))
    await reaches(club, event, "refused")
    assert site.asked("upload")[0]["password"] == password
    for body in ({"code": "a b", "password": password}, {"password": password}, {"code": "a", "password": [password]}):
        refused = await club.http.post(club.path("bridgewebs"), json=body)
        assert refused.status_code == 400
        seen.append(refused.text)
    paths = [*map(club.path, ("bridgewebs", f"events/{event}/bridgewebs", "settings")), "/metrics"]
    seen += [(await club.http.get(path)).raise_for_status().text for path in paths]
    backup = read_whole_backup((await club.http.get("/api/v1/backup")).content)
    stored = [part for each in backup.tournaments for entry in each.log for part in entry[2:]]
    stored += [body for records in backup.clubs.values() for body in records.values()]
    text = "\n".join([*seen, caplog.text, *(each.decode(errors="replace") for each in stored)])
    assert "Al Ash" in text
    assert "was not uploaded" in text
    assert [form for form in (password, quote_plus(password), json.dumps(password)[1:-1]) if form in text] == []


async def test_two_servers_upload_each_event_once_and_only_for_its_own_club(club, site, store):
    site.calendar[DAY] = {"4": "Tuesday Pairs"}
    await turn_on(club)
    await club.post("/clubs", {"id": "other", "name": "The other club"})
    async with run_server(store, KEY, workers=False) as second, club_api(second.url, KEY, "other") as other:
        site.answering["download"].clear()
        events = [await club.play(evening(*PAIRS)) for _ in range(3)]
        await other.play(evening(*PAIRS))
        site.answering["download"].set()
        for event in events:
            await reaches(club, event, "uploaded")
    assert sorted(events_of(site.uploads)) == sorted(events)
    assert [each.get("event_id") for each in site.uploads] == ["4", None, None]


async def test_a_server_that_is_killed_in_mid_upload_sends_it_again_and_no_other(site, tmp_path):
    site.calendar[DAY] = {"4": "Tuesday Pairs"}
    port = free_port()
    command = "serve", "--host", "127.0.0.1", "--port", port, "--data", tmp_path, "--store", "sqlite"
    async with club_api(f"http://127.0.0.1:{port}", KEY) as club:
        with started(*command, until="Director", env={"TOPBOARD_DIRECTOR_KEY": KEY}) as process:
            await turn_on(club)
            done = await uploaded(club, day="2026-01-05")
            site.answering["upload"].clear()
            event = await club.play(evening(*PAIRS))
            await site.until_asked("upload", 2)
            process.kill()
        site.answering["upload"].set()
        site.calendar[DAY]["5"] = "Club night"
        with started(*command, until="Director", env={"TOPBOARD_DIRECTOR_KEY": KEY}):
            await reaches(club, event, "uploaded")
    assert events_of(site.asked("upload")) == [done, event, event]
    assert site.uploads[-1]["event_id"] == "4"
