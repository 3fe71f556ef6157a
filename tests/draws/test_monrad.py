import random
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from topboard.draws.pairing import pair_off
from topboard.draws.plan import advice_on_length


def every_draw(field):
    """In ranking order: the leader's opponent from the top down, then the same for the rest."""
    if not field:
        yield []
    for opponent in field[1:]:
        for rest in every_draw([who for who in field[1:] if who != opponent]):
            yield [(field[0], opponent), *rest]


def brute_force(field, met, byes):
    def cost(draw):
        again = sorted(field.index(who) for a, b in draw if b in met[a] for who in (a, b))
        return len(again), [-place for place in again]

    def best(others):
        return min(every_draw(others), key=cost)

    if len(field) % 2 == 0:
        return best(field), None
    due = [who for who in reversed(field) if byes[who] == min(byes.values())]
    return min(((best([who for who in field if who != bye]), bye) for bye in due), key=lambda each: cost(each[0])[0])


@settings(max_examples=600)
@given(st.integers(2, 10), st.floats(0, 1), st.integers(0, 10**6))
def test_the_draw_equals_a_brute_force_search(size, density, seed):
    rng = random.Random(seed)
    field = [str(number) for number in rng.sample(range(1, 30), size)]
    met = {who: set() for who in field}
    for a, b in combinations(field, 2):
        if rng.random() < density:
            met[a].add(b)
            met[b].add(a)
    byes = {who: int(rng.random() < 0.4) for who in field}

    drawn = pair_off(field, met, byes)

    assert (drawn.tables, drawn.bye) == brute_force(field, met, byes)
    assert drawn.rematches == [(a, b) for a, b in drawn.tables if b in met[a]]


def test_a_dead_end_is_repaired_from_the_bottom():
    assert pair_off("ABCDEF", {"E": {"F"}, "F": {"E"}}, {}).tables == [("A", "B"), ("C", "E"), ("D", "F")]


def test_a_large_field_has_no_rematch_through_half_its_size():
    """Dirac's theorem promises a draw that far; a steady ranking makes the most dead ends."""
    field = [str(number) for number in range(100)]
    met = {who: set() for who in field}
    for _ in range(50):
        tables = pair_off(field, met, {}).tables
        assert sorted(who for table in tables for who in table) == sorted(field)
        for a, b in tables:
            assert b not in met[a]
            met[a].add(b)
            met[b].add(a)


def test_advice_on_length():
    assert [rounds for rounds in range(1, 60) if not advice_on_length(60, rounds)] == list(range(15, 25))
    assert advice_on_length(19, 3) is None
    assert advice_on_length(200, 35) is None
