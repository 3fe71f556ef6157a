import pytest

from tests.support.room import Room
from tests.support.views import Pages
from topboard.log.protocol import Stamp
from topboard.model.screens import Programme
from topboard.tournament.event.reveal import ChangeReveal
from topboard.tournament.room.announcements import Announce, WithdrawAnnouncement
from topboard.tournament.room.clock import AddTime, PauseClock, SetClock, StartClock, clock_of
from topboard.tournament.room.projectors import SetProjector


def at(seconds):
    return Stamp(role="director", at=seconds)


def test_the_clock_runs_pauses_and_gains_time():
    room = Room.monrad()
    assert room.send(StartClock()).code == "no_clock"
    room.do(SetClock(length=900))
    room.do(StartClock(), at(1000))
    assert clock_of(room.state).left_at(1100) == 800
    room.do(PauseClock(), at(1200))
    assert clock_of(room.state).left_at(5000) == 700
    room.do(AddTime(seconds=60))
    room.do(StartClock(), at(6000))
    room.do(SetClock(length=960), at(6010))
    assert clock_of(room.rebuilt()).left_at(6020) == 800
    assert clock_of(room.state).left_at(7000) == -180
    room.do(StartClock(afresh=True), at(8000))
    assert clock_of(room.state).left_at(8001) == 959


@pytest.mark.parametrize(("automatic", "left"), [(True, [900, 900, 860]), (False, [200, 140, 100])])
def test_an_automatic_clock_restarts_after_the_changeover(automatic, left):
    room = Room.monrad()
    room.do(SetClock(length=900, automatic=automatic, changeover=60))
    room.do(StartClock(), at(0))
    for slot in sorted(room.state.seating.rounds[1].missing):
        last = room.result(*slot)
        room.do(last, at(700))
    room.do(room.result(*slot, replaces=last.id), at(790))  # a correction does not start it again
    for state in (room.state, room.rebuilt()):
        assert [clock_of(state).left_at(now) for now in (700, 760, 800)] == left


def test_announcements_and_programmes_reach_their_pages():
    room = Room.monrad()
    room.do(Announce(id="tea", text=" Tea "))
    room.do(Announce(id="car", text="A car has its lights on"))
    room.do(WithdrawAnnouncement(announcement="car"))
    room.do(SetProjector(name="foyer", programme=Programme(panels=("seating",))))
    pages = Pages(room.rebuilt()).build(())
    assert [each["text"] for each in pages["announcements"]] == ["Tea"]
    assert {name: each["panels"] for name, each in pages["projectors"].items()} == {"main": [], "foyer": ["seating"]}
    assert room.send(Announce(text="  ")).status == "refused"


def test_reveal_settings_change_one_at_a_time_and_mistakes_are_named():
    room = Room.monrad()
    room.do(ChangeReveal(reveal={"public": {"frozen_after": 3}}))
    room.do(ChangeReveal(reveal={"travellers": "never"}))
    reveal = room.rebuilt().reveal
    assert (reveal.public.frozen_after, reveal.travellers) == (3, "never")
    assert "public.when" in room.send(ChangeReveal(reveal={"public": {"when": "soon"}})).reason
    assert room.send(ChangeReveal(reveal={"playing_director": "99"})).code == "unknown_entrant"
