import pytest

from tests.support.processes import topboard, topboard_json
from tests.support.published import agrees, tables

REDRAWN = ["2015-10-14-monrad", "2016-03-09-monrad", "2018-08-20-monrad"]
MONRADS = [
    *REDRAWN,
    "2016-02-03-monrad-bye-avg",
    "2017-12-18-monrad-penalty",
    "2018-01-08-monrad-bye-aplus",
    "2019-09-14-monrad-25",
]


@pytest.mark.parametrize("name", MONRADS)
def test_replay_ends_with_the_published_percentages_and_places(corpus, name):
    path = corpus / "results" / f"ruter-no-{name}.pbn"
    standings = {row["id"]: row for row in topboard_json("replay", path)["standings"]}
    published = list(tables(path, "TotalScoreTable"))
    assert len(standings) == len(published)
    for row in published:
        got = standings[row["PairId"]]
        assert got["rank"] == int(row["Rank"])
        assert agrees(got["percent"], row["TotalPercentage"])
        assert agrees(got["score"], row["TotalScoreMP"])


@pytest.mark.parametrize("name", REDRAWN)
def test_draw_gives_the_real_opponents(corpus, name):
    path = corpus / "results" / f"ruter-no-{name}.pbn"
    real = {(int(row["Round"]), frozenset((row["PairId_NS"], row["PairId_EW"]))) for row in tables(path, "ScoreTable")}
    rounds = topboard_json("draw", path, "--lag", 1)["rounds"]
    drawn = {(r["round"], frozenset((table["ns"], table["ew"]))) for r in rounds for table in r["tables"]}
    assert drawn == {meeting for meeting in real if meeting[0] > 2}


def test_the_fast_demo_plays_to_the_end():
    standings = topboard_json("demo", "--entrants", 41, "--rounds", 12, "--fast")["standings"]
    assert sorted(row["boards"] for row in standings) == [33] * 12 + [36] * 29  # twelve different byes


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        ("hello", "no results"),
        ('[Board "1"]\n[Scoring "MatchPoints"]\n[ScoreTable "PairId_NS;PairId_EW;Score_NS"]\n1 2 lots', "line 4"),
        ('[Board "1"]\n[Scoring "MatchPoints"]\n[ScoreTable "PairId_NS;PairId_EW;Score_NS"]\n1 2 50', "which round"),
    ],
)
def test_a_mistake_gives_its_cause_and_status_2(tmp_path, content, cause):
    path = tmp_path / "event.pbn"
    if content:
        path.write_text(content)
    done = topboard("draw", path, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
