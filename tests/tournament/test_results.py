from dataclasses import replace

import pytest

from tests.support.room import FOUR_SPADES, Room, at_table
from topboard.log.held import GiveUpHeld
from topboard.model.result import Artificial, Outcome
from topboard.model.sitting import Slot
from topboard.tournament.event.settings import MakeFinal, Reopen
from topboard.tournament.results.adjustments import Adjust, CancelAdjustment

ONE = at_table("1")
DOWN_ONE = replace(FOUR_SPADES, tricks=9)


@pytest.fixture
def room():
    return Room.monrad()


@pytest.mark.parametrize(
    ("change", "code", "cause"),
    [
        ({"outcome": replace(FOUR_SPADES, contract="8S")}, "impossible_result", "'8S' is not a contract"),
        ({"outcome": replace(FOUR_SPADES, tricks=14)}, "impossible_result", "14 tricks"),
        ({"outcome": Outcome(contract="3NT")}, "impossible_result", "needs its declarer"),
        ({"board": 3}, "board_not_in_round", "Board 3 is not played at table 1 in round 1"),
        ({"table": "2"}, "other_table", "for table 2"),
        ({"outcome": replace(FOUR_SPADES, score=2000)}, "director_only", "Only the director"),
        ({"outcome": Outcome(ns_award=Artificial(), ew_award=Artificial())}, "director_only", "Only the director"),
    ],
)
def test_a_refused_result_names_the_cause_and_is_kept(room, change, code, cause):
    command = replace(room.result(1, "1", 1), **change)
    verdict = room.send(command, ONE)
    assert (verdict.status, verdict.code) == ("refused", code)
    assert cause in verdict.reason
    assert room.state.results == {}
    assert room.rebuilt().irregularities.refused[command.id].submitted == command


def test_a_repeated_id_changes_nothing(room):
    first = room.result(1, "1", 1)
    verdict = room.do(first, ONE)
    assert room.send(replace(first, outcome=DOWN_ONE), ONE) == verdict
    assert room.state.results[Slot(1, "1", 1)].outcome.score == 420


def test_two_devices_cannot_overwrite_each_other(room):
    first = room.do(room.result(1, "1", 1), ONE).id
    assert room.send(room.result(1, "1", 1, DOWN_ONE), ONE).code == "stale"
    room.do(room.result(1, "1", 1, DOWN_ONE, replaces=first), ONE)
    assert room.send(room.result(1, "1", 1, replaces=first), ONE).code == "stale"
    assert room.state.results[Slot(1, "1", 1)].outcome.score == -50


def test_a_table_never_replaces_the_directors_version(room):
    ruled = room.do(room.result(1, "1", 1)).id
    assert room.send(room.result(1, "1", 1, DOWN_ONE, replaces=ruled), ONE).code == "director_version"


def test_a_table_corrects_only_within_the_round_but_may_enter_a_late_play(room):
    played = room.do(room.result(1, "1", 1), ONE).id
    postponed = room.do(room.result(1, "1", 2, Outcome(status="late_play")), ONE).id
    room.do(room.result(2, "1", 3), ONE)
    assert room.send(room.result(1, "1", 1, DOWN_ONE, replaces=played), ONE).code == "round_over"
    room.do(room.result(1, "1", 2, replaces=postponed), ONE)


def test_a_correction_that_arrives_before_its_result_is_held_then_accepted(room):
    original = room.result(1, "1", 1)
    correction = room.result(1, "1", 1, DOWN_ONE, replaces=original.id)
    assert room.send(correction).status == "held"
    room.state = room.rebuilt()
    room.do(original, ONE)
    assert room.state.verdicts[correction.id].status == "accepted"
    assert room.state.results[Slot(1, "1", 1)].outcome.score == -50


def test_results_held_from_two_tables_pause_draws_until_the_director_gives_one_up(room):
    strays = [room.result(2, table, 3, draw="never-published") for table in "12"]
    assert [room.send(stray, at_table(stray.table)).code for stray in strays] == ["unknown_draw"] * 2
    room.play_round(1)
    assert room.state.seating.last_round == 2
    room.do(GiveUpHeld(command=strays[0].id))
    assert room.state.seating.last_round == 3
    assert strays[0].id in room.state.irregularities.refused


def test_final_results_take_no_more_until_reopened(room):
    assert room.send(MakeFinal()).details == {"count": 16}
    room.do(MakeFinal(force=True))
    assert room.send(room.result(1, "1", 1), ONE).code == "final"
    room.do(Reopen())
    room.do(room.result(1, "1", 1), ONE)


def test_a_fine_comes_off_one_total_and_can_be_taken_back(room):
    room.play_round(1)
    before = room.places()
    fine = room.do(Adjust(entrant="3", amount=-3)).id
    assert room.places()["3"].score == before["3"].score - 3
    assert room.places()["3"].percent == pytest.approx(before["3"].percent - 25)  # of two tops of 6
    assert room.places()["4"].score == before["4"].score
    room.do(CancelAdjustment(adjustment=fine))
    assert room.places() == before
