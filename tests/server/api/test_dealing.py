import asyncio
import json
import random
import re
from contextlib import asynccontextmanager
from dataclasses import replace
from hashlib import sha256

import pytest

from tests.conftest import KEY
from tests.support.club import club_api, evening
from tests.support.live import bearer, monrad
from tests.support.processes import topboard
from tests.support.publishing import PUBLIC_KEY, pairing_link, running
from topboard.commands import ChangeReveal, CreateTournament, SetDeals
from topboard.formats.deals import read_deals, write_deals
from topboard.model.deal import STRAINS, Analysis
from topboard.model.shuffle import shuffled
from topboard.store.clubs import Clubs
from topboard.store.records import pack_record, summaries_of
from topboard.store.replica import Replica
from topboard_server.analysis import analyst
from topboard_server.running import run_server

DEALS = shuffled(range(1, 5), random.Random(1).getrandbits)
A_HAND = re.compile(r"([AKQJT2-9]*\.){3}")
NO_LEADS = Analysis(tricks={seat: dict.fromkeys(STRAINS, 0) for seat in "NESW"}, par=0)
OTHERS = [(f"North {n}x", f"South {n}x") for n in range(4)]


class Solver:
    """In place of the solver's process. It answers for as many deals as it is `allowed`."""

    def __init__(self):
        self.allowed, self.solved, self.processes, self.fault = asyncio.Semaphore(0), [], 0, None

    @asynccontextmanager
    async def __call__(self):
        self.processes += 1
        try:
            yield self.solve
        finally:
            await asyncio.sleep(0)
            self.processes -= 1

    async def solve(self, deal):
        if self.fault:
            raise self.fault
        await self.allowed.acquire()
        self.solved.append(deal.board)
        return replace(NO_LEADS, leads={"N": {"NT": "0" * 13}})

    def allow(self, count):
        for _ in range(count):
            self.allowed.release()


@pytest.fixture(autouse=True)
def solver(monkeypatch):
    monkeypatch.setattr(analyst, "solver", stand_in := Solver())
    monkeypatch.setattr(analyst, "find_spec", lambda name: True)
    return stand_in


async def upload(club, tournament, deals, route="deals", **params):
    path = club.path(f"/tournaments/{tournament}/{route}")
    reply = await club.http.post(path, content=write_deals(deals, "pbn"), params=params)
    assert reply.is_success, reply.text
    return reply.json()


async def test_a_playing_director_deals_and_fetches_the_file_and_no_answer_has_a_card(server):
    async with monrad(server.url, KEY) as director, club_api(server.url, KEY) as club:
        at = f"/tournaments/{director.tournament}"

        async def stored():
            return (await Replica(server.store, director.tournament).catch_up()).deals.in_order()

        await director.do(ChangeReveal(reveal={"playing_director": "1"}))
        answers = [await club.post(f"{at}/dealing")]
        assert answers[0]["stored"] == [*range(1, 9)]  # four rounds of two, of which two are seated
        dealt = await stored()
        assert (await club.http.post(club.path(f"{at}/dealing"))).json()["code"] == "dealt"
        answers.append(await club.post(f"{at}/dealing", boards=9))
        assert (await stored())[:8] == dealt
        answers.append(await club.post(f"{at}/dealing", again="yes"))
        assert not {deal.pbn for deal in dealt} & {deal.pbn for deal in await stored()}
        answers += [await club.get(f"{at}/{each}") for each in ("dealing", "deals", "changes", "analysis")]
        answers.append(await director.page("fingerprints", lambda page: len(page) == 3))
        assert [each["changed"] for each in answers[-1]] == [[*range(1, 9)], [], []]
        assert not A_HAND.search(json.dumps(answers))
        for each in (await Replica(server.store, director.tournament).catch_up()).deals.fingerprints:
            assert each.salt not in json.dumps(answers)
            assert (await club.http.get(club.path(f"{at}/dealing/fingerprints/{each.digest}"))).status_code == 403

        path = club.path(f"{at}/dealing/file")
        for format in ("pbn", "dup", "bri", "dge", "dlm"):
            reply = await club.http.get(path, params={"format": format})
            assert read_deals(reply.content, "x").deals == await stored()
            assert reply.headers["content-disposition"].endswith(f"deals.{format}")
            assert (reply.content[78:146] == b" " * 68) == (format == "dup")
        for role in ("scorer", "reader"):
            assert (await club.http.get(path, headers=bearer(await club.invite(role, role)))).status_code == 403
        for params in ({"boards": 0}, {"boards": 1000}, {"session": 0}, {"again": "perhaps"}):
            assert (await club.http.post(club.path(f"{at}/dealing"), params=params)).status_code == 400


async def test_deals_that_the_club_has_played_are_named_and_no_other_club_hears_of_them(server, tmp_path, monkeypatch):
    create, *rest = evening(*OTHERS, name="Winter pairs", day="2026-01-06")
    turned = replace(DEALS[0], board=7, hands=dict(zip("ESWN", DEALS[0].hands.values(), strict=True)))
    again = [turned, replace(DEALS[1], board=8)]  # the second was stored, but never played
    async with club_api(server.url, KEY) as club:
        old = await club.play([create, SetDeals(deals=tuple(DEALS)), *rest])
        new = await club.play([CreateTournament(name="Tonight")])
        told = [{"board": 7, "session": 1, "event": old, "name": "Winter pairs", "day": "2026-01-06", "as_board": 1}]
        assert (await upload(club, new, again, "deals/preview"))["played_before"] == told
        assert (await upload(club, old, DEALS, "deals/preview"))["played_before"] == []
        assert len((await upload(club, old, DEALS, "deals/preview", session=2))["played_before"]) == 1

        (file := tmp_path / "again.pbn").write_bytes(write_deals(again, "pbn"))
        monkeypatch.setenv("TOPBOARD_DIRECTOR_KEY", KEY)
        done = await asyncio.to_thread(topboard, "deals", file, "--server", server.url, "--tournament", new)
        assert "board 7 has been played before, as board 1 in Winter pairs on 2026-01-06" in done.stderr

        club.club = (await club.post("/clubs", {"id": "other", "name": "The other club"}))["id"]
        assert (await upload(club, await club.play([CreateTournament(name="Away")]), again))["played_before"] == []


async def test_a_summary_that_was_written_without_its_deals_gets_them(store):
    create, *rest = evening(*OTHERS)
    async with run_server(store, KEY) as server, club_api(server.url, KEY) as club:
        old = await club.play([create, SetDeals(deals=tuple(DEALS)), *rest])
    await store.release(old, "nobody", retire=True)
    summary = replace((await Clubs(store).club("main")).events[old], played_deals=None)
    await store.write_records(summaries_of("main"), {old: pack_record(summary)}, None)
    async with run_server(store, KEY, workers=False), asyncio.timeout(30):
        while not (played := (await Clubs(store).club("main")).events[old].played_deals):
            await asyncio.sleep(0.05)
    assert [each.boards for each in played] == [(1,)]


async def test_a_public_copy_has_the_fingerprint_at_once_and_its_text_after_play(tmp_path):
    create, *rest = evening(*OTHERS)
    async with running(tmp_path / "public", PUBLIC_KEY, club="oslo") as public, running(tmp_path / "hall") as hall:
        await public.staff.post("/clubs", {"id": "oslo", "name": "Oslo BK"})
        await hall.staff.post("publishing", {"link": await pairing_link(public)})
        night = await hall.staff.play([create, SetDeals(deals=(DEALS[0],), salt="secret"), *rest[:2]])
        (before,) = await public.viewer.until(page := f"/tournaments/{night}/pages/fingerprints", bool)
        assert before["text"] is None
        await hall.staff.send(night, *rest[2:])
        (after,) = await public.viewer.until(page, lambda found: found[0]["text"])
    assert sha256(after["text"].encode()).hexdigest() == before["fingerprint"]


async def test_analysis_goes_on_after_a_restart_on_one_server_of_two(each_store, solver):
    async with run_server(each_store, KEY) as server, club_api(server.url, KEY) as club:
        unasked, asked = [await club.play([CreateTournament(name=name)]) for name in ("Unasked", "Asked")]
        await upload(club, unasked, DEALS, analyse="no")
        await upload(club, asked, DEALS)
        solver.allow(1)
        await club.until(f"/tournaments/{asked}/analysis", lambda found: found["done"] == 1)
    assert solver.processes == 0
    async with (
        run_server(each_store, KEY) as server,
        run_server(each_store, KEY, workers=False) as second,
        club_api(second.url, KEY) as club,
    ):
        await club.until(f"/tournaments/{asked}/analysis", lambda found: found["running"] and solver.processes)
        solver.allow(20)
        found = await club.until(f"/tournaments/{asked}/analysis", lambda found: not found["running"])
    assert (found["done"], solver.solved) == (4, [1, 2, 3, 4])


async def test_a_solver_that_fails_is_not_run_again_until_asked_and_leads_are_added(server, solver):
    async with club_api(server.url, KEY) as club:
        older = SetDeals(deals=(replace(DEALS[0], analysis=NO_LEADS),))
        path = f"/tournaments/{await club.play([CreateTournament(name='Older'), older])}/analysis"
        assert (await club.get(path))["without_leads"] == 1
        solver.fault = ChildProcessError("it crashed")
        await club.post(path)
        assert "it crashed" in (await club.until(path, lambda found: not found["running"]))["message"]
        solver.fault = None
        solver.allow(1)
        await club.post(path)
        found = await club.until(path, lambda found: not found["running"])
        assert (found["done"], found["without_leads"], found["message"]) == (1, 0, "")


async def test_an_opened_results_file_is_analysed_and_an_old_file_is_not(server, solver):
    create, *rest = evening(*OTHERS)
    solver.allow(20)
    async with club_api(server.url, KEY) as club:
        played = await club.play([create, SetDeals(deals=(DEALS[0],)), *rest])
        file = (await club.http.get(club.path(f"/tournaments/{played}/exports/pbn"))).content
        club.club = (await club.post("/clubs", {"id": "other", "name": "The other club"}))["id"]
        assert (await club.http.post(club.path("old-files"), content=file)).is_success
        opened = (await club.http.post(club.path("/imports"), content=file)).json()["tournament"]
        found = await club.until(f"/tournaments/{opened}/analysis", lambda found: not found["running"])
    assert (found["done"], solver.solved) == (1, [1])


def test_shuffle_writes_deals_whose_fingerprint_can_be_checked(tmp_path):
    out, text = tmp_path / "night.dup", tmp_path / "night.dup.fingerprint.txt"
    done = topboard("shuffle", out, "--boards", 5, "--blind")
    written, fingerprint = out.read_bytes(), done.stdout.strip()
    dealt = read_deals(written, "x").deals
    assert len({deal.pbn for deal in dealt}) == 5
    assert fingerprint == sha256(text.read_bytes()).hexdigest()
    assert not A_HAND.search(done.stdout + done.stderr)
    assert "already there" in topboard("shuffle", out).stderr
    assert out.read_bytes() == written

    def check(deals):
        (record := tmp_path / "record.pbn").write_bytes(write_deals(deals, "pbn"))
        done = topboard("deals", record, "--check", text, "--fingerprint", fingerprint.upper())
        return done.returncode, done.stderr

    text.write_bytes(text.read_bytes().replace(b"\n", b"\r\n"))
    assert check(dealt[:3]) == (0, "These boards match the fingerprint: 1, 2, 3.\n")
    swapped = [dealt[0], DEALS[1]]
    assert check(swapped) == (1, "These boards have other cards than the fingerprint was made of: 2.\n")
    text.write_text(text.read_text().replace(dealt[1].pbn, DEALS[1].pbn))
    status, said = check(swapped)
    assert (status, "is not the text of that fingerprint" in said) == (1, True)
