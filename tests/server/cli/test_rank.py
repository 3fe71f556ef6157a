import json

import pytest
from hypothesis import given

from tests.support.processes import topboard, topboard_json
from tests.support.workbooks import mutated, read_or_refused, xlsx
from topboard.errors import InputError
from topboard.formats.match_results import read_matches
from topboard.model.tiebreak import tiebreak_named
from topboard.scoring.tiebreaks.league import rank_matches

HEADER = "home,away,home_points,away_points\n"


@pytest.fixture
def seven(corpus):
    return corpus / "results" / "koya-seven-players.csv"


def ranked(source, *names):
    matches = read_matches(source, "results.csv").matches
    return {row["id"]: row for row in rank_matches(matches, [tiebreak_named(name) for name in names], explained=True)}


def test_koya_s_published_example(seven):
    done = topboard("rank", seven, "--tiebreak", "koya", "--json")
    rows = json.loads(done.stdout)["standings"]
    assert done.stderr == ""
    assert [row["score"] for row in rows] == [5, 4.5, 4, 4, 2.5, 1, 0]
    assert [row["tiebreaks"] for row in rows] == [{"koya": value} for value in (2, 1.5, 1.5, 1, 0.5, 0, 0)]
    assert [(row["id"], row["names"], row["rank"]) for row in rows[2:4]] == [
        ("Сидоров", ["Сидоров"], 3),
        ("Кузнецов", ["Кузнецов"], 4),
    ]
    assert (rows[0]["field"], rows[0]["percent"]) == (None, None)


@pytest.mark.parametrize(("limit", "values", "ranks"), [("41,6", [2, 2], [3, 3]), ("75", [1, 0.5], [3, 4])])
def test_the_example_with_limits_of_two_and_a_half_and_of_four_and_a_half(seven, limit, values, ranks):
    rows = topboard_json("rank", seven, "--tiebreak", "koya", "--koya-limit", limit)["standings"][2:4]
    assert ([row["tiebreaks"]["koya"] for row in rows], [row["rank"] for row in rows]) == (values, ranks)


def test_the_example_s_tie_is_explained(seven):
    rows = ranked(seven.read_bytes(), "buchholz", "direct-encounter", "Sonneborn-Berger", "koya")
    trials = rows["Сидоров"]["explanation"]
    assert [(trial["tiebreak"], trial["decided"]) for trial in trials] == [
        ("buchholz", False),
        ("direct_encounter", False),
        ("sonneborn_berger", True),
    ]
    assert (trials[2]["value"], trials[2]["ahead_of"]) == (9, [{"id": "Кузнецов", "value": 7.75}])
    (koya,) = ranked(seven.read_bytes(), "koya")["Сидоров"]["explanation"]
    assert [(term["opponent"], term["adds"]) for term in koya["counted"]] == [
        ("Иванов", 0.5),
        ("Петров", 0.5),
        ("Кузнецов", 0.5),
    ]
    assert rows["Иванов"]["explanation"] == []


def test_koya_warns_outside_a_round_robin(tmp_path):
    (path := tmp_path / "swiss.csv").write_text(HEADER + "A,B,1,0\nC,D,1,0\nA,C,0,1\n")
    done = topboard("rank", path, "--tiebreak", "koya", "--explain")
    assert (done.returncode, "meant for round robins" in done.stderr) == (0, True)
    assert "Ties" in done.stdout


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--tiebreak coin", "no tie-break 'coin'"),
        ("--koya-limit 150", "0 to 100"),
        ("--tiebreak imp_quotient", "home_imps"),
    ],
)
def test_a_mistake_gives_a_message_and_status_2(tmp_path, flags, message):
    (path := tmp_path / "results.csv").write_text(HEADER + "A,B,1,0\n")
    done = topboard("rank", path, *flags.split(), "--json")
    assert (done.returncode, done.stdout, message in done.stderr) == (2, "", True)


def test_byes_halves_and_matches_not_yet_played():
    rows = ranked("Hjemme;Borte;Poeng hjemme;Poeng borte\nA;B;1½;0,5\nBye;C;;1\nA;D;;\n")
    assert {who: row["score"] for who, row in rows.items()} == {"A": 1.5, "C": 1, "B": 0.5, "D": 0}


@pytest.mark.parametrize(
    ("lines", "total"),
    [("A,B,1,1\nA,C,1,1\nB,C,3,0", 3), ("A,B,12,12\nA,C,14,6\nB,C,3,17", 20), ("A,B,25,2\nA,C,15,15\nB,C,16,14", 30)],
)
def test_the_results_show_what_a_match_is_worth(lines, total):
    assert read_matches(HEADER + lines, "results.csv").match_total == total


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("A,A,1,0", "line 2: 'A' is both home and away"),
        ("Al,B,1,0\nAL,C,1,0", "line 3: 'AL' is written 'Al' above"),
        ("A,B,1,", "line 2: away_points is empty"),
        ("A,,1,1", "line 2: away is empty, but has points"),
        ("A,B,0,5,0,5", "line 2: 6 cells, but 4 columns"),
        ("", "holds no results"),
    ],
)
def test_unclear_results_are_refused(lines, message):
    with pytest.raises(InputError, match=message):
        read_matches(HEADER + lines, "results.csv")


@given(mutated([(HEADER + "A,B,½,½\nA,C,1,0\nB,C,1,0\nC,,1,").encode(), xlsx([HEADER.split(","), ["A", "B", 1, 0]])]))
def test_a_damaged_file_gives_standings_or_names_the_file(data):
    rows = read_or_refused(
        lambda: ranked(data, "koya_extended", "direct_encounter", "sonneborn_berger", "imp_quotient"), "results.csv"
    )
    if rows is not None:
        assert next(iter(rows.values()))["rank"] == 1
        json.dumps(rows, allow_nan=False)
