"""A field that changes, in the fixed movements of every form and in a knockout."""

from collections import Counter

import pytest

from tests.support.inspector import meetings, partnerships
from tests.support.room import Room
from tests.support.teams import Teams, match
from topboard.commands import RemoveEntrants, SetEntrants
from topboard.model.entrant import Entrant
from topboard.model.result import Outcome
from topboard.movements.checker import faults
from topboard.movements.plan import Movement
from topboard.tournament.drawing.half_table import FillHalfTable
from topboard.tournament.drawing.knockout import AddExtraBoards, StartKnockout
from topboard.tournament.drawing.movement import SetMovement
from topboard.tournament.event.settings import ChangeRules
from topboard.tournament.field.arrivals import Reinstate
from topboard.tournament.field.departures import SetAway, Withdraw
from topboard.tournament.matches.commands import SubmitMatchTotal
from topboard.tournament.recovery.undo import Undo
from topboard.tournament.results.mishaps import RecordSitting
from topboard.tournament.room.dismissal import Dismiss
from topboard.tournament.seating.publishing import PublishSeating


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
    told = " ".join(item["message"] for item in room.attention("no_place"))
    assert rounds_played(room, "99") == [2, 3, 4, 5, 6] + [7] * ("no place in round 7." not in told)
    sittings = list(room.state.seating.sittings())
    assert max(partnerships(sittings).values()) == 1
    assert max(Counter((s.round, who) for s in sittings for who in s.entrants).values()) == 1


def test_extra_boards_are_due_after_a_level_total():
    room = Room(2, "teams")
    room.do(StartKnockout(boards_per_segment=2, segments=2))
    (match,) = room.state.fixtures
    room.do(SubmitMatchTotal(match=match, home="1", away="2", home_imps=9, away_imps=9))
    room.do(AddExtraBoards(match=match, draw=room.draw(1), boards=1))
    assert sorted(slot.board for slot in room.state.seating.rounds[1].missing) == [5, 5]
    for table, score in (("1", 420), ("2", 170)):
        room.do(room.result(1, table, 5, Outcome(score=score)))
    assert [(m.home_imps, m.away_imps, m.winner) for m in room.state.scorer.matches()] == [(15, 9, "1")]


def test_teams_who_played_the_wrong_opponents_at_both_tables_have_played_a_match():
    room = Teams(match("1", "2", [1]) + match("3", "4", [1], table=3), 4)
    for table, score in ((1, 420), (2, 110), (3, 170), (4, 110)):
        room.enter(table, 1, score)
    assert room.change(RecordSitting(round=1, table="1", ew=("3",))).code == "bad_match"
    room.do(ChangeRules(preset="ebu"))
    room.do(PublishSeating(sittings=tuple(match("1", "4", [2], round=2))))
    for table, opponent in (("2", "4"), ("3", "1"), ("4", "2")):
        room.change(RecordSitting(round=1, table=table, ew=(opponent,)))
    played = [(m.home, m.away, m.home_imps, m.away_imps) for m in room.state.scorer.matches(1)]
    assert played == [("1", "3", 6, 0), ("2", "4", 0, 0)]
    assert faults(room.state.seating.sittings(), "teams") == []


def test_a_cancelled_result_comes_back_only_to_a_table_that_is_seated():
    room = seated("round_robin", 4, "teams")
    room.play_round(1)
    before, leaving = room.places(), room.previewed(Withdraw(entrant="1", from_round=2, results="cancel"))
    room.do(leaving)
    second = room.change(Withdraw(entrant="2", from_round=2))
    assert room.send(Undo(version=leaving.id)).code == "seating_changed"
    room.do(Undo(version=second.id))
    room.do(Reinstate(entrant="1", from_round=1))
    room.do(Undo(version=leaving.id))
    assert room.places() == before


def test_dismissing_the_notice_clears_the_results_set_aside():
    room = seated("mitchell", 8)
    room.play_round(1)
    room.do(SetMovement(movement=Movement(kind="howell", first_board=31), set_aside=True))
    assert len(room.state.irregularities.set_aside) == 8
    room.do(Dismiss(items=(room.attention("set_aside")[0]["id"],)))
    assert room.state.irregularities.still_set_aside == []
    assert sum(map(len, room.state.replaced.values())) == 8


def test_pairs_that_are_numbered_by_direction_start_where_their_numbers_say():
    room = Room(1)
    room.do(RemoveEntrants(entrants=("1",)))
    room.do(SetEntrants(entrants=tuple(Entrant(id=f"{n}{way}") for n in range(1, 6) for way in ("EW", "NS"))))
    room.do(SetMovement(movement=Movement(kind="mitchell")))
    assert [(s.table, *s.ns, *s.ew) for s in room.sittings(1)] == [(n, f"{n}NS", f"{n}EW") for n in range(1, 6)]
