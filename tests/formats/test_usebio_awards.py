"""Awards that a USEBIO file shows only in its points. The expected points are those that the file prints."""

import pytest

from tests.support.usebio import Scored, match, pairs, team_board, teams, traveller, usebio

PLACEHOLDERS = ["A5050", "0", "", "ADJ"]


@pytest.mark.parametrize("placeholder", PLACEHOLDERS)
@pytest.mark.parametrize(
    ("program", "award", "best", "worst"),
    [
        ("EBUScore", (3, 0.6), 3.5, 0.5),
        ("ACBLscore", (1.5, 0.3), 1.75, 0.25),
        ("Unheard of", (1.5, 0.3), 1.75, 0.25),
        ("BriAn", (1.5, 0.3), 2, 0),  # no Neuberg, so the top is 2
        ("Prints percentages", (75, 15), 87.5, 12.5),
        ("Zero-based", (1, -1.4), 1.5, -1.5),
    ],
)
def test_matchpoints_are_read_on_the_files_own_scale(placeholder, program, award, best, worst):
    lines = traveller(1, (placeholder, *award), (420, best, worst), (170, worst, best))
    scored = Scored(usebio(pairs(6) + lines, PROGRAM_NAME=program))
    assert [scored.percents[who] for who in "123"] == [75, 15, 100 if program == "BriAn" else 87.5]
    assert (scored.differences, "so they are awards: 12." in scored.notes) == ([], True)


@pytest.mark.parametrize("placeholder", PLACEHOLDERS)
@pytest.mark.parametrize(
    ("kind", "column", "swing"),
    [("BUTLER_PAIRS", "BUTLER_POINTS", 3), ("CROSS_IMP", "CROSS_IMP_POINTS", 5), ("CROSS_IMP", "MATCH_POINTS", 5)],
)
def test_imps_are_awarded_as_printed(placeholder, kind, column, swing):
    lines = traveller(1, (placeholder, -2, 7.5), (620, swing, -swing), (420, -swing, swing), column=column)
    for rules in ({}, {"average_plus_imps": 2}):
        scored = Scored(usebio(pairs(6) + lines, kind), **rules)
        assert ([scored.scores[who] for who in "1235"], scored.differences) == ([-2, 7.5, swing, -swing], [])


def test_undivided_cross_imps_give_an_award_for_each_comparison():
    plain = traveller(1, (420, 12, -12), (170, -6, 6), (170, -6, 6), column="CROSS_IMP_POINTS")
    ruled = traveller(2, ("", -6, 6), (100, 0, 0), (100, 0, 0), column="CROSS_IMP_POINTS")
    scored = Scored(usebio(pairs(6) + plain + ruled, "CROSS_IMP"), cross_imp_divisor="none")
    assert (scored.scores["1"], scored.differences) == (6, [])


def test_a_pass_out_and_an_award_on_one_board_are_told_apart():
    # Three results, brought up to four tables by Neuberg.
    scored = Scored(usebio(pairs(8) + traveller(1, (0, 3.6, 3.6), (0, 3, 3), (110, 5.67, 0.33), (-50, 0.33, 5.67))))
    assert [row.outcome.score for row in scored.event.rows] == [None, 0, 110, -50]
    assert (scored.percents["1"], scored.percents["2"], scored.differences) == (60, 60, [])


@pytest.mark.parametrize(
    "lines",
    [
        [(0, 2, 2), (110, 4, 0), (-50, 0, 4)],  # a pass-out
        [("A6040", 2.4, 1.6), (110, 3.5, 0.5), (-50, 0.5, 3.5)],
        [("A6040", 0, 0), (110, 0, 0), (-50, 0, 0)],  # the columns are not filled in
        [("", 0, 0), (110, 3.5, 0.5), (-50, 0.5, 3.5)],  # not played
        [(420, 1, 3), (110, 2, 2), (-50, 0, 4)],  # beside a score, points are never input
    ],
)
def test_points_that_show_no_award_change_nothing(lines):
    with_points, without = (Scored(usebio(pairs(6) + traveller(1, *[each[:n] for each in lines]))) for n in (3, 1))
    assert (with_points.event.rows, with_points.notes) == (without.event.rows, "")


def test_an_average_plus_that_follows_a_good_session_stays_one():
    boards = traveller(1, (420, 4, 0), (170, 2, 2), (140, 0, 4))
    boards += traveller(2, ("A6040", 4, 0), (170, 3.5, 0.5), (140, 0.5, 3.5))
    scored = Scored(usebio(pairs(6) + boards))
    assert (scored.percents["1"], scored.notes, scored.differences) == (100, "", [])


def test_an_award_beyond_what_a_board_can_give_is_named():
    lines = traveller(1, ("", 17, -17), (100, 0, 0), (100, 0, 0), column="BUTLER_POINTS")
    scored = Scored(usebio(pairs(6) + lines, "BUTLER_PAIRS"))
    assert (scored.scores["1"], "get less: 12." in scored.notes, len(scored.differences)) == (15, True, 2)


@pytest.mark.parametrize("scores", [("A5050", "A5050"), (0, 0), (420, 0), (420, ""), (420,), (), ("ADJ", 170)])
def test_a_team_is_awarded_the_imps_of_a_board_with_no_score(scores):
    boards = team_board(1, 420, 170, IMPS=6), team_board(2, *scores, IMPS=-4), team_board(3, 0, 110, IMPS=-3)
    scored = Scored(usebio(teams(2) + match(*boards, TEAM=1, OPPOSING_TEAM=2), "TEAMS", MATCH_SCORING_METHOD="IMPS"))
    assert (scored.scores, scored.differences) == ({"1": -1, "2": 1}, [])


@pytest.mark.parametrize("win", [1, 2])
def test_point_a_board_awards_need_not_balance(win):
    boards = (
        team_board(1, 420, 170, TEAM_POINTS=win, OPPOSING_TEAM_POINTS=0),
        team_board(2, "A5050", "A5050", TEAM_POINTS=0.6 * win, OPPOSING_TEAM_POINTS=0.7 * win),
    )
    scored = Scored(usebio(teams(2) + match(*boards, TEAM=1, OPPOSING_TEAM=2), "TEAMS", BOARD_SCORING_METHOD="PAB"))
    assert scored.scores == {"1": 1.6 * win, "2": 0.7 * win}
