"""Fines, carry-overs and handicaps under new rules, and which preset the rules follow."""

from dataclasses import replace
from itertools import permutations

import pytest

from tests.support.room import Room
from tests.support.views import shown
from topboard.commands import Adjust, CancelAdjustment, ChangeRules, SetEntrants, SetMovement, Undo
from topboard.model.rules import PRESETS
from topboard.movements.plan import Movement
from topboard.views.field import setup

TOPS = {"2/1/0": 4, "1/0.5/0": 2, "zero_based": 4}  # of a board that is played three times
BUTLER = {"method": "butler"}


def give(room, who, **amounts):
    room.do(SetEntrants(entrants=(replace(room.state.entrants[who], **amounts),)))


def with_amounts(fine=-2, **rules):
    room = Room(6, **rules)
    room.do(Adjust(id="fine", entrant="1", amount=fine))
    give(room, "2", carry_over=6, carry_over_boards=4)
    give(room, "3", handicap=5)
    return room


def amounts(room):
    entrants = room.state.entrants
    return [each.amount for each in room.state.adjustments.values()], entrants["2"].carry_over, entrants["3"].handicap


@pytest.mark.parametrize(("old", "new"), list(permutations(TOPS, 2)))
def test_another_matchpoint_scale_changes_no_percentage(old, new):
    room = with_amounts(fine=-TOPS[old] / 4, matchpoint_scale=old)
    give(room, "4", carry_over_percent=60, carry_over_boards=4)
    room.do(SetMovement(movement=Movement(kind="mitchell", boards_per_round=1)))
    room.play_out()
    before, given = {who: place.percent for who, place in room.places().items()}, amounts(room)
    assert room.do(ChangeRules(id="scale", rules={"matchpoint_scale": new}, amounts="clear")).code == ""
    assert {who: place.percent for who, place in room.places().items()} == pytest.approx(before)
    assert amounts(room) == ([-TOPS[new] / 4], 6 * TOPS[new] / TOPS[old], 5)
    assert room.rebuilt().adjustments == room.state.adjustments
    room.do(Undo(version="scale"))
    assert amounts(room) == given


@pytest.mark.parametrize(
    ("choice", "code", "left"),
    [(None, "scale_changed", ([-2], 6, 5)), ("keep", "", ([-2], 6, 5)), ("clear", "", ([], 0, 0))],
)
def test_on_another_method_the_director_chooses(choice, code, left):
    room = with_amounts()
    assert room.do(ChangeRules(id="imps", rules=BUTLER, amounts=choice)).code == code
    assert (amounts(room), len(room.attention("scale_changed"))) == (left, bool(code))
    room.do(Undo(version="imps"))
    assert (room.state.rules.method, amounts(room)) == ("matchpoints", ([-2], 6, 5))


def test_only_what_changes_its_meaning_is_in_question():
    room = with_amounts(**BUTLER)
    assert room.do(ChangeRules(preset="acbl")).code == ""
    room.do(ChangeRules(rules={"totals_per_board": True}, amounts="clear"))
    assert amounts(room) == ([-2], 6, 0)  # a handicap would now count on every board
    room = Room(6)
    give(room, "3", handicap=5)
    assert room.do(ChangeRules(rules=BUTLER)).code == "scale_changed"


def test_an_own_table_is_another_scale_only_if_a_win_is_worth_more_or_less():
    def table(margin, most):
        bands = [{"margin": 0, "winner": most / 2, "loser": most / 2}, {"margin": margin, "winner": most, "loser": 0}]
        return {"matches": {"scale": "own_table", "own_table": bands}}

    room = with_amounts(form="teams", **table(5, 20))
    assert [room.do(ChangeRules(rules=table(8, most))).code for most in (20, 30)] == ["", "scale_changed"]


def test_an_undo_puts_no_amount_on_the_wrong_scale():
    room = with_amounts()
    room.do(CancelAdjustment(id="pardon", adjustment="fine"))
    room.do(ChangeRules(id="halved", preset="acbl"))
    assert room.send(Undo(version="pardon")).code == "wrong_scale"
    room.do(Adjust(id="later", entrant="1", amount=-1))
    assert room.send(Undo(version="halved")).code == "wrong_scale"
    for version in ("later", "halved", "pardon"):
        room.do(Undo(version=version))
    assert amounts(room) == ([-2], 6, 5)


@pytest.mark.parametrize("form", ["pairs", "teams", "individual"])
@pytest.mark.parametrize("preset", PRESETS)
def test_the_preset_is_the_one_that_the_rules_follow(preset, form):
    room = Room(4, form, preset)
    room.do(ChangeRules(rules={"method": "board_a_match" if form == "teams" else "butler"}))
    assert shown(setup, room.state)["preset"] == preset
    room.do(ChangeRules(rules={"own_average": False}))
    assert shown(setup, room.state)["preset"] is None
