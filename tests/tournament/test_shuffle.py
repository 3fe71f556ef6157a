import random
from collections import Counter
from itertools import permutations
from math import comb, sqrt

import pytest

from topboard.model.deal import checked_hands
from topboard.model.shuffle import count_deals, draw_below, holders, shuffled

ALL_DEALS = 53_644_737_765_488_792_839_237_440_000
SHAPES = {"4432": 21.55, "5332": 15.52, "5431": 12.93, "5422": 10.58, "4333": 10.54}  # percent, as published
SUIT = "AKQJT98765432"


def giving(*numbers):
    left = iter(numbers)

    def bits(count):
        assert count == 96
        return next(left)

    return bits


@pytest.mark.parametrize("size", [1, 2])
def test_each_deal_of_a_small_pack_has_one_number(size):
    every = sorted(set(permutations([0, 1, 2, 3] * size)))
    assert [tuple(holders(number, size)) for number in range(count_deals(size))] == every


def test_a_whole_deal_gives_its_number_back():
    def number_of(dealt):
        """How many deals come before it in dictionary order."""
        before = 0
        for at, seat in enumerate(dealt):
            for lower in set(dealt[at:]) & set(range(seat)):
                north, east, south, west = (dealt[at:].count(each) - (each == lower) for each in range(4))
                before += comb(51 - at, north) * comb(east + south + west, east) * comb(south + west, south)
        return before

    rng = random.Random(1)
    for number in (rng.randrange(ALL_DEALS) for _ in range(200)):
        assert number_of(holders(number)) == number


def test_the_ends_of_the_range():
    assert count_deals() == ALL_DEALS
    first, last = shuffled([1, 2], giving(0, ALL_DEALS, 2**96 - 1, ALL_DEALS - 1))
    assert first.pbn == f"N:{SUIT}... .{SUIT}.. ..{SUIT}. ...{SUIT}"
    assert last.pbn == f"N:...{SUIT} ..{SUIT}. .{SUIT}.. {SUIT}..."
    for number in (-1, ALL_DEALS):
        with pytest.raises(ValueError, match=str(number)):
            holders(number)


@pytest.mark.parametrize(("limit", "width"), [(24, 5), (32, 5), (33, 6), (2520, 12)])
def test_every_pattern_of_bits_once_gives_every_number_once(limit, width):
    """A remainder in place of a new draw would give some numbers twice."""
    patterns = random.Random(limit).sample(range(2**width), 2**width)

    def bits(count):
        assert count == width
        return patterns.pop()

    assert sorted(draw_below(limit, bits) for _ in range(limit)) == list(range(limit))


def test_shapes_over_100_000_deals_match_the_table():
    count, bits = 100_000, random.Random(2).getrandbits
    shapes, two_of_clubs, ace_of_spades = Counter(), Counter(), Counter()
    for batch in (shuffled(range(1, 1001), bits) for _ in range(count // 1000)):
        assert checked_hands(batch[0].hands) == batch[0].hands
        for seat, hand in (each for deal in batch for each in deal.hands.items()):
            shapes[seat, *sorted(map(len, hand.split(".")), reverse=True)] += 1
            ace_of_spades[seat] += hand[0] == "A"
            two_of_clubs[seat] += hand[-1] == "2"

    def about(percent):
        return pytest.approx(count * percent / 100, abs=4 * sqrt(count * percent * (100 - percent)) / 100)

    for seat in "NESW":
        assert {shape: shapes[seat, *map(int, shape)] for shape in SHAPES} == {s: about(p) for s, p in SHAPES.items()}
        assert [ace_of_spades[seat], two_of_clubs[seat]] == [about(25)] * 2
