import asyncio
import csv
import io
import json
import os
from xml.etree import ElementTree

import httpx
import pytest

from tests.support.events import KINDS, NAMES, random_event
from tests.support.processes import topboard
from tests.support.room import Room
from tests.support.usebio import MITCHELL, usebio
from tests.support.views import shown
from topboard.errors import InputError, RefusalError
from topboard.exports.kinds import EXPORTS, export
from topboard.exports.report import Report
from topboard.formats.awards import read_awards
from topboard.formats.results import read_results
from topboard.formats.script import script_of, tournament_of
from topboard.model.publication import AwardBand, master_points
from topboard.tournament.event.publication import SetPublication
from topboard.tournament.event.reveal import ChangeReveal
from topboard.tournament.offline import play
from topboard.tournament.results.entry import SubmitResult
from topboard_clients.replay import replay_script


def written(state, name, language="en"):
    return EXPORTS[name].write(Report.for_director(state), language).decode("utf-8-sig")


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_says_provisional_until_the_results_are_final(name):
    for kind in KINDS:
        assert "provisional" in written(random_event(kind, 1, final=False), name).lower()
        assert "provisional" not in written(random_event(kind, 1), name).rpartition("</style>")[2].lower()


@pytest.mark.parametrize("name", ["usebio", "pbn", "html", "json"])
def test_a_provisional_export_holds_no_deal_that_is_still_to_be_played(name):
    state = random_event("matchpoints", 1, final=False)
    (slot, result), *_ = [(s, r) for s, r in state.results.items() if (r.session, r.board) == (1, 2)]
    deletion = {"outcome": type(result.outcome)(status="deleted"), "replaces": result.version}
    play([SubmitResult(**slot._asdict(), **deletion)], state)
    suit = max((cards for hand in state.deals.get(1, 2).hands.values() for cards in hand.split(".")), key=len)
    suit = suit.replace("T", "10") if name == "html" else suit
    assert suit not in written(state, name)
    assert suit in written(random_event("matchpoints", 1), name)


@pytest.mark.parametrize("language", ["en", "nb"])
def test_no_text_in_a_spreadsheet_is_a_formula(language):
    state = random_event("teams", 1)
    first = next(iter(state.entrants.values()))
    state.entrants[first.id] = type(first)(id=first.id, team="\t=2+2", club="x;@SUM(1),+1")
    for separator in ",;":
        rows = csv.reader(io.StringIO(written(state, "csv", language)), delimiter=separator)
        cells = [cell for row in rows for cell in row]
        assert not [cell for cell in cells if cell.lstrip(' "').startswith(("=", "+", "@"))]
    assert "'=1+1" in written(state, "csv", language)


async def test_the_page_stands_alone_and_keeps_names_as_text(browser, tmp_path):
    for kind in ("matchpoints", "teams"):
        state, path = random_event(kind, 3), tmp_path / "event.html"
        path.write_text(text := written(state, "html"), "utf-8")
        assert not any(player.member in text for entrant in state.entrants.values() for player in entrant.players)
        page, asked = await browser.open("about:blank"), []
        page.on("request", lambda request, asked=asked: asked.append(request.url))
        await page.goto(path.as_uri())
        assert asked == [path.as_uri()]
        assert await page.get_by_role("heading", level=1).inner_text() == NAMES[3]
        assert await page.locator("#ranking tbody tr").count() == 3 * len(state.standings())  # and for each session
        assert await page.locator("#scorecards article").count() == len(state.standings())
        assert await page.locator("#boards .hands").count() == 6
        dead = "[...document.links].filter(a => !document.getElementById(a.hash.slice(1))).length"
        assert await page.evaluate(dead) == 0


def test_tied_entrants_share_the_awards_of_the_places_that_they_fill():
    awards = read_awards("Mesterpoeng\nPar;Plass;Poeng\n6;1;20\n6;2;11\n12;1;3,5\n12;2;2\n12;3;1\n", "mp.csv")
    assert awards == (AwardBand(entrants=6, points=(20, 11)), AwardBand(entrants=12, points=(3.5, 2, 1)))
    cases = [(5, 1, 1), (11, 1, 1), (11, 1, 2), (11, 2, 2), (11, 3, 1), (12, 1, 3)]
    assert [master_points(awards, *case) for case in cases] == [0, 20, 16, 6, 0, 2.17]
    with pytest.raises(InputError, match=r"mp\.csv: place 2 is missing"):
        read_awards("place,points\n1,5\n3,1\n", "mp.csv")


def test_usebio_carries_the_clubs_codes_and_says_whether_points_are_awarded():
    state = random_event("matchpoints", 1)
    root = ElementTree.fromstring(written(state, "usebio"))
    assert (root.findtext("EVENT/MPS_AWARDED_FLAG"), root.find(".//MASTER_POINTS")) == ("N", None)
    codes = {"club_number": "0042", "event_code": "E7", "charge_code": "10", "master_point_scale": "Club"}
    play([SetPublication(settings=codes), SetPublication(settings={"awards": [{"points": [30]}]})], state)
    root = ElementTree.fromstring(written(state, "usebio"))
    tags = ["CLUB_ID_NUMBER", "EVENT_IDENTIFIER", "P2P_CHARGE_RATE", "MASTER_POINT_SCALE", "MPS_AWARDED_FLAG"]
    assert [root.findtext(f".//{tag}") for tag in tags] == [*codes.values(), "Y"]
    awarded = {(p.findtext("PLACE"), p.findtext(".//MASTER_POINTS_AWARDED")) for p in root.iter("PAIR")}
    assert {(place, points) for place, points in awarded if points} == {("1", "30")}


def test_convert_goes_by_extension_and_a_fault_leaves_the_old_file(tmp_path):
    source, out = tmp_path / "in.xml", tmp_path / "OUT.CSV"
    source.write_text(usebio(MITCHELL, WINNER_TYPE=2), "utf-8")
    assert topboard("convert", source, out).returncode == 0
    before = out.read_text("utf-8-sig")
    first = next(csv.DictReader(io.StringIO(before)))
    assert (first["id"], first["name_1"], first["percent"], first["status"]) == ("1NS", "Åse", "100.00", "final")
    source.write_text(usebio(MITCHELL.replace("420", "lots")), "utf-8")
    for target, cause in ((out, "in.xml: line 12"), (tmp_path / "out.doc", "extension"), (source, "being read")):
        done = topboard("convert", source, target)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert out.read_text("utf-8-sig") == before


@pytest.mark.parametrize("kind", ["matchpoints", "teams"])
async def test_a_file_opens_as_a_tournament_that_can_be_corrected_and_exported(server, kind):
    state = random_event(kind, 2)
    data, headers = written(state, "pbn").encode(), {"Authorization": f"Bearer {server.key}"}
    async with httpx.AsyncClient(
        base_url=f"{server.url}/api/v1/", headers=headers, trust_env=False, timeout=60
    ) as http:
        refused = await http.post("imports?name=x.pbn", content=data.replace(b"[1,2,3]", b"[0]"))
        assert (refused.status_code, "x.pbn: line" in refused.json()["reason"]) == (400, True)
        assert (await http.post("imports/preview", content=data)).json()["differences"] == []
        assert await server.store.tournaments() == []
        first, again = [(await http.post("imports?id=1", content=data)).json() for _ in range(2)]
        assert (first["status"], again["status"], again["tournament"]) == ("accepted", "accepted", first["tournament"])
        one = f"tournaments/{first['tournament']}"
        before = (await http.get(f"{one}/exports/json")).json()
        assert before["standings"] == json.loads(written(state, "json"))["standings"]
        last = before["standings"][-1]["id"]
        await http.post(f"{one}/commands", json={"id": "a", "type": "adjust", "entrant": last, "amount": 500})
        assert (await http.post(f"{one}/awards", content=b"place,points\n1,9")).json()["status"] == "accepted"
        await http.post(f"{one}/commands", json={"id": "b", "type": "make_final", "force": True})
        reply = await http.get(f"{one}/exports/usebio")
        assert reply.headers["content-disposition"].endswith("2026-03-04-1-1.xml")
        reopened = (await http.post("imports/preview", content=reply.content)).json()
        assert next(row["rank"] for row in reopened["standings"] if row["id"] == last) == 1
        assert (await http.get(f"{one}/exports/json", headers={"Authorization": ""})).status_code == 403


def test_a_playing_director_gets_no_export_of_boards_still_to_play():
    room = Room.monrad()
    room.play_round(1, but=["1"])
    room.do(ChangeReveal(reveal={"playing_director": room.state.seating.rounds[1].tables["1"][0].ns[0]}))
    with pytest.raises(RefusalError, match="still hidden"):
        shown(export, room.state, format="csv")
    room.play_round(1)
    assert shown(export, room.state, format="csv").name == "test-provisional.csv"


def test_usebio_has_no_negative_matchpoints():
    event = read_results(usebio(MITCHELL).encode(), "x")
    event.change_rules("nordic", {})
    root = ElementTree.fromstring(written(tournament_of(event), "usebio"))
    assert [each.text for each in root.iter("NS_MATCH_POINTS")] == ["2", "0"]


async def test_the_command_line_opens_a_file_stores_deals_and_exports(server, tmp_path):
    (tmp_path / "in.xml").write_text(usebio(MITCHELL, WINNER_TYPE=2), "utf-8")
    deal = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
    (tmp_path / "deals.pbn").write_text(f'[Board "1"]\n[Deal "{deal}"]\n')
    options = {"cwd": tmp_path, "env": {**os.environ, "TOPBOARD_DIRECTOR_KEY": server.key}}
    for command in (["open", "in.xml", "--rules", "acbl"], ["deals", "deals.pbn"], ["export", "out.pbn"]):
        done = await asyncio.to_thread(topboard, *command, "--server", server.url, **options)
        assert done.returncode == 0, done.stderr
    event = read_results((tmp_path / "out.pbn").read_bytes(), "out.pbn")
    assert (event.rules.matchpoint_scale, event.deals[0].pbn, len(event.rows), event.final) == (
        "1/0.5/0",
        deal,
        2,
        False,
    )


@pytest.mark.parametrize("kind", ["individual", "teams"])
async def test_an_export_replays_to_the_same_standings(server, kind):
    state = random_event(kind, 4)
    rows = await replay_script(server.url, server.key, script_of(read_results(written(state, "usebio").encode(), "x")))
    assert [(row["id"], row["rank"]) for row in rows] == [(p.id, p.rank) for p in state.standings().places()]
