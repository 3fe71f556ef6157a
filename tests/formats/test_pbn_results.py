import re
from dataclasses import replace

import pytest

from tests.support.processes import topboard_json
from tests.support.published import agrees, tables
from tests.support.views import shown
from topboard.errors import InputError
from topboard.formats.results import read_results
from topboard.formats.script import tournament_of
from topboard.views.travellers import board_view

MONRADS = "2015-10-14-monrad 2016-02-03-monrad-bye-avg 2016-03-09-monrad 2017-12-18-monrad-penalty"
MORE = "2018-01-08-monrad-bye-aplus 2018-08-20-monrad 2019-09-14-monrad-25"
OTHERS = "2016-05-18-mp-split-score 2017-07-10-mp-aminus 2019-10-14-mp-short-board butler-16"
EVENTS = [
    *(f"ruter-no-{name}" for name in f"{MONRADS} {MORE} {OTHERS}".split()),
    "magic-fi-butler-bye",
    "ruter-fi-mp-championship-s1",
    "ruter-fi-mp-championship-s2",
    "ruter-se-individual-48",
    "ruter-se-ximp-80",
]


def first_of(row, *columns):
    return next((row[column] for column in columns if column in row), None)


def check_totals(path, standings):
    published = list(tables(path, "TotalScoreTable"))
    assert len(standings) == len(published)
    for row in published:
        got = standings[first_of(row, "PairId", "PlayerId")]
        assert agrees(got["score"], first_of(row, "SessionScoreMP", "TotalScoreMP", "TotalScoreIMP")), (got, row)
        percent = first_of(row, "SessionPercentage", "TotalPercentage")
        assert got["percent"] is None if percent is None else agrees(got["percent"], percent)
        # The programs split some ties by rules of their own.
        level = [other["rank"] for other in standings.values() if abs(other["score"] - got["score"]) < 1e-6]
        assert got["rank"] <= int(first_of(row, "SessionRank", "Rank")) < got["rank"] + len(level)


def places(event):
    return {place.id: place for place in tournament_of(event).standings().places()}


def blinded(data):
    """Every decimal figure, so nearly all published points, changed."""
    return re.sub(rb"(?<= )(-?[0-9]+\.[0-9]+)(?=\s)", b"7.7", data)


@pytest.mark.parametrize("name", EVENTS)
def test_published_totals_and_board_values_follow_from_raw_results(corpus, name):
    path = corpus / "results" / f"{name}.pbn"
    state = tournament_of(read_results(blinded(path.read_bytes()), name))
    check_totals(
        path, {p.id: {"score": p.score, "percent": p.percent, "rank": p.rank} for p in state.standings().places()}
    )
    boards = {slot.board for slot in state.results}
    lines = [line for board in sorted(boards) for line in shown(board_view, state, board=board)["lines"]]
    rows = [row for row in tables(path, "ScoreTable") if row["Score_NS"] not in ("Bye", "Pen")]
    assert len(lines) == len(rows)
    by_pair = {}
    for line in lines:
        by_pair.setdefault((re.sub(r"^[?].*", "-", line["ns"][0]), str(line["round"])), []).append(line)
    for row in rows:
        line = by_pair[first_of(row, "PairId_NS", "PlayerId_North"), row["Round"]].pop(0)
        for side, direction, seat in (("ns", "NS", "North"), ("ew", "EW", "East")):
            if not line[side][0].startswith("?"):  # nothing is printed for a pair that only filled the table
                printed = first_of(row, f"MP_{direction}", f"IMP_{direction}", f"MP_{seat}")
                assert agrees(line[f"{side}_value"], printed), (line, row)
        assert line["datum"] == (float(row["ButlerDatum"]) if "ButlerDatum" in row else None)


@pytest.mark.parametrize("name", ["magic-fi-butler-bye", "ruter-se-individual-48", "ruter-se-ximp-80"])
def test_replay_ends_with_the_published_totals(corpus, name):
    path = corpus / "results" / f"{name}.pbn"
    check_totals(path, {row["id"]: row for row in topboard_json("replay", path)["standings"]})


def test_two_sessions_add_up_to_the_published_championship(corpus):
    paths = [corpus / "results" / f"ruter-fi-mp-championship-s{n}.pbn" for n in (1, 2)]
    event, second = (read_results(path.read_bytes(), path.name) for path in paths)
    event.rows += [replace(row, session=2, round=row.round + 22) for row in second.rows]
    state = tournament_of(event)
    overall, last = ({p.id: p for p in s.places()} for s in (state.standings(), state.scorer.session_standings(2)))
    for row in tables(paths[1], "TotalScoreTable"):
        assert agrees(overall[row["PairId"]].score, row["TotalScoreMP"])
        assert agrees(overall[row["PairId"]].percent, row["TotalPercentage"])
        assert agrees(last[row["PairId"]].percent, row["SessionPercentage"])


def pbn(scoring, rows, totals="", columns="PairId_NS;PairId_EW;Score_NS;Score_EW"):
    boards = [f'[Board "{n}"]\n[Scoring "{scoring}"]\n[ScoreTable "{columns}"]\n{rows}\n' for n in (1, 2)]
    return (boards[0] + totals + "\n\n" + boards[1]).encode()


FOUR_TABLES = '1 2 "430" -\n3 4 "400" -\n5 6 "150" -\n7 8 - "50"'


@pytest.mark.parametrize(
    ("scoring", "score"),
    [
        ("IMP;Cross", 36),
        ("IMP;Cross1", 9),
        ("IMP;Cross2", 6),
        ("IMP;Butler-2;Mean", 8),  # datum 280
        ("IMP;Butler-0;Mean", 10),  # datum 230
        ("IMP;Butler", 10),
        ("IMP;Butler;Median", 8),
        ("IMP; ButlerPercent-50; Mean", 8),
        ("Cavendish", 36),
        ("MP2", 6),
        ("MatchPoints;MP1", 12),
        ("MatchPoints;MP2", 6),
    ],
)
def test_each_scoring_tag(scoring, score):
    assert places(read_results(pbn(scoring, FOUR_TABLES), "x"))["1"].score == score


def test_a_preset_keeps_the_files_method(tmp_path):
    (tmp_path / "x.pbn").write_bytes(pbn("IMP;Cross", FOUR_TABLES))
    best = topboard_json("score", tmp_path / "x.pbn", "--rules", "ebu")["standings"]
    assert {row["id"]: (row["score"], row["percent"]) for row in best}["1"] == (12, None)


def test_numbers_used_in_both_directions_mean_two_winners():
    totals = '[TotalScoreTable "PairId;Direction"]\n1 "N-S"\n2 "N-S"\n1 "Ø-V"\n2 "Ø-V"'
    got = places(read_results(pbn("MatchPoints", '1 1 "420" -\n2 2 "170" -', totals), "x"))
    assert [(p.id, p.field, p.rank) for p in got.values()] == [
        ("1NS", "NS", 1),
        ("2NS", "NS", 2),
        ("2EW", "EW", 1),
        ("1EW", "EW", 2),
    ]


def test_numbers_used_in_two_sections_are_told_apart():
    totals = '[TotalScoreTable "PairId;Section;ScorePenalty"]\n1 A -1\n2 A -\n1 B -\n2 B -'
    data = pbn("MP", 'A 1 2 "420" -\nB 1 2 "170" -', totals, "Section;PairId_NS;PairId_EW;Score_NS;Score_EW")
    assert {p.id: p.score for p in places(read_results(data, "x")).values()} == {"B2": 4, "A1": 3, "A2": 0, "B1": 0}


def test_a_fine_at_imps_is_read_from_the_imp_column():
    rows = '1 2 "420" - 0 0\n3 4 "420" - 0 0\n1 2 "Pen" "Pen" -3 0'
    data = pbn("IMP;Butler-2;Mean", rows, columns="PairId_NS;PairId_EW;Score_NS;Score_EW;IMP_NS;IMP_EW")
    assert places(read_results(data, "x"))["1"].score == -6


@pytest.mark.parametrize("scoring", ["Rubber", "IMP;Butler-3;Mean"])
def test_an_unknown_method_is_refused_and_not_guessed(scoring):
    with pytest.raises(InputError, match="Scoring is"):
        read_results(pbn(scoring, FOUR_TABLES), "x")
