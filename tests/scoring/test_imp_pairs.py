import csv

import pytest

from tests.support import exact
from tests.support.boards import averages, event, fouled, values, weighted
from tests.support.room import Room
from topboard.bridge.imps import imps
from topboard.errors import InputError
from topboard.model.presets import overridden, preset

SIX = [650, 620, 620, 170, 140, -100]


def test_every_cell_of_the_imp_scale(corpus):
    with (corpus / "tables" / "imp_scale.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 25
    for row in rows:
        for difference in range(int(row["diff_from"]), int(row["diff_to"] or 15200) + 1, 10):
            assert (imps(difference), imps(-difference)) == (int(row["imps"]), -int(row["imps"]))


def test_a_difference_between_two_bands_takes_the_lower():
    assert [imps(difference) for difference in (450, 15, 45, -45)] == [10, 0, 1, -1]


def test_butler_trims_the_datum_but_scores_every_result():
    room = event(SIX, method="butler")
    assert values(room) == [6, 6, 6, -6, -6, -10]
    assert values(room, field="ew_value") == [-6, -6, -6, 6, 6, 10]
    shown = room.state.scorer.explain("1")["boards"][0]["comparison"]
    assert (shown["trimmed"], shown["mean"], shown["datum"]) == (1, 387.5, 390)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("rounding", "datums"),
    [("fives_away", [430, 440]), ("fives_even", [420, 440]), ("towards_zero", [420, 430]), ("none", [425, 435])],
)
def test_the_rounding_of_an_exact_five(rounding, datums, sign):
    boards = [[sign * 420, sign * other] for other in (430, 450)]
    room = event(*boards, method="butler", butler={"rounding": rounding})
    assert [sign * values(room, board, "datum")[0] for board in (1, 2)] == datums


@pytest.mark.parametrize(
    ("name", "butler", "datum"),
    [
        ("standard", {"trim_results": 0}, 350),
        ("standard", {"trim_results": 2}, 400),
        ("standard", {"trim_results": 9}, 400),  # the median, 395
        ("standard", {"trim_percent": 10}, 370),  # (2100 - 0.6 * 550) / 4.8
        ("acbl", {}, 360),  # (2100 - 0.3 * 550) / 5.4
    ],
)
def test_trimming(name, butler, datum):
    assert values(event(SIX, preset=name, method="butler", butler=butler), field="datum") == [datum] * 6


def test_a_datum_from_the_other_tables_only():
    room = event([620, 170, 140, -100], method="butler", butler={"datum_from": "other_tables"})
    assert values(room, field="datum") == [140, 140, 170, 170]
    assert values(room) == [10, 1, -1, -7]


def test_the_ebu_scales_a_short_board_before_trimming():
    board = [620, 170, -100, None, None, None]
    datums = [values(event(board, preset=name, method="butler"), field="datum")[0] for name in ("standard", "ebu")]
    assert datums == [170, 220]  # (620 + 2 * 170 - 100) / 4


@pytest.mark.parametrize(("divisor", "value"), [("none", 18), ("comparisons", 6), ("results", 4.5), ("root", 7.35)])
def test_each_cross_imp_divisor(divisor, value):
    assert round(values(event([430, 400, 150, -50], method="cross_imps", cross_imp_divisor=divisor))[0], 2) == value


def test_undivided_cross_imps_scale_fouled_groups_and_averages():
    room = event(
        [430, 150, *fouled(400, -50), averages("average_plus", "average")], preset="nordic", method="cross_imps"
    )
    assert values(room) == [7 * 4, -7 * 4, 10 * 4, -10 * 4, 3 * 4]


def test_a_weighted_score_is_converted_and_then_weighted():
    assert values(event([weighted((620, 60), (-100, 40)), 170], method="cross_imps")) == [3.2, -3.2]


@pytest.mark.parametrize("method", ["butler", "cross_imps"])
def test_a_result_left_alone_by_a_foul_gets_average_plus_both_ways(method):
    room = event([100, 100, *fouled(620)], method=method)
    assert values(room) == values(room, field="ew_value") == [0, 0, 3]


def test_averages_at_imps_follow_the_own_average():
    room = event([430, 150], [averages("average_plus", "average_minus")] * 2, method="cross_imps")
    assert (values(room, 2), values(room, 2, "ew_value")) == ([7, 3], [-7, -3])


@pytest.mark.parametrize(
    ("form", "settings", "reason"),
    [
        ("pairs", {"method": "board_a_match"}, "Pairs are not scored by board_a_match"),
        ("individual", {"method": "imps"}, "Individuals are not scored by imps"),
        ("teams", {"method": "butler"}, "Teams are not scored by butler"),
        ("pairs", {"butler": {"trim_results": 1, "trim_percent": 5}}, "not by both"),
        ("pairs", {"butler": {"trim_percent": 60}}, "trim_percent"),
        ("pairs", {"totals_per_board": True}, "ranked on IMPs"),
        ("pairs", {"method": "butler", "totals_per_board": True, "factor_totals": False}, "already factored"),
        ("pairs", {"tiebreaks": [{"name": "imp_quotient"}]}, "no IMP quotient"),
    ],
)
def test_settings_that_make_no_sense_are_refused(form, settings, reason):
    with pytest.raises(InputError, match=reason):
        overridden(preset("standard"), settings, form)


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("standard", ("2/1/0", None, 1, 0, "fives_away", "comparisons", "ebu", "wbf_continuous", 1)),
        ("nordic", ("zero_based", None, 1, 0, "fives_away", "none", "ebu", "wbf_continuous", 1)),
        ("ebu", ("2/1/0", 2, 1, 0, "fives_away", "comparisons", "ebu", "wbf_discrete", 0)),
        ("acbl", ("1/0.5/0", 2, 0, 5, "fives_even", "comparisons", "acbl", "wbf_continuous", 0)),
    ],
)
def test_the_presets(name, row):
    rules = Room(4, preset=name).state.rules
    datum = rules.butler.trim_results, rules.butler.trim_percent, rules.butler.rounding
    rest = rules.cross_imp_divisor, rules.small_fouled_groups, rules.matches.scale, rules.monrad_lag
    assert (rules.matchpoint_scale, rules.board_decimals, *datum, *rest) == row


def test_the_imp_scale_agrees_with_an_independent_copy_of_law_78b():
    differences = range(-8000, 8001, 10)
    assert [imps(each) for each in differences] == [exact.imps(each) for each in differences]
