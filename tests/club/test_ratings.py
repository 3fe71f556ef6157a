"""The expected figures are worked by hand from the formula in docs/reference/club-pages.md."""

import random

import pytest

from topboard.club.ratings import Rating, Side, rated


def settled(**values):
    return {who: Rating(value, 1000) for who, value in values.items()}


def test_the_example_in_the_manual():
    before = {**settled(ann=56, cy=50, di=54, ed=48, flo=52), "bo": Rating(52, 50)}
    after = rated(before, [Side(("ann", "bo"), 58, 25), Side(("cy", "di"), 50, 25), Side(("ed", "flo"), 42, 25)])
    assert after["ann"] == pytest.approx((56.25, 1025))
    assert after["bo"] == pytest.approx((53, 75))
    assert after["cy"].value == pytest.approx(50)  # 50 + 52 - 52 is what they scored
    assert after["ed"].value == pytest.approx(47.75)  # 50 + 50 - 53 was expected, and they fell 5 short


def test_newcomers_start_at_fifty_and_the_unnamed_are_not_rated():
    after = rated({}, [Side(("ann", None), 62, 25), Side((None, None), 38, 25)])
    assert after == {"ann": pytest.approx((54, 25))}  # 12 * 25 / 75


@pytest.mark.parametrize(
    ("partner", "opponents", "rating"),
    [(50, 50, 50.25), (60, 50, 50), (40, 50, 50.5), (50, 60, 50.75), (50, 40, 49.75)],
)
def test_the_same_score_is_worth_more_with_a_weak_partner_or_in_a_strong_field(partner, opponents, rating):
    before = settled(ann=50, bo=partner, cy=opponents, di=opponents)
    after = rated(before, [Side(("ann", "bo"), 55, 25), Side(("cy", "di"), 45, 25)])
    assert after["ann"].value == pytest.approx(rating)


def test_one_event_never_moves_a_rating_beyond_its_own_score():
    assert rated({}, [Side(("ann",), 60, 800), Side(("bo",), 40, 800)])["ann"].value == pytest.approx(60)


def test_ratings_find_each_players_own_skill_when_partners_change():
    rng, skill, ratings = random.Random(1), {str(n): 41 + 2 * n for n in range(10)}, {}
    for _ in range(300):
        order = rng.sample(sorted(skill), 10)
        pairs = {pair: (skill[pair[0]] + skill[pair[1]]) / 2 for pair in zip(order[::2], order[1::2], strict=True)}
        total = sum(pairs.values())
        ratings |= rated(ratings, [Side(pair, 50 + own - (total - own) / 4, 24) for pair, own in pairs.items()])
    assert {who: each.value for who, each in ratings.items()} == pytest.approx(skill, abs=0.05)
