import random
from fractions import Fraction
from itertools import combinations

import pytest

from topboard.scoring.prizes.awards import Contender, Prize, award


def ranking(text):
    """`A B=C D>E`: B and C are level, and so are D and E, whom a tie-break parts."""
    found = []
    for tied in text.split():
        level = len(found) + 1
        for part in tied.split(">"):
            rank = len(found) + 1
            found += [Contender(who, level, rank) for who in part.split("=")]
    return found


def cash(name, *values):
    return [Prize(name, value) for value in values]


def goods(name, *values):
    return [Prize(name, value, indivisible=True) for value in values]


def takings(prizes, lot="", **lists):
    awards = award(prizes, {name: ranking(text) for name, text in lists.items()}, lot)
    return {who: each.each for each in awards for who in each.winners}


CLUB = cash("main", 100, 60, 40) + cash("juniors", 50)


@pytest.mark.parametrize(
    ("prizes", "main", "juniors", "expected"),
    [
        (CLUB, "A B C D E", "C E", {"A": 100, "B": 60, "C": 50, "D": 40}),
        (CLUB, "A=B C D E", "C E", {"A": 80, "B": 80, "C": 50, "D": 40}),
        (CLUB, "A>B C D E", "A E", {"A": 80, "B": 80, "C": 40, "E": 50}),
        # A junior who is tied brings the junior prize to the tie, unless it is better kept.
        (CLUB, "A B=C D E", "C E", {"A": 100, "B": 55, "C": 55, "D": 40}),
        (CLUB, "A B C=D E", "C E", {"A": 100, "B": 60, "C": 50, "D": 40}),
        (cash("main", 100) + cash("juniors", 20, 20), "A=B C D", "B=C D", {"A": 50, "B": 50, "C": 20, "D": 20}),
        (cash("main", 50) + cash("juniors", 50), "A B C", "A C", {"A": 50, "C": 50}),
        (cash("juniors", 50) + cash("main", 50), "A B C", "A C", {"A": 50, "B": 50}),
        (goods("main", 30, 20), "B>A C", "", {"B": 30, "A": 20}),
        # A share of the cash is better than the wine, which passes down.
        (cash("main", 100) + goods("main", 10), "A=B C", "", {"A": 50, "B": 50, "C": 10}),
        (cash("main", 100) + goods("main", 60), "A>B C", "", {"A": 100, "B": 60}),
    ],
)
def test_worked_examples(prizes, main, juniors, expected):
    assert takings(prizes, main=main, juniors=juniors) == expected


def test_a_lot_is_fixed_even_and_only_the_last_resort():
    def cup(text, lot):
        (won,) = award(goods("main", 0), {"main": ranking(text)}, str(lot))
        return *won.winners, won.by_lot

    drawn = [cup("A=B>C", lot) for lot in range(200)]
    assert drawn == [cup("B=A>C", lot) for lot in range(200)]
    assert set(drawn) == {("A", True), ("B", True)}
    assert 75 < drawn.count(("A", True)) < 125
    assert {cup("B>A=C", lot) for lot in range(20)} == {("B", False)}


def random_contest(rng, *, ties, indivisible):
    lists = {}
    for name in range(rng.randint(1, 4)):
        members = rng.sample("ABCDEFG", rng.randint(1, 7))
        lists[name] = ranking("".join(rng.choice(" ==>" if ties else " ") + who for who in members)[1:])
    values = (10, 20, 20, 30, 50, 60, 100)
    count = rng.randint(1, 8)
    return [Prize(rng.choice([*lists]), rng.choice(values), rng.random() < indivisible) for _ in range(count)], lists


def test_without_ties_it_is_as_if_winners_came_up_and_handed_back_the_lesser_prize():
    rng = random.Random(1)
    for _ in range(500):
        prizes, lists = random_contest(rng, ties=False, indivisible=0.4)
        queues = [[each.id for each in lists[prize.ranking]] for prize in prizes]
        holds, on_table = {}, rng.sample(range(len(prizes)), len(prizes))
        while on_table:
            if queues[number := on_table.pop()]:
                who = queues[number].pop(0)
                holds[who], *back = sorted({number, holds.get(who, number)}, key=lambda n: (-prizes[n].value, n))
                on_table += back
        awards = award(prizes, lists, "")
        assert {each.winners: each.prizes for each in awards} == {frozenset(who): (n,) for who, n in holds.items()}


def test_with_ties_nobody_has_cause_to_complain():
    rng = random.Random(2)
    for _ in range(1500):
        prizes, lists = random_contest(rng, ties=True, indivisible=0.3)
        awards = award(prizes, lists, "lot")
        got = {who: each.each for each in awards for who in each.winners}
        given = {number: each for each in awards for number in each.prizes}
        assert len(got) == sum(len(each.winners) for each in awards)
        assert len(given) == sum(len(each.prizes) for each in awards)
        for each in awards:
            assert each.each * len(each.winners) == sum(prizes[number].value for number in each.prizes)
            assert len(each.prizes) <= len(each.winners)
            assert len(each.winners) == 1 or not any(prizes[number].indivisible for number in each.prizes)
        for number, prize in enumerate(prizes):
            listed = lists[prize.ranking]
            takers = [each.level for each in listed if number in given and each.id in given[number].winners]
            assert takers or number not in given
            passed_over = [each.id for each in listed if each.level < max(takers, default=99)]
            if len({prizes[n].ranking for n in given[number].prizes} if takers else ()) > 1:
                passed_over = [each.id for each in listed if each.level < min(takers)]
            assert all(got.get(who, 0) >= prize.value for who in passed_over), (prizes, lists)


def test_overlapping_ties_share_as_a_search_of_every_group_does():
    """The group that can share the most a head, from prizes that only its members can claim, does so first."""

    def groups(items):
        return (set(each) for size in range(len(items)) for each in combinations(items, size + 1))

    def claims_of(prizes, lists, out):
        claims = {}
        for number, prize in sorted(prizes.items(), key=lambda each: -each[1].value):
            listed = [each for each in lists[prize.ranking] if each.id not in out]
            for level in sorted({each.level for each in listed}):
                tried = {**claims, number: {each.id for each in listed if each.level == level}}
                if all(sum(tied <= group for tied in tried.values()) <= len(group) for group in groups("ABCDEFG")):
                    claims = tried
                    break
        return claims

    rng = random.Random(3)
    for _ in range(150):
        prizes, lists = random_contest(rng, ties=True, indivisible=0)
        expected, left = {}, dict(enumerate(prizes))
        while claims := claims_of(left, lists, expected):
            own = [(g, [n for n, tied in claims.items() if tied <= g]) for g in groups(set().union(*claims.values()))]
            shares = [(Fraction(sum(left[n].value for n in numbers), len(g)), g, numbers) for g, numbers in own]
            share, group, numbers = max(shares, key=lambda each: (each[0], len(each[1])))
            expected |= dict.fromkeys(group, share)
            left = {n: prize for n, prize in left.items() if n not in numbers}
        assert {who: each.each for each in award(prizes, lists, "") for who in each.winners} == expected
