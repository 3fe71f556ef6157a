from dataclasses import replace

import pytest

from tests.support.room import FOUR_SPADES, Room, at_table
from tests.support.views import pages_of
from topboard.draws.plan import MonradPlan
from topboard.model.sitting import Slot
from topboard.movements.checker import faults
from topboard.tournament.drawing.editing import EditDraw, PublishDraft, Redraw
from topboard.tournament.drawing.monrad import ChangePlan, StartMonrad
from topboard.tournament.recovery.adoption import AdoptSeating
from topboard.tournament.results.adjustments import Adjust
from topboard_clients.players import play_board


def test_a_draft_is_the_directors_alone_until_it_is_edited_and_published():
    room = Room.monrad(8, lag=0, opening_rounds=1, opening="number")
    room.do(ChangePlan(plan={"publish": "draft"}))
    room.play_round(1)
    assert "seating/2" not in pages_of(room.state)
    draft = pages_of(room.state)["director/draft"]
    other = next(who for s in draft["sittings"] for who in s["ns"] + s["ew"] if "1" in s["ns"] + s["ew"] and who != "1")
    assert room.send(EditDraw(round=2, draw=draft["draw"], exchange=(other, "2"))).code == "rematch"
    room.do(EditDraw(round=2, draw=draft["draw"], exchange=("1", other)))
    assert room.send(PublishDraft(round=2, draw=draft["draw"])).code == "seating_changed"
    edited = pages_of(room.rebuilt())["director/draft"]
    room.do(PublishDraft(**room.attention("draft_ready")[0]["details"]))
    assert pages_of(room.state)["seating/2"] == edited != draft

    room.play_round(2)
    room.do(ChangePlan(plan={"publish": "automatic"}))
    assert (room.state.seating.last_round, room.attention()) == (3, [])


def test_after_a_correction_the_draw_stays_and_may_be_redone_until_play_starts():
    room = Room.monrad(12, lag=0, opening_rounds=1)
    room.play_round(1)
    drawn, last = room.draw(2), room.state.standings().ids()[-1]
    room.do(room.result(1, "1", 1, replace(FOUR_SPADES, tricks=0), replaces=room.state.results[1, "1", 1].version))
    room.do(Adjust(entrant=last, amount=100, round=1))
    (told,) = room.attention("corrected_after_draw")
    assert (room.draw(2), told["details"]["may_redraw"]) == (drawn, True)
    assert told["details"]["results"] == [{"round": 1, "table": "1", "board": 1}]
    room.do(Redraw(round=2, draw=drawn))
    assert (room.seat_of(last, 2).table, room.attention("corrected_after_draw")) == (1, [])
    room.do(room.result(2, "1", 3), at_table("1"))
    assert room.send(Redraw(round=2, draw=room.draw(2))).code == "play_started"


def twins(form):
    """The room as it really went on, and a copy that has lost everything since the first draw."""
    rooms = Room(11, form), Room(11, form)
    for room in rooms:
        room.do(StartMonrad(plan=MonradPlan(rounds=3, boards_per_round=2, lag=0, opening_rounds=1, seed="1")))
    return rooms


def offer(real, restored, tables):
    for s in real.sittings(2):
        for slot in s.slots if s.table_id in tables else ():
            outcome = play_board(slot.board, s.ns, s.ew, 1)
            restored.send(real.result(*slot, outcome, ns=s.ns, ew=s.ew), at_table(slot.table))


def test_a_lost_draw_that_comes_out_the_same_heals_by_itself():
    real, restored = twins("pairs")
    real.play_round(1)
    offer(real, restored, "12")
    restored.play_round(1)
    assert (restored.state.held, len(restored.state.entered(2))) == ({}, 4)


@pytest.mark.parametrize("form", ["pairs", "teams"])
@pytest.mark.parametrize("drawn_already", [True, False])
def test_the_seating_really_played_is_adopted_and_its_guessed_tables_are_corrected(form, drawn_already):
    real, restored = twins(form)
    for who in "2468":
        real.do(Adjust(entrant=who, amount=100 * int(who)))  # lost for good
    real.play_round(1)
    if drawn_already:
        restored.play_round(1)
    offer(real, restored, ["3"])
    restored.play_round(1)
    (lost,) = restored.attention("seating_lost")
    restored.do(AdoptSeating(round=2, draw=lost["details"]["draw"]))
    assert faults(restored.sittings(2), form) == []
    assert {who for s in restored.sittings(2) for who in s.entrants} == set(restored.state.entrants)
    assert "3" not in restored.attention("seating_guessed")[0]["details"]["tables"]

    offer(real, restored, real.state.seating.rounds[2].tables.keys() - {"3"})
    real.play_round(2)
    played = [{r.slot: (r.ns, r.ew, r.outcome) for r in room.state.entered(2)} for room in (real, restored)]
    assert played[0] == played[1]
    seats = [{(s.table, s.ns, s.ew) for s in room.sittings(2)} for room in (real, restored)]
    assert seats[0] == seats[1]
    assert (restored.state.seating.last_round, restored.attention()) == (3, [])


def test_adopting_keeps_what_was_entered_under_the_other_draw():
    real, restored = twins("pairs")
    real.do(Adjust(entrant="2", amount=100))
    real.do(Adjust(entrant="7", amount=200))
    real.play_round(1)
    restored.play_round(1)
    entered = restored.do(restored.result(2, "5", 3), at_table("5")).id
    offer(real, restored, "1")
    restored.do(AdoptSeating(round=2, draw=real.draw(2)))
    assert restored.state.results[Slot(2, "5", 3)].version == entered
    assert len(restored.state.entered(2)) == 3
