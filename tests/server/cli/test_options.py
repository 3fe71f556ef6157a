"""Options of the command line that no other test gives. None of these needs the real events."""

import asyncio
import os
from xml.etree import ElementTree

import httpx
import pytest

from tests.support.live import monrad
from tests.support.processes import started, topboard, topboard_json
from tests.support.recount import matchpoint_percentages
from tests.support.room import Room
from tests.support.solver import needs_solver
from tests.support.usebio import MITCHELL, usebio
from topboard.exports.pbn import write_pbn
from topboard.exports.report import Report


def test_convert_writes_the_federations_codes_and_awards(tmp_path):
    (source := tmp_path / "in.xml").write_text(usebio(MITCHELL, WINNER_TYPE=2), "utf-8")
    (awards := tmp_path / "awards.csv").write_text("place,points\n1,30\n")
    given = {
        "--club-number": ("CLUB_ID_NUMBER", "0042"),
        "--event-code": ("EVENT_IDENTIFIER", "E7"),
        "--charge-code": ("P2P_CHARGE_RATE", "10"),
        "--master-point-scale": ("MASTER_POINT_SCALE", "Club"),
        "--master-point-type": ("MASTER_POINT_TYPE", "BLACK"),
    }
    options = [word for flag, (_, value) in given.items() for word in (flag, value)]
    assert topboard("convert", source, tmp_path / "out.xml", "--awards", awards, *options).returncode == 0
    root = ElementTree.parse(tmp_path / "out.xml")
    assert {tag: root.findtext(f".//{tag}") for tag, _ in given.values()} == dict(given.values())
    assert [each.text for each in root.iter("MASTER_POINTS_AWARDED")] == ["30", "30"]  # a winner in each direction
    assert topboard("convert", source, tmp_path / "out.csv", "--language", "nb").returncode == 0
    assert ";100,00;" in (tmp_path / "out.csv").read_text("utf-8-sig")


async def test_export_in_norwegian(server, tmp_path):
    environment, out = {**os.environ, "TOPBOARD_DIRECTOR_KEY": server.key}, tmp_path / "out.html"
    async with monrad(server.url, server.key):
        await asyncio.to_thread(topboard, "export", out, "--server", server.url, "--language", "nb", env=environment)
    assert "Foreløpige resultater" in out.read_text("utf-8")


@needs_solver
def test_deals_are_shown_and_analysed_only_if_asked_for(tmp_path):
    """North holds every spade, so par is seven spades, not vulnerable."""
    hands = "AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
    (path := tmp_path / "deals.pbn").write_text(f'[Board "1"]\n[Deal "N:{hands}"]\n')
    assert topboard_json("deals", path) == {"boards": [1]}
    (deal,) = topboard_json("deals", path, "--show", "--session", 2)["deals"]
    assert (deal["session"], " ".join(deal["hands"].values()), deal["analysis"]) == (2, hands, None)
    assert topboard_json("deals", path, "--analyse")["deals"][0]["analysis"]["par"] == 1510


def test_a_demo_of_a_howell_at_cross_imps():
    options = ("--entrants", 6, "--movement", "howell", "--method", "cross-imps", "--boards", 2, "--fast")
    standings = topboard_json("demo", *options)["standings"]
    assert {(row["boards"], row["percent"]) for row in standings} == {(10, None)}  # five rounds
    assert sum(row["score"] for row in standings) == pytest.approx(0, abs=1e-4)


def test_a_movement_with_the_rounds_copies_and_winners_that_are_asked_for():
    found = topboard_json("movement", "barometer", "--tables", 4, "--boards-per-round", 2, "--copies", 4)
    assert (found["boards"], found["copies"], found["sharing"]) == (14, 4, False)
    assert [topboard_json("movement", "mitchell", "--tables", 5, "--winners", n)["winners"] for n in (1, 2)] == [1, 2]


def test_advice_follows_the_copies_and_the_winners():
    def advised(*options):
        return topboard_json("advise", "--entrants", 16, *options)["suggestions"]

    assert {each["winners"] for each in advised("--winners", 2)} == {2}
    assert any(each["kind"] in ("monrad", "barometer") and not each["sharing"] for each in advised("--copies", 8))
    assert not any(each["kind"] in ("monrad", "barometer") and not each["sharing"] for each in advised())


def test_the_match_total_sets_koyas_limit(tmp_path):
    """A and B have 3 points, C has 2 and D none. A beat C and B beat A. C counts if half the maximum is 2 or less."""
    games = "A,B,0,1\nA,C,1,0\nA,D,2,0\nB,C,0,1\nB,D,2,0\nC,D,1,0\n"
    (path := tmp_path / "games.csv").write_text("home,away,home_points,away_points\n" + games)

    def koya(total):
        rows = topboard_json("rank", path, "--tiebreak", "koya", "--match-total", total)["standings"]
        return {row["id"]: row["tiebreaks"]["koya"] for row in rows[:2]}

    assert (koya(1), koya(2)) == ({"A": 1, "B": 1}, {"A": 0, "B": 1})


def test_a_half_match_shares_ten_victory_points():
    rows = topboard_json("scale", "wbf-continuous", "--boards", 4, "--half")["rows"]
    assert [(row["winner"], row["loser"]) for row in (rows[0], rows[-1])] == [(5, 5), (10, 0)]


def test_a_worker_serves_its_metrics_at_the_address_given(redis):
    options = ("--metrics-host", "localhost", "--metrics-port", 0)
    with started("worker", "--redis", redis.url, *options, until="Metrics: http://localhost:") as worker:
        assert "topboard_store_up" in httpx.get(worker.lines[-1].split()[1], trust_env=False).text


def test_replay_and_draw_on_an_invented_monrad(tmp_path):
    room = Room.monrad(8, preset="nordic", rounds=4)
    room.play_out()
    (path := tmp_path / "monrad.pbn").write_bytes(write_pbn(Report.for_director(room.state)))
    lines = [(r.board, r.ns[0], r.ew[0], r.outcome.score) for r in room.state.entered()]
    expected = {pair: pytest.approx(float(percent)) for pair, percent in matchpoint_percentages(lines, 4).items()}
    assert {row["id"]: row["percent"] for row in topboard_json("replay", path)["standings"]} == expected
    drawn = {
        (r["round"], frozenset((t["ns"], t["ew"]))) for r in topboard_json("draw", path)["rounds"] for t in r["tables"]
    }
    assert drawn == {(s.round, frozenset(s.entrants)) for s in room.state.seating.sittings() if s.round > 2}
