import pytest

from tests.support.boards import event
from topboard import RefusalError
from topboard.model.rules import Rules
from topboard.views.policy import Audience
from topboard.views.qualifying import qualifiers


def through(room, final, **params):
    return {each.id: each for each in qualifiers(Audience.director(room.indexes), final, **params)}


def test_all_who_share_the_last_place_go_through():
    room = event([420, 170, 170, 140])  # 100%, 50%, 50% and 0% for North-South, so four pairs share third place
    assert [len(through(room, Rules(), places=places)) for places in (1, 2, 3, 7, None)] == [2, 2, 6, 8, 8]
    assert {each.carry_over_boards for each in through(room, Rules()).values()} == {0}


def test_matchpoints_are_carried_as_a_percentage_onto_any_matchpoint_scale():
    best = through(event([420, 170]), Rules(matchpoint_scale="zero_based"), places=1, percent=50)["1"]
    assert (best.carry_over, best.carry_over_percent, best.carry_over_boards) == (0, 100, 0.5)


def test_undivided_cross_imps_shrink_with_the_tables_of_the_final():
    """Pair 1 gains 6 IMPs on each of three other tables. Two tables make one comparison."""
    room = event([420, 170, 170, 170], method="cross_imps", cross_imp_divisor="none")
    found = through(room, room.state.rules, places=2, percent=100)
    assert (len(found), found["1"].carry_over) == (4, 6)


@pytest.mark.parametrize("final", [Rules(method="butler"), Rules(method="cross_imps", cross_imp_divisor="none")])
def test_nothing_is_carried_onto_another_scale(final):
    room = event([420, 170], method="cross_imps")
    with pytest.raises(RefusalError, match="same scale"):
        through(room, final, percent=50)
    assert len(through(room, final)) == 4
