"""The adviser and a club's own movement: as functions, over HTTP and on the command line."""

import re
from contextlib import suppress
from dataclasses import replace

import httpx
import pytest
from hypothesis import given

from tests.support.processes import topboard, topboard_json
from tests.support.room import Room
from tests.support.workbooks import mutated
from topboard.errors import InputError
from topboard.formats.movement import read_movement
from topboard.model.entrant import Entrant
from topboard.model.shapes import to_plain
from topboard.movements.adviser import advise
from topboard.movements.checker import faults
from topboard.movements.custom import numbers_in
from topboard.movements.plan import TITLES, Movement
from topboard.movements.wishes import AdviserInput
from topboard.tournament.drawing.half_table import FillHalfTable
from topboard.tournament.drawing.movement import SetMovement
from topboard.tournament.field.departures import Withdraw
from topboard.tournament.registry import command_from
from topboard.views.movement import described

OWN = b"Round;Table;N-S;E-W;Boards\n1;1;4;1;1-2\n1;2;2;3;1-2\n2;1;4;2;3-4\n2;2;3;1;3-4\n3;1;4;3;5-6\n3;2;1;2;5-6\n"


def checked(text, form="pairs"):
    movement = read_movement(text, form)
    return to_plain(described(movement, form, len(numbers_in(movement))))


@pytest.mark.parametrize(
    ("wishes", "kind"),
    [
        (AdviserInput(entrants=10, boards=27), "howell"),
        (AdviserInput(entrants=12), "howell"),
        (AdviserInput(entrants=13), "mitchell"),
        (AdviserInput(entrants=18, boards=27, winners=1), "mitchell_switched"),
        (AdviserInput(entrants=12, winners=2), "mitchell"),
        (AdviserInput(entrants=14, boards=26, copies=7), "barometer"),
        (AdviserInput(entrants=60, copies=30), "monrad"),
        (AdviserInput(entrants=90, copies=3), "mitchell"),
        (AdviserInput(entrants=2, form="teams"), "round_robin"),
        (AdviserInput(entrants=7, form="teams"), "american_whist"),
        (AdviserInput(entrants=4, form="teams", copies=4), "round_robin"),
        (AdviserInput(entrants=13, form="individual", copies=3), "individual"),
        (AdviserInput(entrants=28, form="individual", boards=21), "rainbow"),
    ],
)
def test_the_usual_choice_comes_first_and_every_suggestion_works_as_it_says(wishes, kind):
    suggestions = advise(wishes)
    assert suggestions[0].kind == kind
    for each in suggestions:
        room = Room(wishes.entrants, form=wishes.form)
        room.do(command_from({"id": "advised", **each.command}))
        assert abs(each.boards - wishes.boards) <= 4
        assert wishes.winners in (None, each.winners)
        if each.command["type"] == "set_movement":
            assert len(room.state.seating.rounds) == each.rounds
            assert any(s.shares_boards for s in room.state.seating.sittings()) == each.sharing


@pytest.mark.parametrize(
    ("wishes", "says"),
    [
        (AdviserInput(entrants=4, winners=2), "Nearest: Howell"),
        (AdviserInput(entrants=300), "with 150 copies of the boards: Monrad"),
        (AdviserInput(entrants=6, form="individual"), "8 to 55 players"),
    ],
)
def test_when_nothing_fits_the_nearest_choices_are_named(wishes, says):
    with pytest.raises(InputError, match=says):
        advise(wishes)


@pytest.mark.parametrize("tables", [3, 6, 9])
def test_a_howell_of_too_few_rounds_names_choices_that_work(tables):
    def chosen(kind, rounds, boards=3):
        movement = Movement(kind=kind, rounds=int(rounds), boards_per_round=int(boards))
        return Room(2 * tables).send(SetMovement(movement=movement))

    reason, kinds = chosen("howell", tables - 1).reason, {title: kind for kind, title in TITLES.items()}
    others = re.findall(r"[:;] ([\w -]+), (\d+) rounds of (\d+)", reason)
    assert f"the nearest is {tables}." in reason
    assert len(others) == 3
    for title, *shape in [("Howell", tables), *others]:
        assert chosen(kinds[title], *shape).status == "accepted"


def test_a_movement_beyond_the_limit_is_refused_before_anyone_is_seated():
    room, sections = Room(4000), tuple(f"S{n}" for n in range(20))
    verdict = room.send(SetMovement(movement=Movement(kind="barometer", boards_per_round=50), sections=sections))
    assert (verdict.code, f"{20 * 100 * 199 * 50:,}" in verdict.reason) == ("too_large", True)


def test_a_late_team_takes_the_matches_given_up_in_an_american_whist():
    room, late = Room(7, form="teams"), FillHalfTable(entrant=Entrant(id="8"), round=2)
    room.do(SetMovement(movement=Movement(kind="american_whist")))
    assert room.send(replace(late, id="no room")).code == "no_place"
    room.change(Withdraw(entrant="3", from_round=1))
    room.play_round(1)
    room.do(late)
    room.play_out()
    assert faults(room.state.seating.sittings(), "teams") == []
    assert [m.complete for m in room.state.scorer.matches() if "8" in (m.home, m.away)] == [True] * 4


def test_an_own_movement_takes_a_half_table():
    room = Room(3)
    room.do(command_from({"id": "own", **checked(OWN)["command"]}))
    assert [s.entrants for s in room.state.seating.sittings() if s.sit_out] == [("1",), ("2",), ("3",)]


def test_own_movements_for_individuals_and_teams():
    found = checked("round,table,ns,ew,set\n1,1,1+2,3+4,2\n1,2,5,,", "individual")
    assert [(s["ns"], s["boards"]) for s in found["sittings"]] == [(["1", "2"], [4, 5, 6]), (["5"], [])]
    assert checked("round,table,ns,ew,set\n1,1,1,2,1\n1,2,2,1,1", "teams")["sharing"]
    with pytest.raises(InputError, match="needs one other table"):
        checked("round,table,ns,ew,set\n1,1,1,2,1\n1,2,2,1,2", "teams")


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        (b"3;2;1;2;5-6", b"3;2;1;2;1-2", "1 plays board 1 in rounds 1 and 3"),
        (b"3;2;1;2", b"3;2;1;4", "4 sits twice in round 3"),
        (b"3;2;1;2", b"3;1;1;2", "line 7: table 1 comes twice"),
        (b"4;1;1-2", b"4;1;01.feb", "line 2: boards"),
        (b"\n3;", b"\n4;", "no round 3"),
    ],
)
def test_a_faulty_own_movement_is_refused(old, new, says):
    with pytest.raises(InputError, match=says):
        checked(OWN.replace(old, new))


@given(mutated([OWN]))
def test_a_damaged_file_is_read_or_refused(data):
    with suppress(InputError):
        assert checked(data)["sittings"]


async def test_over_http(server):
    headers = {"Authorization": f"Bearer {server.key}"}
    async with httpx.AsyncClient(base_url=f"{server.url}/api/v1", headers=headers, trust_env=False, timeout=60) as http:
        advice = await http.get("/movements/advice?entrants=8&boards=28&winners=1")
        assert advice.json()["suggestions"][0]["qf"] == 100
        assert (await http.get("/movements/advice?entrants=eight")).status_code == 400
        assert (await http.post("/movements/read", content=b"round,table\n1,1")).status_code == 400
        own = (await http.post("/movements/read", content=OWN)).json()
        event = (await http.post("/tournaments", json={"id": "1", "name": "Tuesday"})).json()["tournament"]
        entrants = {"type": "set_entrants", "entrants": [{"id": name} for name in "abcd"]}
        for number, command in enumerate((entrants, own["command"]), start=2):
            sent = await http.post(f"/tournaments/{event}/commands", json={"id": str(number), **command})
            assert sent.json()["status"] == "accepted"
        (section,) = (await http.get(f"/tournaments/{event}/movement")).json()["sections"]
        assert [row["ew"] for row in section["tables"][0]["rounds"]] == [["a"], ["b"], ["c"]]


def test_on_the_command_line(tmp_path):
    first = topboard_json("movement", "mitchell", "--tables", "7")["sittings"][0]
    assert first.items() >= {"round": 1, "table": 1, "ns": ["1"], "ew": ["8"], "boards": [1, 2, 3]}.items()
    assert "shares with table 8" in topboard("movement", "mitchell-switched", "--tables", "8").stdout
    assert topboard_json("advise", "--entrants", "9")["suggestions"][0]["kind"] == "howell"
    (tmp_path / "own.csv").write_bytes(OWN)
    assert len(topboard_json("movement", "custom", "--file", tmp_path / "own.csv")["sittings"]) == 6
    refused = topboard("movement", "howell", "--tables", "10", "--boards", "18")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "19 rounds need at least 19 boards, not 18. For this field: " in refused.stderr
