"""Byes, triples and mishaps in the matches of USEBIO files."""

import pytest

from tests.support.usebio import Scored, board, match, pairs, tags, team_board, teams, usebio
from topboard.errors import InputError


def pairs_match(number, ns, ew, scores, first=1, **heading):
    boards = (tags(BOARD=tags(BOARD_NUMBER=n, TRAVELLER_LINE=tags(SCORE=s))) for n, s in enumerate(scores, first))
    return match(*boards, ROUND_NUMBER=number, NS_PAIR_NUMBER=ns, EW_PAIR_NUMBER=ew, **heading)


def teams_match(number, home, away, boards, swing=0, **heading):
    """The home team wins the first board by `swing` points."""
    played = (team_board(n, 110 + swing * (n == boards[0]), 110) for n in boards)
    return match(*played, ROUND_NUMBER=number, TEAM=home, OPPOSING_TEAM=away, **heading)


LEVEL = pairs_match(1, 1, 2, [420, 100]) + pairs_match(1, 3, 4, [170, 620])


@pytest.mark.parametrize(
    ("bye", "points"),
    [
        (pairs_match(1, 5, 0, [], NS_SCORE=13, EW_SCORE=0), 13),
        (pairs_match(1, "Bye", 5, [], NS_SCORE=0, EW_SCORE=14), 14),
        (pairs_match(1, 5, 6, ["A6040", "A6040"], NS_SCORE=60, NS_VICTORY_POINTS=15), 15),
        (pairs_match(1, 5, "", []), 12),  # average plus
    ],
    ids=["0", "Bye", "phantom", "no points"],
)
@pytest.mark.parametrize("rounds", [True, False])
def test_a_pair_that_sits_out_gets_the_points_of_its_bye(bye, points, rounds):
    text = usebio(pairs(5) + LEVEL + bye, "SWISS_PAIRS")
    scored = Scored(text if rounds else text.replace("<ROUND_NUMBER>1</ROUND_NUMBER>", ""))
    assert (scored.scores, scored.differences) == ({"1": 10, "2": 10, "3": 10, "4": 10, "5": points}, [])


def test_swiss_pairs_can_be_rescored_without_victory_points():
    text = usebio(pairs(5) + LEVEL + pairs_match(1, 5, 0, [], NS_SCORE=13), "SWISS_PAIRS")
    assert Scored(text, matches={"pairs_by_vp": False}).percents["1"] == 50


def test_byes_and_defaults_count_where_the_travellers_stand_apart_from_the_matches():
    matches = pairs_match(1, 1, 2, []) + pairs_match(1, 3, 4, []) + pairs_match(1, 5, 6, [], NS_SCORE=12, EW_SCORE=0)
    text = pairs(7) + matches + pairs_match(1, 7, 0, [], NS_SCORE=11) + board(1, (1, 2, 420), (3, 4, 420))
    assert Scored(usebio(text, "SWISS_PAIRS")).scores == {**dict.fromkeys("1234", 10), "5": 12, "6": 0, "7": 11}


def test_each_half_match_of_a_pairs_triple_is_scored_by_itself():
    whole = pairs_match(1, 1, 2, [100] * 6)
    triple = pairs_match(1, 3, 4, [420] * 3) + pairs_match(1, 4, 5, [100] * 3, 4) + pairs_match(1, 5, 3, [100] * 3, 7)
    scored = Scored(usebio(pairs(5) + whole + triple, "SWISS_PAIRS"))
    assert [scored.scores[who] for who in "345"] == [10 + 5, 0 + 5, 5 + 5]


@pytest.mark.parametrize("points", [{}, {"TEAM_SCORE": 5, "OPPOSING_TEAM_SCORE": 5}])
def test_a_short_triple_of_teams_is_played_for_half_the_points_and_keeps_its_round(points):
    triple = "".join(teams_match(4, a, b, [n], **points) for n, (a, b) in enumerate([(3, 4), (5, 4), (5, 3)], 1))
    scored = Scored(usebio(teams(5) + teams_match(4, 1, 2, [1, 2]) + triple, "SWISS_TEAMS"))
    assert (set(scored.scores.values()), list(scored.state.seating.rounds), scored.differences) == ({10}, [4], [])


def test_a_long_triple_is_three_whole_matches():
    triple = "".join(teams_match(2, a, b, [1, 2]) for a, b in [(3, 4), (4, 5), (5, 3)])
    whole = teams_match(1, 1, 2, [1, 2]) + teams_match(2, 2, 1, [3, 4])
    assert set(Scored(usebio(teams(5) + whole + triple, "SWISS_TEAMS")).scores.values()) == {20}


@pytest.mark.parametrize("sides", [{"TEAM": 3, "OPPOSING_TEAM": 4}, {"OPPOSING_TEAM": 3, "TEAM": 0}])
def test_a_teams_bye_may_be_on_either_side(sides):
    bye = match(ROUND_NUMBER=1, **sides, **{f"{next(iter(sides))}_SCORE": 13})
    assert Scored(usebio(teams(3) + teams_match(1, 1, 2, [1, 2]) + bye, "SWISS_TEAMS")).scores["3"] == 13


def test_victory_points_with_decimals_are_on_the_continuous_scale():
    """The WBF's table for 8 boards gives 12.42 for 6 IMPs. The eighth board was not played, and is left out."""
    heading = {"START_BOARD_NUMBER": 1, "END_BOARD_NUMBER": 8, "TEAM_SCORE": 6, "TEAM_VICTORY_POINTS": "12.42"}
    text = usebio(teams(2) + teams_match(1, 1, 2, range(1, 8), 250, **heading), "SWISS_TEAMS", BOARDS_PER_ROUND=8)
    scored = Scored(text)
    assert (scored.scores["1"], scored.differences, "continuous" in scored.notes) == (12.42, [], True)
    assert Scored(text, "ebu").notes == ""


def test_imps_beside_the_victory_points_are_the_result_of_a_match_with_no_boards():
    played = match(TEAM=1, OPPOSING_TEAM=2, TEAM_SCORE=20, OPPOSING_TEAM_SCORE=14, TEAM_VICTORY_POINTS="12.99")
    assert Scored(usebio(teams(2) + played, "SWISS_TEAMS", BOARDS_PER_ROUND=8)).scores["1"] == 12.42


@pytest.mark.parametrize(("points", "margin"), [({}, 6), ({"IMPS": 0}, 6), ({"IMPS": -3}, 3)])
@pytest.mark.parametrize("way", ["NS", "EW"])
def test_teams_that_sat_the_same_way_get_average_or_the_files_award(way, points, margin):
    boards = team_board(1, 420, 170), team_board(2, 620, 110, ways=[way] * 2, **points)
    played = match(*boards, TEAM=1, OPPOSING_TEAM=2, TEAM_SCORE=6, OPPOSING_TEAM_SCORE=6 - margin)
    scored = Scored(usebio(teams(2) + played, "TEAMS", MATCH_SCORING_METHOD="IMPS"))
    assert (scored.scores["1"], "sat the same way" in scored.notes, scored.differences) == (margin, True, [])


@pytest.mark.parametrize(
    ("kind", "matches"),
    [
        ("TEAMS", match(team_board(1, 420, 170, 420, 420, ways=["NS", "EW"] * 2), TEAM=1, OPPOSING_TEAM=2)),
        ("TEAMS", teams_match(1, 1, 2, [1]) + teams_match(1, 2, 1, [1], 250)),
        ("TEAMS_OF_EIGHT", teams_match(1, 1, 2, [1])),
    ],
    ids=["four lines", "two matches", "by name"],
)
def test_teams_of_eight_are_refused_by_name(kind, matches):
    with pytest.raises(InputError, match=r"line \d+: these are teams of eight"):
        Scored(usebio(teams(2) + matches, kind))


def test_a_match_that_is_listed_from_both_sides_counts_once():
    both = teams_match(1, 1, 2, [1]) + teams_match(1, 2, 1, [1])
    assert Scored(usebio(teams(2) + both, "SWISS_TEAMS")).scores == {"1": 10, "2": 10}
