import pytest

from tests.support.boards import averages, event, fouled, values, weighted
from topboard.model.result import Artificial, Assigned, Outcome, Weighted
from topboard.tournament.results.adjustments import Adjust


def test_a_weighted_score_moves_the_whole_field():
    room = event([weighted((110, 60), (-50, 40))] + [110] * 5 + [50] * 3 + [-50] * 2 + [-110] * 2)
    ruled = room.state.scorer.explain("1")["boards"][0]
    assert (ruled["value"], ruled["weight"]) == (13.8, 24)
    table = [(row["frequency"], row["value"]) for row in ruled["comparison"]["frequencies"]]
    assert table == [(5.6, 19.4), (3, 10.8), (2.4, 5.4), (2, 1)]


@pytest.mark.parametrize(("preset", "percents"), [("ebu", [81.25, 18.75]), ("acbl", [65, 55])])
def test_five_results_fouled_into_three_and_two(preset, percents):
    room = event([420, 170, -50, *fouled(140, 110)], preset=preset)
    assert values(room, field="ns_percent")[3:] == percents
    assert values(room, field="ew_percent")[3:] == percents[::-1]
    assert values(room, field="ns_percent")[1] == 50  # the larger group gets Neuberg


@pytest.mark.parametrize(
    ("preset", "others", "group", "percents"),
    [
        ("ebu", 6, [620, 170, 140], [70, 60, 50]),
        ("ebu", 6, [620, 620, 140], [65, 65, 50]),
        ("ebu", 4, [620, 170], [65, 55]),
        ("ebu", 1, [620], [60]),
        ("ebu", 5, [620, 170, 140], [88.1, 50, 11.9]),
        ("acbl", 3, [620, 170, 140], [70, 60, 50]),
    ],
)
def test_small_fouled_groups(preset, others, group, percents):
    room = event([100] * others + fouled(*group), preset=preset)
    assert values(room, field="ns_percent")[others:] == pytest.approx(percents, abs=0.05)


@pytest.mark.parametrize(("beaten", "plus", "minus"), [(13, 65, 35), (11, 60, 40)])
def test_an_average_follows_a_better_or_worse_session(beaten, plus, minus):
    first = [100] + [50] * beaten + [150] * (20 - beaten)
    room = event(first, [averages("average_plus", "average_minus")] + [100] * 20)
    assert (values(room, 2, "ns_percent")[0], values(room, 2, "ew_percent")[0]) == (plus, minus)
    assert room.state.scorer.explain("1")["boards"][1]["award"] == {"grade": "average_plus", "own_average": 5 * beaten}


def test_the_own_average_is_the_sessions_and_for_a_match_the_rounds():
    boards = [420, 170], [averages("average_plus", "average"), 100]
    assert event(*boards).places()["1"].percent == 100
    assert event(*boards, sessions=[1, 2]).places()["1"].percent == 80
    match = event(*boards).state.scorer.matches()[2]
    assert (match.round, match.home, match.away, match.home_points, match.away_points) == (2, "1", "2", 60, 50)


def test_a_split_score_gives_each_direction_its_own_field():
    split = Outcome(score=420, ns_award=Assigned(scores=(Weighted(score=-50),)))
    room = event([split, 170, 140])
    assert (values(room), values(room, field="ew_value")) == ([0, 4, 2], [0, 2, 4])


@pytest.mark.parametrize(("both_ways", "others"), [(True, [2, 4]), (False, [0.5, 3.5])])
def test_a_score_against_an_average(both_ways, others):
    room = event([Outcome(score=420, ew_award=Artificial()), 170, 140], lone_score_both_ways=both_ways)
    assert values(room, field="ew_value") == [2, *others]


def test_acbl_board_values_round_halves_up():
    assert values(event([100, 110, 120, 130, None], preset="acbl")) == [0.13, 1.38, 2.63, 3.88]


@pytest.mark.parametrize("status", ["not_played", "late_play", "pending"])
def test_a_board_without_a_score_is_factored_away(status):
    top, bottom, missed = [200] + [100] * 10, [50] + [100] * 10, [Outcome(status=status)] + [100] * 10
    room = event(*[top] * 15, *[bottom] * 9, *[missed] * 3)
    total = room.state.scorer.explain("1")["total"]
    assert (total["earned"], total["played_for"], total["percent"], total["score"]) == (300, 480, 62.5, 337.5)
    assert values(room, 27)[0] is None


def test_a_late_play_counts_once_it_is_played():
    room = event([Outcome(status="late_play"), 170, 140])
    assert (room.places()["1"].boards, room.places()["3"].score) == (0, 3.5)
    room.do(room.result(1, "1", 1, Outcome(score=420), replaces=room.state.entered()[0].version))
    assert (room.places()["1"].score, room.places()["3"].score) == (4, 2)


def test_a_fine_comes_off_the_offender_alone_after_factoring():
    room = event([100] * 11, [None] + [100] * 10)
    room.do(Adjust(entrant="1", amount=-5, reason="slow play"))
    assert [(room.places()[who].score, room.places()[who].percent) for who in "12"] == [(15, 37.5), (20, 50)]
