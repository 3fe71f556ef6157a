import pytest

from tests.support.room import Room
from tests.support.views import shown
from topboard.draws.plan import MonradPlan
from topboard.model.entrant import Entrant
from topboard.movements.plan import Movement
from topboard.tournament.drawing.clearing import ClearSeating
from topboard.tournament.drawing.knockout import StartKnockout
from topboard.tournament.drawing.monrad import StartMonrad
from topboard.tournament.drawing.movement import SetMovement
from topboard.tournament.event.reveal import ChangeReveal
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.field.removal import RemoveEntrants
from topboard.tournament.offline import play
from topboard.tournament.registry import command_from
from topboard.views.preparing import stages, template

STARTS = {
    "monrad": ("pairs", StartMonrad(plan=MonradPlan(rounds=4))),
    "draft": ("pairs", StartMonrad(plan=MonradPlan(rounds=4, publish="draft"))),
    "mitchell": ("pairs", SetMovement(movement=Movement(kind="mitchell"))),
    "knockout": ("teams", StartKnockout()),
}


@pytest.mark.parametrize("start", STARTS)
def test_a_cleared_event_is_seated_as_a_fresh_one_would_be(start):
    form, command = STARTS[start]
    room, fresh = Room(10, form), Room(10, form)
    room.do(command)
    assert room.send(RemoveEntrants(entrants=("10",))).code == "entrant_in_play"
    room.do(ClearSeating())
    for each in (room, fresh):
        each.do(RemoveEntrants(entrants=("9", "10")))
        each.do(SetMovement(movement=Movement(kind="howell" if form == "pairs" else "round_robin")))
    for state in (room.state, room.rebuilt()):
        assert list(state.seating.sittings()) == list(fresh.state.seating.sittings())
        assert (state.entrants, state.rules) == (fresh.state.entrants, fresh.state.rules)
        assert shown(stages, state) == shown(stages, fresh.state)
        assert len(state.standings()) == 8


def test_the_seating_stays_once_a_result_is_in():
    room = Room.monrad()
    room.do(room.result(1, "1", 1))
    assert room.send(ClearSeating()).code == "play_begun"
    assert room.state.seating.last_round == 2


def test_a_removal_is_all_or_nothing():
    room = Room(4)
    room.do(ChangeReveal(reveal={"playing_director": "2"}))
    assert room.send(RemoveEntrants(entrants=("1", "7"))).code == "unknown_entrant"
    assert room.send(RemoveEntrants(entrants=("1", "2"))).code == "entrant_directs"
    assert list(room.state.entrants) == ["1", "2", "3", "4"]


def test_a_template_carries_the_settings_and_leaves_the_evening_behind():
    room = Room(4, "teams", preset="ebu")
    room.do(SetEntrants(entrants=(Entrant(id="1", team="Owls", carry_over=6, handicap=2),)))
    room.do(ChangeReveal(reveal={"playing_director": "2", "travellers": "never"}))
    room.do(StartKnockout())
    like = shown(template, room.state)
    commands = [{"type": "create_tournament", "name": "Next", **like["event"]}, *like["settings"], *like["entrants"]]
    state = play(command_from({**command, "id": str(n)}) for n, command in enumerate(commands))
    assert (state.form, state.rules.matches.scale, state.rules.matches.knockout) == ("teams", "wbf_discrete", False)
    assert (state.reveal.travellers, state.reveal.playing_director) == ("never", None)
    assert state.entrants["1"] == Entrant(id="1", team="Owls", handicap=2)
