"""What the programs' other files may hold: it is read, noted or refused by name, and never silently misread."""

import pytest

from topboard.errors import InputError
from topboard.formats.results import read_results
from topboard.formats.script import tournament_of

RUTER_TEAMS = """[Event "Teams"]
[TotalScoreTable "TeamId;TeamName"]
1 "Aces"
2 "Kings"
3 "Queens"
[ScoreTable "Round;TeamId_Home;TeamId_Away;MatchDetails;VP_Home;VP_Away"]
1 1 2 "200,25,8" 15.75 4.25
"""
PAIRS = """[Event "Pairs"]
[Board "1"]
[Scoring "MatchPoints;MP1"]
[TotalScoreTable "PairId;{column}"]
1 2.5
[ScoreTable "PairId_NS;PairId_EW;Score_NS;Score_EW;MP_NS;MP_EW"]
1 2 "420" - 2 0
3 4 "400" - 0 2
5 6 {last}
"""


def game(home, away, **tags):
    return (
        "".join(f'[{k} "{v}"]\n' for k, v in {"Board": 1, "HomeTeam": home, "VisitTeam": away, **tags}.items()) + "\n"
    )


def margins(**tags):
    """Of a match whose other table scored 420 for the Kings."""
    event = read_results((game("Aces", "Kings", **tags) + game("Kings", "Aces", Score="NS 420")).encode(), "x")
    return [side.margin for side in tournament_of(event).scorer.scores()[0].sides]


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ({"Contract": "Pass", "ScoreIMP": "NS 3 EW -3"}, [3, -3]),
        ({"Contract": "Pass", "ScoreIMP": "NS 3 EW 3"}, [3, 3]),
        ({"Contract": "Pass", "ScoreIMP": "NS 0 EW 0"}, [0, 0]),
        ({"Score": "NS A- EW A+"}, [-3, 3]),
        ({"Score": "NS -50 EW -450"}, [-10, -1]),
        ({"Score": "NS 450 EW -450"}, [1, -1]),
        ({"Score": "50", "Declarer": "E"}, [-10, 10]),
    ],
)
def test_awards_and_split_scores_in_a_game_for_each_table(tags, expected):
    assert margins(**tags) == expected


@pytest.mark.parametrize(
    ("tags", "says"),
    [
        ({"Contract": "Pass", "ScoreIMP": "NS 7 EW -7"}, "line 1: .* no score, and its award"),
        ({"Contract": "4S", "Declarer": "N", "Result": 10, "Score": "weighted"}, "line 1: 'weighted' is not a score"),
        ({"Score": "NS 60%"}, "one side has an average"),
    ],
)
def test_a_ruling_that_cannot_be_read_is_refused(tags, says):
    with pytest.raises(InputError, match=says):
        margins(**tags)


def test_pairs_with_a_game_for_each_table_are_sent_to_usebio():
    with pytest.raises(InputError, match="USEBIO"):
        read_results(b'[Board "1"]\n[Scoring "MP"]\n[Score "NS 420"]\n', "x")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("1 3 - - - -", [15.75, 4.25, 12]),
        ("1 - 3 - - 13.5", [15.75, 4.25, 13.5]),
        ('1 3 4 "200,," 10 -', [15.75, 4.25, 10]),
        ('2 2 3 "200,," 0 12', [15.75, 4.25, 12]),
        ('2 2 3 "200,," 0 0', [15.75, 4.25, 0]),
    ],
)
def test_byes_phantoms_and_defaults_in_ruters_teams(lines, expected):
    state = tournament_of(read_results((RUTER_TEAMS + lines).encode(), "x", 8))
    assert {p.id: p.score for p in state.standings().places()} == dict(zip("123", expected, strict=True))


@pytest.mark.parametrize(
    ("column", "last", "says"),
    [
        ("ScoreHandicap", '"50%" "50%" 1 1', "'scorehandicap', which is left out"),
        ("ScoreCarryOver", '"50%" "50%" 1 1', "what the carry-over is out of"),
        ("ScorePenalty", "- - 1.2 0.8", "Line 9 has points but no score"),
    ],
)
def test_what_is_left_out_of_a_pairs_file_is_noted(column, last, says):
    (note,) = read_results(PAIRS.format(column=column, last=last).encode(), "x").notes
    assert says in note
