from collections import Counter

import pytest

from tests.support.room import Room
from topboard.draws.plan import MonradPlan
from topboard.movements.plan import Movement
from topboard.tournament.drawing.monrad import DrawNow, StartMonrad
from topboard.tournament.drawing.movement import SetMovement


def opponents(room, round):
    return [set(sitting.entrants) for sitting in room.state.seating.rounds[round].sittings]


@pytest.mark.parametrize(("lag", "seated"), [(0, [2, 3, 4, 5, 5]), (1, [3, 4, 5, 5, 5])])
def test_a_round_is_drawn_when_its_standings_are_in(lag, seated):
    room = Room.monrad(12, lag=lag)
    after = []
    for round in range(1, 6):
        room.play_round(round)
        after.append(room.state.seating.last_round)
    assert after == seated


def test_opening_rounds_in_number_order():
    room = Room.monrad(6, opening="number")
    assert opponents(room, 1) == [{"1", "2"}, {"3", "4"}, {"5", "6"}]
    assert opponents(room, 2) == [{"1", "6"}, {"3", "2"}, {"5", "4"}]


def test_the_seed_decides_the_lot():
    first, again, other = (opponents(Room.monrad(20, seed=seed), 1) for seed in "aab")
    assert first == again != other


def test_41_pairs_have_no_rematch_no_second_bye_and_even_directions():
    room = Room.monrad(41, rounds=12)
    for round in range(1, 13):
        room.play_round(round)
    sittings = list(room.state.seating.sittings())
    assert len({frozenset(sitting.entrants) for sitting in sittings}) == len(sittings) == 12 * 21
    north_south = Counter(sitting.ns[0] for sitting in sittings if not sitting.sit_out)
    assert all(4 <= north_south[pair] <= 7 for pair in room.state.entrants)


def test_draw_now_draws_once():
    room = Room.monrad(lag=0, opening_rounds=1)
    room.play_round(1, but="2")
    room.do(DrawNow(round=2))
    drawn = opponents(room, 2)
    assert room.send(DrawNow(round=2)).code == "already_drawn"
    room.play_round(1)
    assert (room.state.seating.last_round, opponents(room, 2)) == (2, drawn)


def test_an_odd_length_is_advised_against_and_an_impossible_one_refused():
    assert "suggests 10-16" in Room(40).do(StartMonrad(plan=MonradPlan(rounds=5))).reason
    assert "at most 7 rounds" in Room(8).send(StartMonrad(plan=MonradPlan(rounds=8))).reason
    assert "two opening rounds" in Room(8).send(StartMonrad(plan=MonradPlan(rounds=3, opening_rounds=1))).reason


def test_a_monrad_follows_on_from_a_mitchell():
    room = Room(10)
    room.do(SetMovement(movement=Movement(kind="mitchell", rounds=3, boards_per_round=2)))
    assert room.send(StartMonrad(plan=MonradPlan(rounds=3))).code == "too_few_rounds"
    room.do(StartMonrad(plan=MonradPlan(rounds=5, boards_per_round=4)))
    room.play_out()
    assert [room.sittings(round)[0].boards for round in (4, 5)] == [(11, 12, 13, 14), (15, 16, 17, 18)]
    assert {place.field for place in room.places().values()} == {None}
