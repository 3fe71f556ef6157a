from dataclasses import replace

import pytest

from tests.support.room import FOUR_SPADES, Room, at_table
from tests.support.views import shown
from tests.tournament.test_changing_field import fixed
from topboard.model.result import Artificial, Outcome
from topboard.model.shapes import to_plain
from topboard.model.sitting import Slot
from topboard.tournament.drawing.rounds import history_before
from topboard.tournament.field.departures import Withdraw
from topboard.tournament.recovery.undo import Undo
from topboard.tournament.results.mishaps import MoveResult, RecordSitting, SwapSides
from topboard.tournament.room.dismissal import Dismiss
from topboard.views.history import result_history
from topboard.views.preview import preview

ONE = at_table("1")


def slots(items):
    return [Slot(*(item["details"][key] for key in Slot._fields)) for item in items]


def test_a_forgotten_arrow_switch_on_one_board_or_for_the_round():
    room = Room.monrad(4, rounds=3, opening="number")
    room.do(room.result(1, "1", 1), ONE)
    room.do(room.result(1, "2", 1, replace(FOUR_SPADES, tricks=9)), at_table("2"))
    assert (room.places()["1"].percent, room.places()["2"].percent) == (100, 0)
    assert shown(preview, room.state, data=to_plain(SwapSides(round=1, table="1", board=1)))["not_fitting"] == []
    room.change(SwapSides(round=1, table="1", board=1))
    assert (room.places()["1"].percent, room.places()["2"].percent) == (0, 100)
    room.change(SwapSides(round=1, table="1"))
    room.do(room.result(1, "1", 2), ONE)
    assert [room.state.results[Slot(1, "1", board)].ns for board in (1, 2)] == [("2",), ("2",)]
    assert room.attention() == []


def test_wrong_boards_are_recorded_and_the_later_sittings_that_need_an_award_are_listed():
    room = fixed(10, "mitchell")
    here = room.sittings(1)[0]
    room.do(room.result(1, "1", 1), ONE)
    room.change(RecordSitting(round=1, table="1", boards=(3, 4)))
    assert [(result.board, result.outcome.score) for result in room.state.entered()] == [(3, 420)]
    later = [
        slot
        for s in room.state.seating.sittings()
        for slot in s.slots
        if s.round > 1 and slot.board in (3, 4) and set(s.entrants) & set(here.entrants)
    ]
    assert slots(room.attention("needs_award")) == later != []
    room.do(room.result(*later[0], Outcome(ns_award=Artificial(), ew_award=Artificial())))
    assert slots(room.attention("needs_award")) == later[1:]


def test_wrong_opponents_count_in_later_draws_and_a_coming_rematch_is_listed():
    room = Room.monrad(6, opening="number")
    room.do(room.result(1, "1", 1), ONE)
    room.change(RecordSitting(round=1, table="1", ew=("6",)))
    for board in (1, 2):
        room.do(room.result(1, "3", board, ns=("5",), ew=("2",)))
    met = history_before(room.state, 2).met
    assert (met["1"], met["2"], met["6"]) == ({"6"}, {"5"}, {"1"})
    assert [item["details"]["round"] for item in room.attention("already_met")] == [2]
    assert slots(room.attention("not_as_seated")) == [(1, "3", 1), (1, "3", 2)]


def test_a_result_moves_to_its_board_and_takes_its_vulnerability():
    room = Room.monrad()
    room.do(room.result(1, "1", 1), ONE)
    room.change(MoveResult(round=1, table="1", board=1, to_board=2))
    assert [(result.board, result.outcome.score) for result in room.state.entered()] == [(2, 620)]
    assert Slot(1, "1", 1) in room.state.seating.rounds[1].missing
    room.do(room.result(1, "1", 1, Outcome(contract="PASS"), replaces=room.state.results[1, "1", 1].version), ONE)
    room.change(MoveResult(round=1, table="1", board=1, to_board=2))
    assert [(result.board, result.outcome.score) for result in room.state.entered()] == [(1, 420), (2, 0)]


@pytest.mark.parametrize(("status", "code"), [("late_play", "late_play"), ("skipped", "skipped")])
def test_a_board_put_off_blocks_no_draw_and_is_listed_until_it_is_entered(status, code):
    room = Room.monrad()
    put_off = room.do(room.result(1, "1", 1, Outcome(status=status)), ONE).id
    room.play_round(1)
    assert (room.state.seating.last_round, slots(room.attention(code))) == (3, [(1, "1", 1)])
    room.do(room.result(1, "1", 1, replaces=put_off))
    assert room.attention(code) == []


def test_a_board_that_a_table_passes_over_and_a_refused_result_are_listed():
    room = Room.monrad()
    room.do(room.result(1, "1", 1), ONE)
    room.do(room.result(2, "1", 3), ONE)
    room.send(room.result(2, "1", 9), ONE)
    refused, left_out = room.attention()
    assert (refused["details"]["cause"], slots([left_out])) == ("board_not_in_round", [(1, "1", 2)])
    room.do(Dismiss(items=(refused["id"], left_out["id"])))
    assert room.attention() == [left_out]


def test_an_undo_is_a_new_version_in_the_history():
    room = Room.monrad()
    first = room.do(room.result(1, "1", 1), replace(ONE, at=5.0)).id
    second = room.do(room.result(1, "1", 1, replace(FOUR_SPADES, tricks=9), replaces=first)).id
    assert room.send(Undo(version=first)).code == "stale"
    room.do(Undo(version=second))
    (entry,) = shown(result_history, room.state, board=1)["results"]
    seen = [(each["by"], each["at"], each["outcome"]["score"]) for each in entry["versions"]]
    assert seen == [("table", 5, 420), ("director", 0, -50), ("director", 0, 420)]


def test_a_preview_changes_nothing_and_tells_what_then_happens():
    room = Room.monrad()
    room.play_round(1)
    room.pages.build()  # so that the scorer and the indexes are warm
    data = to_plain(Withdraw(entrant="3", from_round=2, results="cancel"))
    del data["seen"]
    before = room.state.standings().places(), dict(room.state.results), list(room.state.seating.sittings())
    told = shown(preview, room.indexes, data=data)
    assert (room.state.standings().places(), room.state.results, list(room.state.seating.sittings())) == before
    assert [each["after"]["outcome"]["status"] for each in told["results"]] == ["deleted"] * 2
    assert [each["round"] for each in told["seating"]] == [1, 2, 3]
    room.change(Withdraw(entrant="3", from_round=2, results="cancel"))
    assert [(row["id"], row["score"]) for row in told["standings"]["after"]] == [
        (who, place.score) for who, place in room.places().items()
    ]
