"""A field that changes, in the fixed movements of every form."""

from collections import Counter

import pytest

from tests.support.inspector import meetings, partnerships
from tests.support.room import Room
from topboard.model.entrant import Entrant
from topboard.movements.checker import faults
from topboard.movements.plan import Movement
from topboard.tournament.commands.arrivals import EnterLate, Reinstate
from topboard.tournament.commands.attendance import SetAway, Withdraw
from topboard.tournament.commands.attention import Dismiss
from topboard.tournament.commands.movement import FillHalfTable, SetMovement
from topboard.tournament.movements import Movements


def seated(kind, entrants, form="pairs", **settings):
    room = Room(entrants, form)
    room.do(SetMovement(movement=Movement(kind=kind, boards_per_round=2, **settings)))
    return room


def rounds_played(room, who):
    return sorted({s.round for s in room.state.seating.sittings() if who in s.entrants and not s.sit_out})


def test_a_new_movement_leaves_out_those_who_have_gone_home():
    room = seated("howell", 8)
    room.change(Withdraw(entrant="3", from_round=8))
    room.do(SetMovement(movement=Movement(kind="howell")))
    assert rounds_played(room, "3") == [1, 2, 3, 4, 5, 6, 7]
    room.do(SetMovement(movement=Movement(kind="howell", session=2)))
    assert rounds_played(room, "3") == [1, 2, 3, 4, 5, 6, 7]


def test_a_new_movement_respects_an_absence_and_the_pair_can_come_back():
    room = Room(8)
    room.change(SetAway(entrant="3", from_round=2, through_round=3, score="average"))
    room.do(SetMovement(movement=Movement(kind="howell")))
    assert rounds_played(room, "3") == [1, 4, 5, 6, 7]
    assert sorted(s.sit_out_score for s in room.sittings(2) if s.sit_out) == ["average", "average_plus"]
    room.do(Reinstate(entrant="3", from_round=3))
    assert rounds_played(room, "3") == [1, 3, 4, 5, 6, 7]


def test_a_pair_fills_the_place_of_one_that_left_and_not_its_award():
    room = seated("howell", 8)
    room.change(SetAway(entrant="3", from_round=1, through_round=7, score="average"))
    room.do(FillHalfTable(entrant=Entrant(id="9")))
    assert (rounds_played(room, "9"), rounds_played(room, "3")) == ([1, 2, 3, 4, 5, 6, 7], [])


@pytest.mark.parametrize("teams", [5, 6])
def test_a_team_leaves_an_american_whist(teams):
    room = seated("american_whist", teams, "teams")
    room.change(Withdraw(entrant="2", from_round=1))
    assert faults(room.state.seating.sittings(), "teams") == []
    room.send(EnterLate(entrants=(Entrant(id="9"),), from_round=1))
    assert faults(room.state.seating.sittings(), "teams") == []
    room.play_out()
    byes = [match for match in room.state.scorer.matches() if match.home == "1" and match.away is None]
    assert [match.home_points for match in byes] == [12]


def test_a_late_team_takes_the_byes_of_a_round_robin():
    room = seated("round_robin", 5, "teams")
    room.play_round(1)
    room.do(FillHalfTable(entrant=Entrant(id="6")))
    assert rounds_played(room, "6") == [2, 3, 4, 5]
    assert set(meetings(room.state.seating.sittings()).values()) == {2}
    room.play_out()
    assert room.places()["6"].boards == 8


@pytest.mark.parametrize("players", [11, 15, 19])
def test_a_late_player_makes_a_table_with_three_who_sit_out(players):
    room = seated("individual", players, "individual", rounds=7)
    room.play_round(1)
    room.do(FillHalfTable(entrant=Entrant(id="99")))
    assert rounds_played(room, "99") == [2, 3, 4, 5, 6, 7]
    sittings = list(room.state.seating.sittings())
    assert (max(partnerships(sittings).values()) > 1) == bool(room.attention("partners_again")) == (players == 15)
    assert max(Counter((s.round, who) for s in sittings for who in s.entrants).values()) == 1


def test_dismissing_the_notice_clears_the_results_set_aside():
    room = seated("mitchell", 8)
    room.play_round(1)
    room.do(SetMovement(movement=Movement(kind="howell", first_board=31), set_aside=True))
    assert len(room.state.part(Movements).set_aside) == 8
    room.do(Dismiss(items=(room.attention("set_aside")[0]["id"],)))
    assert room.state.part(Movements).set_aside == []
    assert sum(map(len, room.state.replaced.values())) == 8
