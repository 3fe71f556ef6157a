import pytest

from tests.support.room import Room
from tests.support.views import DIRECTOR, shown
from topboard.draws.plan import MonradPlan
from topboard.formats.results import read_results
from topboard.formats.script import tournament_of
from topboard.model.entrant import Entrant
from topboard.model.screens import Programme
from topboard.movements.plan import Movement
from topboard.tournament.drawing.clearing import ClearSeating
from topboard.tournament.drawing.knockout import StartKnockout
from topboard.tournament.drawing.monrad import StartMonrad
from topboard.tournament.drawing.movement import SetMovement
from topboard.tournament.event.publication import SetPublication
from topboard.tournament.event.reveal import ChangeReveal
from topboard.tournament.event.settings import CreateTournament, Describe
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.field.removal import RemoveEntrants
from topboard.tournament.offline import play
from topboard.tournament.registry import ENGINE, command_from
from topboard.tournament.room.clock import SetClock
from topboard.tournament.room.projectors import SetProjector
from topboard.tournament.state import Tournament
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
    room.do(SetPublication(settings={"club_number": "42", "event_code": "week-1"}))
    like = shown(template, room.state)
    commands = [{"type": "create_tournament", "name": "Next", **like["event"]}, *like["settings"], *like["entrants"]]
    state = play(command_from({**command, "id": str(n)}) for n, command in enumerate(commands))
    assert (state.form, state.rules.matches.scale, state.rules.matches.knockout) == ("teams", "wbf_discrete", False)
    assert (state.reveal.travellers, state.reveal.playing_director) == ("never", None)
    assert state.entrants["1"] == Entrant(id="1", team="Owls", handicap=2)
    assert (state.publication.club_number, state.publication.event_code) == ("42", "")


def test_a_template_is_one_step_that_happens_whole_or_not_at_all():
    room = Room(4)
    room.do(SetClock(length=900))
    room.do(SetProjector(name="Foyer", programme=Programme()))
    like = shown(template, room.state)
    commands = (*like["settings"], *like["entrants"])
    twice = {"type": "set_entrants", "entrants": [{"id": "1"}, {"id": "1"}]}
    state = Tournament()
    for last, code in ((twice, "duplicate_entrant"), ({"type": "make_final"}, "invalid"), ({"type": []}, "invalid")):
        (step,) = ENGINE.handle(state, CreateTournament(name="Next", commands=(*commands, last)), DIRECTOR)
        assert (step.verdict.code, state.created, state.clock.length) == (code, False, 0)
    (step,) = ENGINE.handle(state, CreateTournament(name="Next", commands=commands), DIRECTOR)
    assert (state.clock.length, list(state.projectors), state.entrants) == (900, ["Foyer"], room.state.entrants)


@pytest.mark.parametrize("blank", [" ", " \t\u00a0", "\u200b"])
def test_a_name_that_cannot_be_seen_is_refused(blank):
    room = Room(2)
    assert ENGINE.handle(Tournament(), CreateTournament(name=blank), DIRECTOR)[0].verdict.code == "blank_name"
    assert room.send(Describe(name=blank)).code == "blank_name"
    assert room.send(SetProjector(name=blank, programme=Programme())).code == "blank_name"
    room.do(Describe(name=" Club night ", club="  "))
    assert (room.state.name, room.state.club) == ("Club night", "")


@pytest.mark.parametrize("name", ["", "  "])
def test_a_file_without_a_name_opens(name):
    table = '[ScoreTable "PairId_NS;PairId_EW;Score_NS"]\n1 2 420\n3 4 450\n'
    event = read_results(f'[Event "{name}"]\n[Board "1"]\n[Scoring "MP"]\n{table}'.encode(), "night.pbn")
    state = tournament_of(event)
    assert (state.name, len(state.results)) == ("", 2)
