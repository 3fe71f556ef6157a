from dataclasses import replace
from itertools import permutations

import pytest

from tests.support.room import Room
from tests.support.views import pages_of, shown
from topboard.commands import (
    Adjust,
    ChangeForm,
    ChangeRules,
    ClearSeating,
    SetEntrants,
    SetMovement,
    StartKnockout,
    StartMonrad,
    Undo,
)
from topboard.draws.plan import MonradPlan
from topboard.movements.plan import Movement
from topboard.views.history import latest_changes

SIZES = {"individual": 1, "pairs": 2, "teams": 4}


def seat(room):
    starts = {
        "pairs": StartMonrad(plan=MonradPlan(rounds=2, boards_per_round=1)),
        "teams": StartKnockout(boards_per_segment=1),
        "individual": SetMovement(movement=Movement(kind="individual", boards_per_round=1)),
    }
    room.do(starts[room.state.form])


def players(state):
    return sorted(name for each in state.entrants.values() for name in each.names)


def set_up(state):
    return state.form, state.rules, dict(state.entrants), list(state.seating.sittings()), state.plan, state.knockout


@pytest.mark.parametrize(("old", "new"), list(permutations(SIZES, 2)))
def test_any_form_becomes_any_other_and_back_by_undo_until_the_first_result(old, new):
    room = Room(8, old)
    seat(room)
    room.pages.build()
    before, everyone = set_up(room.state), players(room.state)
    room.do(ChangeForm(id="form", form=new))
    state = room.state
    assert (state.form, state.rules.method) == (new, "imps" if new == "teams" else "matchpoints")
    assert (state.seating.rounds, state.plan, state.knockout) == ({}, None, None)
    assert players(state) == everyone
    assert list(map(int, state.entrants)) == list(range(1, 8 * max(SIZES[old] // SIZES[new], 1) + 1))
    assert room.pages.build() == pages_of(room.rebuilt())
    (latest, *_) = shown(latest_changes, state)["changes"]
    assert {"kind": "form", "about": "", "before": old, "after": new} in latest["others"]

    room.do(Undo(id="back", version="form"))
    assert set_up(state) == before
    room.do(Undo(id="again", version="back"))
    seat(room)
    room.play_round(1)
    assert room.pages.build() == pages_of(room.rebuilt())
    assert [room.send(each).code for each in (ChangeForm(form=old), Undo(version="again"))] == ["form_settled"] * 2


def test_rules_and_amounts_stay_where_they_still_mean_the_same():
    tiebreaks = [{"name": "imp_quotient"}, {"name": "wins"}]
    room = Room(4, "teams", "ebu", tiebreaks=tiebreaks)
    room.do(SetEntrants(entrants=(replace(room.state.entrants["1"], team="Owls", handicap=3),)))
    room.do(Adjust(entrant="2", amount=-1))
    room.do(ChangeForm(form="pairs"))
    state = room.state
    assert ([each.name for each in state.rules.tiebreaks], state.rules.board_decimals) == (["wins"], 2)
    assert (state.entrants["1"].team, state.entrants["1"].handicap, state.adjustments) == ("", 0, {})

    room.do(ChangeRules(rules={"method": "butler"}))
    room.do(SetEntrants(entrants=(replace(state.entrants["1"], handicap=3),)))
    room.do(ChangeForm(form="individual"))
    assert (state.rules.method, state.rules.tiebreaks) == ("butler", ())
    assert [who for who, each in state.entrants.items() if each.handicap == 3] == ["1", "9"]


def test_an_undo_does_not_mix_two_forms():
    room = Room(8)
    room.do(ChangeRules(id="rules", rules={"sit_out": "average"}))
    seat(room)
    room.do(ClearSeating(id="cleared"))
    room.do(ChangeForm(id="form", form="teams"))
    assert [room.send(Undo(version=version)).code for version in ("cleared", "rules")] == ["changed_again"] * 2
    room.do(SetMovement(id="seated", movement=Movement(kind="round_robin", boards_per_round=2)))
    assert room.send(Undo(version="form")).code == "changed_again"
    for version in ("seated", "form", "cleared"):
        room.do(Undo(version=version))
    assert (room.state.form, len(room.sittings(1))) == ("pairs", 4)
