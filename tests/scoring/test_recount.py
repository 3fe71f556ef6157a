"""The incremental scorer against an exact recount, with rulings mixed in and results in any order."""

import random
from collections import Counter
from fractions import Fraction
from typing import get_args

import pytest

from tests.support import exact
from tests.support.room import Room
from topboard.model.result import Artificial, Assigned, Outcome, Weighted
from topboard.model.sitting import Sitting
from topboard.movements.checker import FaultKind
from topboard.tournament.results.adjustments import Adjust
from topboard.tournament.seating.publishing import PublishSeating

SCORES = [-620, -100, -50, 0, 110, 140, 170, 420, 420, 450, 980]
GRADES = {"+": "average_plus", "=": "average", "-": "average_minus"}


def settings(rng):
    trim = rng.choice([{"trim_results": n} for n in (0, 1, 2)] + [{"trim_percent": p} for p in (5, 12.5, 50)])
    return {
        "sections": rng.choice(["across", "apart"]),
        "small_fouled_groups": rng.choice(["ebu", "acbl", "neuberg"]),
        "cross_imp_divisor": rng.choice(["comparisons", "none", "results", "root"]),
        "butler": {
            **trim,
            "rounding": rng.choice(["fives_away", "fives_even", "towards_zero", "none"]),
            "datum_from": rng.choice(["all_tables", "other_tables"]),
            "scale_short_boards": rng.random() < 0.5,
        },
    }


def seating(rng, entrants, per_side):
    """Two sessions of two rounds and one board each: seven tables in two sections, then four."""
    for number in (1, 2, 3, 4):
        ids = iter(rng.sample(entrants, len(entrants)))
        for table in range(1, 8 if number < 3 else 5):
            ns, ew = (tuple(next(ids) for _ in range(per_side)) for _ in "12")
            place = {"section": "AB"[table > 4], "session": (number + 1) // 2}
            yield Sitting(round=number, table=table, ns=ns, ew=ew, boards=(number % 2 + 1,), **place)


def award(rng):
    """As Topboard takes it, and as the recount does, from North-South's side."""
    if rng.random() < 0.5:
        grade = rng.choice("+=-")
        return Artificial(grade=GRADES[grade]), grade
    parts = [(rng.choice(SCORES), percent) for percent in rng.choice([(100,), (60, 40), (25, 25, 50)])]
    return Assigned(scores=tuple(Weighted(score=s, percent=p) for s, p in parts)), [
        (score, Fraction(percent, 100)) for score, percent in parts
    ]


def outcome_and_sides(rng):
    if rng.random() < 0.12:
        return Outcome(status=rng.choice(["deleted", "not_played", "late_play", "pending"])), None
    score = rng.choice(SCORES)
    table, ruling = (None, [(score, 1)]), award(rng)
    ns, ew = rng.choice([(table, table)] * 6 + [(ruling, ruling), (ruling, table), (ruling, award(rng))])
    outcome = Outcome(score=score, ns_award=ns[0], ew_award=ew[0], group="fouled" if rng.random() < 0.2 else "")
    return outcome, (ns[1], ew[1] if isinstance(ew[1], str) else [(-score, weight) for score, weight in ew[1]])


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("form", ["pairs", "individual"])
@pytest.mark.parametrize("method", ["matchpoints", "butler", "cross_imps"])
def test_incremental_standings_equal_an_exact_recount(method, form, seed):
    rng = random.Random(f"{method} {form} {seed}")
    per_side = 1 if form == "pairs" else 2
    room = Room(14 * per_side, form, ["standard", "nordic", "ebu", "acbl"][seed % 4], method=method, **settings(rng))
    rules, entrants = room.state.rules, list(room.state.entrants)
    sittings = tuple(seating(rng, entrants, per_side))
    room.do(PublishSeating(sittings=sittings, allow=get_args(FaultKind)))
    apart = rules.sections == "apart"
    tables = Counter((s.session, s.section * apart) for s in sittings if s.round % 2)
    versions, lines, fines = {}, {}, Counter()
    for step in range(60):
        sitting = rng.choice(sittings)
        slot, (outcome, sides) = sitting.slots[0], outcome_and_sides(rng)
        versions[slot] = room.do(room.result(*slot, outcome, replaces=versions.get(slot))).id
        lines.pop(slot, None)
        if sides:
            where = sitting.session, sitting.section * apart, slot.board, outcome.group
            lines[slot] = exact.Played(*where, sitting.ns, sitting.ew, *sides)
        if rng.random() < 0.05:
            fined = rng.choice(entrants)
            fines[fined] -= 2
            room.do(Adjust(entrant=fined, amount=-2, round=1))
        places = room.places()
        if lines and step % 4 == 3:
            expected, full = exact.totals(rules, list(lines.values()), tables, entrants, fines)
            for who, place in places.items():
                assert place.score == pytest.approx(float(expected[who]), abs=2e-6)
                assert place.rank == 1 + sum(other > expected[who] + Fraction(1, 10**8) for other in expected.values())
                if method == "matchpoints":
                    percent = 100 * expected[who] / full + 50 * (rules.matchpoint_scale == "zero_based")
                    assert place.percent == pytest.approx(float(percent), abs=2e-6)
    assert room.rebuilt().standings().places() == list(places.values())
    for who, place in places.items():
        check_that_it_adds_up(room.state.scorer.explain(who), place)


@pytest.mark.parametrize("rulings", [False, True])
@pytest.mark.parametrize("form", ["pairs", "individual"])
@pytest.mark.parametrize("method", ["matchpoints", "butler", "cross_imps"])
def test_a_large_field_scores_the_same_all_at_once_as_result_by_result(method, form, rulings):
    rng, size = random.Random(f"{method} {form}"), 1 if form == "pairs" else 2
    room = Room(120 * size, form, method=method, sections="apart" if rulings else "across")
    sides = [tuple(str(at * size + n + 1) for n in range(size)) for at in range(120)]
    sittings = [
        Sitting(round=1, table=n + 1, ns=sides[n], ew=sides[n + 60], boards=(1, 2, 3, 4), section="AB"[n % 2])
        for n in range(60)
    ]
    room.do(PublishSeating(sittings=tuple(sittings)))
    room.places()
    slots, versions = [slot for sitting in sittings for slot in sitting.slots], {}

    def enter(slot):
        outcome = outcome_and_sides(rng)[0] if rulings else Outcome(score=rng.choice(SCORES))
        versions[slot] = room.do(room.result(*slot, outcome, replaces=versions.get(slot))).id

    for slot in slots:
        enter(slot)
        room.state.standings()
    one_by_one = room.places()
    room.state.cache.scorer = None
    assert room.places() == one_by_one
    for slot in rng.sample(slots, 30):
        enter(slot)
    assert room.rebuilt().standings().places() == list(room.places().values())


def check_that_it_adds_up(explained, place):
    scored, total = [row for row in explained["boards"] if row["value"] is not None], explained["total"]
    assert len(scored) == place.boards
    assert sum(row["value"] * row["factor"] for row in scored) == pytest.approx(total["earned"], abs=1e-4)
    assert sum(row["weight"] * row["factor"] for row in scored) == pytest.approx(total["played_for"], abs=1e-4)
    assert total["factored"] + sum(fine["amount"] for fine in explained["adjustments"]) == pytest.approx(place.score)
    for row in scored:
        if row["comparison"]:
            weighted = sum(part["share"] * part["value"] for part in row["comparison"]["own"])
            assert weighted == pytest.approx(row["value"], abs=0.0051)
