import csv
from itertools import pairwise

import pytest

from tests.support.workbooks import xlsx
from topboard.errors import InputError
from topboard.formats.vp_table import read_vp_table
from topboard.model.match_rules import MatchRules
from topboard.scoring.victory_points.scales import imp_scale, swiss_pairs_scale


def rows(corpus, name, count):
    found = list(csv.DictReader((corpus / "tables" / name).read_text().splitlines()))
    assert len(found) == count
    return found


def split(scale, margin):
    return scale.points(margin), scale.points(-margin)


def test_every_cell_of_the_continuous_scale(corpus):
    last = {}
    for row in rows(corpus, "wbf_vp_continuous.csv", 189):
        boards, margin = int(row["boards"]), int(row["imp_margin"])
        assert split(imp_scale(MatchRules(), boards), margin) == (float(row["winner_vp"]), float(row["loser_vp"]))
        last[boards] = margin
    assert {boards: imp_scale(MatchRules(), boards).margins[-1] for boards in last} == last


@pytest.mark.parametrize(
    ("name", "file", "count"), [("wbf_discrete", "wbf_vp_discrete.csv", 220), ("wbf_25", "wbf_vp_old_25.csv", 176)]
)
def test_every_band_of_the_banded_scales(corpus, name, file, count):
    for row in rows(corpus, file, count):
        scale = imp_scale(MatchRules(scale=name), int(row["boards"]))
        for margin in range(int(row["imp_from"]), int(row["imp_to"] or 200) + 1):
            assert split(scale, margin) == (int(row["winner_vp"]), int(row["loser_vp"])), row


def test_every_band_of_the_swiss_pairs_scale(corpus):
    below = 50.0
    for row in rows(corpus, "ebu_swiss_pairs_vp.csv", 124):
        limit = float(row["percent_not_exceeding"])
        for boards in range(int(row["boards_from"]), int(row["boards_to"]) + 1):
            scale = swiss_pairs_scale(boards, half=row["vp_pool"] == "10")
            for percent in (below + 0.001, limit):
                assert split(scale, percent - 50) == (int(row["winner_vp"]), int(row["loser_vp"])), row
        below = 50.0 if limit == 100 else limit


def test_worked_examples():
    assert imp_scale(MatchRules(), 16).points(14) == 13.75  # 13.74 without the correction
    assert imp_scale(MatchRules(scale="wbf_discrete"), 8).margins == (0, 1, 4, 7, 10, 13, 17, 21, 26, 31, 39)
    assert imp_scale(MatchRules(scale="wbf_discrete"), 3, half=True).margins == (0, 1, 4, 7, 10, 15)
    assert split(imp_scale(MatchRules(scale="wbf_25"), 16), 21) == (20, 10)
    assert split(imp_scale(MatchRules(scale="wbf_25"), 32), 21) == (18, 12)
    assert [swiss_pairs_scale(8).points(percent - 50) for percent in (56.23, 58, 42)] == [14, 16, 4]


@pytest.mark.parametrize("half", [False, True])
def test_any_length_runs_from_a_draw_to_a_blitz_and_no_imp_gains_more_than_the_one_before(half):
    pool = 10 if half else 20
    for boards in (*range(1, 66), 128, 200):
        for name in ("wbf_continuous", "wbf_discrete"):
            scale = imp_scale(MatchRules(scale=name), boards, half=half)
            assert (split(scale, 0), split(scale, 999)) == ((pool / 2, pool / 2), (pool, 0))
            assert all(a < b for a, b in pairwise(scale.margins))
        gains = [round(b - a, 2) for a, b in pairwise(imp_scale(MatchRules(), boards, half=half).winner)]
        assert gains == sorted(gains, reverse=True)


@pytest.mark.parametrize(
    "source",
    [
        "IMPs;Vinner;Taper\n0;10;10\n1-4;12,5;7,5\n5+;20;0\n",
        xlsx([["Margin", "Winner", "Loser"], [5, 20, 0], [0, 10, 10], [1, 12.5, 7.5]]),
    ],
    ids=["text", "xlsx"],
)
def test_a_table_of_the_users_own(source):
    scale = imp_scale(MatchRules(scale="own_table", own_table=read_vp_table(source)), 3)
    assert [split(scale, margin) for margin in (0, 4, 4.5, 50)] == [(10, 10), (12.5, 7.5), (20, 0), (20, 0)]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("1,11,9", "start with a margin of 0"),
        ("0,10,10\n2,12,8\n2,13,7", "two lines for a margin of 2"),
        ("0,10,10\n2,9,11", "a win by 2 worse"),
        ("0,10,10\nmany,20,0", "line 3"),
        ("-1,10,10", "line 2"),
    ],
)
def test_a_faulty_table_is_refused(lines, cause):
    with pytest.raises(InputError, match=cause):
        read_vp_table(f"margin,winner,loser\n{lines}")
