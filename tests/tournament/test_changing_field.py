import pytest

from tests.support.room import Room, at_table
from tests.support.views import shown
from topboard.draws.plan import MonradPlan
from topboard.draws.tables import FixedSeat
from topboard.model.entrant import Entrant
from topboard.movements.checker import faults
from topboard.movements.plan import Movement
from topboard.tournament.drawing.length import SetLastRound
from topboard.tournament.drawing.monrad import StartMonrad
from topboard.tournament.drawing.movement import SetMovement
from topboard.tournament.event.settings import MakeFinal
from topboard.tournament.field.arrivals import EnterLate, Reinstate, SetStationary
from topboard.tournament.field.departures import SetAway, Withdraw
from topboard.tournament.recovery.undo import Undo
from topboard.views.field import setup


def fixed(entrants, kind, form="pairs"):
    room = Room(entrants, form)
    room.do(SetMovement(movement=Movement(kind=kind, boards_per_round=2)))
    return room


def plays(room, who):
    return [n for n in room.state.seating.rounds if (s := room.seat_of(who, n)) and not s.sit_out]


def sound(room):
    assert faults(room.state.seating.sittings(), room.state.form) == []
    assert room.rebuilt().standings().places() == room.state.standings().places()
    return True


def test_pairs_join_a_monrad_with_a_score_for_the_rounds_missed():
    room = Room.monrad(12)
    room.play_round(1)
    room.play_round(2)
    drawn = [room.draw(1), room.draw(2)]
    room.do(EnterLate(entrants=(Entrant(id="13"), Entrant(id="14")), from_round=3, score="average_minus"))
    assert (room.places()["13"].percent, room.places()["13"].boards) == (40, 4)
    assert [room.draw(1), room.draw(2)] == drawn
    room.play_out()
    assert plays(room, "13") == plays(room, "14") == [3, 4, 5]
    assert sound(room)


def test_a_late_pair_fills_a_half_table_and_is_refused_where_there_is_none():
    room = fixed(9, "mitchell")
    room.play_round(1)
    room.do(EnterLate(entrants=(Entrant(id="10"),), from_round=2))
    assert plays(room, "10") == [2, 3, 4, 5]
    assert room.state.entrants["10"].field == ("NS" if room.seat_of("10", 2).ns == ("10",) else "EW")
    assert room.send(EnterLate(entrants=(Entrant(id="11"),), from_round=2)).code == "no_place"
    assert sound(room)


def test_a_pair_goes_home_in_mid_round_and_those_it_misses_get_average_plus():
    room = fixed(8, "howell")
    room.play_round(1)
    here = room.seat_of("3", 2)
    room.do(room.result(*here.slots[0]), at_table(here.table_id))
    missed = next(who for who in room.seat_of("3", 3).entrants if who != "3")
    kept = dict(room.state.results)
    assert room.send(Withdraw(entrant="3", from_round=2)).code == "stale"
    room.change(Withdraw(entrant="3", from_round=2))
    assert kept.items() <= room.state.results.items()
    rest = room.state.results[here.slots[1]].outcome
    grades = {here.ns[0]: rest.ns_award.grade, here.ew[0]: rest.ew_award.grade}
    assert (grades.pop("3"), *grades.values()) == ("average_minus", "average_plus")
    assert room.seat_of(missed, 3).sit_out_score == "average_plus"
    room.play_out()
    assert {who: place.boards for who, place in room.places().items()} == {**dict.fromkeys("1245678", 14), "3": 4}
    assert [e["id"] for e in shown(setup, room.state)["entrants"] if e["status"] == "withdrawn"] == ["3"]


def test_cancelled_results_leave_the_scores_stay_in_the_history_and_can_come_back():
    room = fixed(8, "howell")
    room.play_round(1)
    room.play_round(2)
    before, seating = room.places(), set(room.state.seating.sittings())
    gone = room.change(Withdraw(entrant="3", from_round=3, results="cancel")).id
    assert "3" not in room.places()
    assert sorted(place.boards for place in room.places().values()) == [2, 2, 4, 4, 4, 4, 4]
    assert len(room.state.replaced) == 4
    room.do(Reinstate(entrant="3", from_round=1))
    room.do(Undo(version=gone))
    assert (room.places(), set(room.state.seating.sittings())) == (before, seating)


def test_a_withdrawal_offered_again_waits_for_the_results_that_it_saw():
    room, again = fixed(8, "howell"), fixed(8, "howell")
    here = room.seat_of("3", 1)
    result = room.result(*here.slots[0])
    room.do(result, at_table(here.table_id))
    withdrawal = room.previewed(Withdraw(entrant="3", from_round=1))
    room.do(withdrawal)
    assert again.send(withdrawal).status == "held"
    again.do(result, at_table(here.table_id))
    assert again.state.results == room.state.results


@pytest.mark.parametrize("form", ["pairs", "teams"])
def test_an_entrant_is_away_for_two_rounds_and_then_back(form):
    room = Room(12, form)
    room.do(StartMonrad(plan=MonradPlan(rounds=5, boards_per_round=2, seed="1")))
    room.play_round(1)
    room.change(SetAway(entrant="5", from_round=2, through_round=3, score="average"))
    room.play_out()
    assert plays(room, "5") == [1, 4, 5]
    assert [room.seat_of("5", round).sit_out_score for round in (2, 3)] == ["average"] * 2
    assert sound(room)


def test_a_team_that_leaves_a_round_robin_leaves_byes():
    room = fixed(6, "round_robin", "teams")
    room.play_round(1)
    room.change(Withdraw(entrant="2", from_round=2))
    room.play_out()
    assert [match.home_points for match in room.state.scorer.matches() if match.away is None] == [12] * 4
    assert sound(room)


@pytest.mark.parametrize("start", [lambda: fixed(8, "howell"), Room.monrad])
def test_time_runs_out_and_no_average_appears(start):
    room = start()
    room.play_round(1)
    room.play_round(2)
    room.do(room.result(*room.sittings(3)[0].slots[0]), at_table(room.sittings(3)[0].table_id))
    room.change(SetLastRound(round=2, results="cancel"))
    assert (room.state.seating.last_round, {place.boards for place in room.places().values()}) == (2, {4})
    assert room.send(MakeFinal()).status == "accepted"
    assert len(room.state.replaced) == 1


def test_a_result_in_a_dropped_round_is_kept_by_default():
    room = fixed(8, "howell")
    room.play_round(1)
    room.do(room.result(*room.sittings(2)[0].slots[0]))
    room.change(SetLastRound(round=1))
    assert sorted(place.boards for place in room.places().values()) == [2] * 6 + [3] * 2
    assert room.state.seating.complete_through(7)


def test_a_monrad_gains_a_round_and_a_rematch_is_said_plainly():
    room = Room.monrad(4, rounds=3)
    room.play_out()
    room.do(SetLastRound(round=4))
    assert "no draw without a rematch" in room.attention("rematch")[0]["message"]
    assert len(room.sittings(4)) == 2


def test_pairs_that_cannot_move_keep_their_seats():
    room = Room.monrad(13)
    room.do(SetStationary(entrant="4", seat=FixedSeat(table=2, direction="EW")))
    room.do(SetStationary(entrant="9", seat=FixedSeat(table=1)))
    assert room.send(SetStationary(entrant="1", seat=FixedSeat(table=1))).code == "seat_taken"
    room.play_out()
    assert {(s.table, s.ew) for s in room.state.seating.sittings() if "4" in s.entrants} == {(2, ("4",))}
    assert {(s.table, s.ns) for s in room.state.seating.sittings() if "9" in s.entrants} == {(1, ("9",))}
    assert sound(room)


@pytest.mark.parametrize(("form", "kind"), [("teams", "round_robin"), ("individual", "individual")])
def test_a_newcomer_in_the_places_of_two_who_left_repeats_no_meeting(form, kind):
    room = fixed(9, kind, form)
    for who in "39":
        room.change(Withdraw(entrant=who, from_round=2))
    room.do(EnterLate(entrants=(Entrant(id="10"),), from_round=2))
    assert sound(room)
