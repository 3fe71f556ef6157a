"""Finals made from a qualifier, and a later correction in it."""

from dataclasses import replace

import pytest

from tests.support.boards import event
from tests.support.room import Room
from topboard.commands import MakeFinal, RemoveEntrants, SetEntrants, SetMovement, SetQualifier, Undo
from topboard.errors import InputError
from topboard.movements.plan import Movement
from topboard.views.finals import entrant_changes, planned_finals
from topboard.views.policy import Audience

# North-South, the odd numbers, get 100, 75, 50, 25 and 0 per cent. East-West get the rest.
SCORES = [450, 420, 170, 140, 110]


def finals(room, places, percent=50, rest=True):
    found = planned_finals(Audience.director(room.indexes), "q", places, percent, rest=rest)
    return [each["qualifier"] for each in found]


def ids(qualifier):
    return [each.id for each in qualifier.entrants]


@pytest.fixture
def final():
    room = Room(2)
    room.do(RemoveEntrants(entrants=("1", "2")))
    room.do(SetQualifier(qualifier=finals(event(SCORES), "4")[0]))
    return room


@pytest.fixture
def corrected():
    """Tables 2 and 3 had each other's scores: 3 and 8 were second, and now 5 and 8 are."""
    return finals(event([450, 170, 420, 140, 110]), "4")[0]


def test_the_first_places_go_to_a_and_the_rest_to_b():
    a, b = finals(event(SCORES), "4")
    assert (ids(a), ids(b)) == (["1", "3", "8", "10"], ["2", "4", "5", "6", "7", "9"])
    assert [(each.carry_over_percent, each.carry_over_boards) for each in a.entrants[:2]] == [(100, 0.5), (75, 0.5)]
    assert [ids(each) for each in finals(event(SCORES), "2, 6", rest=False)] == [["1", "10"], ["3", "5", "6", "8"]]


def test_all_who_are_level_at_the_cut_play_the_higher_final():
    assert [len(each.entrants) for each in finals(event(SCORES), "3")] == [4, 6]


def test_two_lists_send_as_many_on_each():
    room = event([450, 450, 450, 420, 110], [450, 420, 170, 140, 110])
    lined = (replace(each, field="NS" if int(who) % 2 else "EW") for who, each in room.state.entrants.items())
    room.do(SetEntrants(entrants=tuple(lined)))
    assert ids(finals(room, "4")[0]) == ["1", "3", "8", "10"]


@pytest.mark.parametrize(
    ("places", "says"), [("", "such as 24"), ("1-4", "such as 24"), ("6, 4", "later place"), ("10, 12", "Final B")]
)
def test_places_that_make_no_finals_are_refused(places, says):
    with pytest.raises(InputError, match=says):
        finals(event(SCORES), places)


def test_a_correction_keeps_the_directors_own_changes(final, corrected):
    assert [each["id"] for each in entrant_changes(final.state.qualifier, corrected)] == ["3", "5"]
    final.do(SetEntrants(entrants=(replace(final.state.entrants["1"], carry_over_percent=90),)))
    final.do(SetQualifier(qualifier=corrected))
    carried = {who: each.carry_over_percent for who, each in final.state.entrants.items()}
    assert carried == {"1": 90, "5": 75, "8": 75, "10": 100}
    assert entrant_changes(final.state.qualifier, corrected) == []


def test_before_play_the_new_qualifier_takes_the_seats(final, corrected):
    final.do(SetMovement(movement=Movement(kind="howell")))
    before = final.rebuilt()
    seats = [final.seat_of("3", number).table for number in (1, 2, 3)]
    final.do(SetQualifier(id="taken", qualifier=corrected))
    assert ([final.seat_of("5", number).table for number in (1, 2, 3)], "3" in final.state.entrants) == (seats, False)
    final.do(Undo(version="taken"))
    assert (final.state.entrants, final.state.qualifier) == (before.entrants, before.qualifier)
    assert list(final.state.seating.sittings()) == list(before.seating.sittings())


def test_in_play_only_the_carry_overs_change(final):
    final.do(SetMovement(movement=Movement(kind="howell")))
    final.play_round(1)
    verdict = final.do(SetQualifier(qualifier=finals(event([420, 450, 110, 140, 170]), "4")[0]))
    assert "by hand: 10, 6." in verdict.reason
    carried = {who: each.carry_over_percent for who, each in final.state.entrants.items()}
    assert carried == {"1": 75, "3": 100, "8": 75, "10": 100}


def test_a_declined_correction_changes_nothing_and_is_not_offered_again(final, corrected):
    before = dict(final.state.entrants)
    final.do(SetQualifier(qualifier=corrected, decline=True))
    assert (final.state.entrants, entrant_changes(final.state.qualifier, corrected)) == (before, [])


def test_final_results_must_be_reopened_to_take_a_correction(final, corrected):
    final.do(MakeFinal())
    verdicts = [final.send(SetQualifier(qualifier=corrected, decline=decline)) for decline in (False, True)]
    assert [verdict.code for verdict in verdicts] == ["final", ""]
