import json
from fractions import Fraction
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from topboard.errors import InputError
from topboard.model.tiebreak import Tiebreak, check_tiebreaks, tiebreak_named
from topboard.scoring.match_result import MatchResult, match_rows
from topboard.scoring.tiebreaks.crosstable import Crosstable, is_round_robin
from topboard.scoring.tiebreaks.league import rank_matches
from topboard.scoring.tiebreaks.order import Order, TieBreaker


def match(home, away, points, total=20, **more):
    conceded = total - points if away else 0
    return MatchResult(home=home, away=away, home_points=points, away_points=conceded, drawn_points=total / 2, **more)


def split(matches, names, tied):
    ids = list(dict.fromkeys([*tied, *(who for m in matches for who in (m.home, m.away) if who)]))
    table = Crosstable(len(ids), match_rows(matches, {who: column for column, who in enumerate(ids)}))
    columns = np.arange(len(tied))
    breaker = TieBreaker(table, [tiebreak_named(name) for name in names.split()], Order(columns, columns == 0))
    rows = zip(breaker.order.columns, breaker.order.starts, strict=True)
    values = {label: dict(zip(tied, each.tolist(), strict=False)) for label, each in breaker.values.items()}
    found = SimpleNamespace(values=values, explain=lambda who: breaker.explain(ids.index(who), ids.__getitem__))
    return "".join(" " * int(starts) + ids[column] for column, starts in rows).split(), found


def test_koya_counts_an_opponent_on_exactly_half_and_goes_by_games_not_rounds():
    # B has 20 VPs from two matches. C has 18, and a bye that would lift it over the limit.
    matches = [match("A", "B", 8), match("B", "C", 8), match("A", "C", 14), match("C", None, 18)]
    assert split(matches, "koya", "A")[1].values == {"koya": {"A": 8}}


def test_koya_on_the_25_point_scale_asks_for_the_15_of_a_draw():
    matches = [match("A", "B", 16, total=30), match("B", "C", 15, total=30)]
    assert split(matches, "koya", "A")[1].values == {"koya": {"A": 0}}


def test_koya_at_imps_counts_those_at_or_above_average():
    matches = [match("A", "B", -3, total=0), match("A", "C", 9, total=0)]
    assert split(matches, "koya", "A")[1].values == {"koya": {"A": -3}}


def test_buchholz_and_its_cuts():
    matches = [match("A", who, 0) for who in "BCD"] + [match("B", None, 30), match("C", None, 20), match("D", None, 10)]
    values = split(matches, "buchholz buchholz_cut1 buchholz_median buchholz_cut9", "A")[1].values
    assert [each["A"] for each in values.values()] == [50 + 40 + 30, 50 + 40, 40, 0]


def test_a_bye_is_an_opponent_with_one_s_own_total_and_no_win():
    values = split([match("A", "B", 15), match("A", None, 12)], "buchholz sonneborn_berger wins", "A")[1].values
    assert [each["A"] for each in values.values()] == [5 + 27, 15 * 5 + 12 * 27, 1]


def test_a_match_in_play_does_not_count():
    assert split([match("A", "B", 20, complete=False)], "wins", "AB")[0] == ["AB"]


def test_direct_encounter_averages_repeat_meetings():
    groups, breaker = split([match("A", "B", 14), match("B", "A", 16)], "direct_encounter", "AB")
    assert (groups, breaker.values["direct_encounter"]) == (["B", "A"], {"A": 9, "B": 11})


@pytest.mark.parametrize(("won_by", "groups"), [(20, ["A", "BC"]), (14, ["A", "BC"]), (13, ["ABC"])])
def test_where_some_have_not_met_a_lead_counts_only_if_it_is_safe(won_by, groups):
    # B or C could still take 20 from the other: 26 against A's 28, or 27 against A's 26.
    assert split([match("A", "B", won_by), match("A", "C", won_by)], "direct_encounter", "ABC")[0] == groups


def test_imp_quotient_and_a_zero_divisor():
    imps = {"A": (150, 120), "B": (1, 0), "C": (0, 0), "D": (0, 5)}
    matches = [match(who, "Z", 10, home_imps=won, away_imps=lost) for who, (won, lost) in imps.items()]
    groups, breaker = split(matches, "imp_quotient", "ABCD")
    assert groups == ["B", "A", "C", "D"]
    assert breaker.values["imp_quotient"] == {"A": 1.25, "B": 1, "C": 1, "D": 0}
    json.dumps(breaker.explain("B"), allow_nan=False)


def test_float_noise_breaks_no_tie():
    matches = [match("A", "X", 0.1), match("A", "Y", 0.2), match("B", "X", 0.3), match("B", "Y", 0)]
    assert 0.1 + 0.2 != 0.3
    assert split(matches, "koya", "AB")[0] == ["AB"]


@pytest.mark.parametrize(
    ("meetings", "expected"),
    [
        ("AB AC BC", True),
        ("AB BA", True),
        ("AB AC BC DE DF EF", True),
        ("AB AC", False),
        ("AB CD", False),
        ("AB AC BC BA", False),
    ],
)
def test_what_is_a_round_robin(meetings, expected):
    assert is_round_robin(meetings.split()) is expected


@pytest.mark.parametrize(
    ("tiebreaks", "form", "method", "message"),
    [
        ([Tiebreak(name="imp_quotient")], "pairs", "matchpoints", "no IMP quotient"),
        ([Tiebreak(name="wins")], "individual", "matchpoints", "an individual has none"),
        ([Tiebreak(name="wins")] * 2, "teams", "imps", "listed again"),
        ([Tiebreak(name="wins", cut_lowest=1)], "teams", "imps", "Cuts belong to buchholz"),
        ([Tiebreak(name="koya", limit=40)], "pairs", "butler", "no maximum"),
        ([Tiebreak(name="sonneborn_berger")], "pairs", "cross_imps", "can be negative"),
    ],
)
def test_senseless_settings_are_refused(tiebreaks, form, method, message):
    with pytest.raises(InputError, match=message):
        check_tiebreaks(tiebreaks, form=form, method=method)


class Model:
    """The same rules in exact fractions, by brute force. `scores[a, b]` is what a took from b, out of 1."""

    def __init__(self, scores):
        self.scores = scores
        self.players = sorted({a for a, _ in scores})
        self.against = {a: {b: points for (who, b), points in scores.items() if who == a} for a in self.players}
        self.total = {a: sum(met.values()) for a, met in self.against.items()}
        self.share = {a: self.total[a] / len(met) for a, met in self.against.items()}
        self.shares = sorted({*self.share.values()})

    def koya(self, a, limit):
        return sum(points for b, points in self.against[a].items() if self.share[b] >= limit)

    def key(self, name, a, tied):
        half, met = Fraction(1, 2), self.against[a]
        shares, totals = self.shares, sorted(self.total[b] for b in met)
        return {
            "koya": lambda: self.koya(a, half),
            "koya_40": lambda: self.koya(a, Fraction(2, 5)),
            "koya_extended": lambda: [self.koya(a, s) for s in [half, *reversed(shares)] if s <= half],
            "koya_reduced": lambda: [self.koya(a, s) for s in [half, *shares] if s >= half],
            "buchholz": lambda: sum(totals),
            "buchholz_cut1": lambda: sum(totals[1:]),
            "buchholz_median": lambda: sum(totals[1:-1]),
            "sonneborn_berger": lambda: sum(points * self.total[b] for b, points in met.items()),
            "wins": lambda: sum(points > half for points in met.values()),
            "wins_and_draws": lambda: sum((points > half) + (points >= half) for points in met.values()),
            "direct_encounter": lambda: self.encounter(a, tied),
        }[name]()

    def encounter(self, a, tied):
        def points(who, scores):
            return sum(scores.get((who, b), 0) for b in tied)

        missing = [pair for pair in combinations(tied, 2) if pair not in self.scores]
        if not missing:
            return points(a, self.scores)
        rest = list(tied)
        while len(rest) > 1:
            # At worst for x and at best for y: y wins every match that it has not played, and x none.
            safe = [
                x
                for x in rest
                if all(
                    points(x, self.scores) > points(y, self.scores) + sum(y in m for m in missing)
                    for y in rest
                    if y != x
                )
            ]
            if not safe:
                break
            if safe == [a]:
                return len(rest)
            rest.remove(safe[0])
        return 0

    def ahead(self, a, tied, names):
        """How many of the tied finish ahead of a."""
        if not names or len(tied) == 1:
            return 0
        keys = {who: self.key(names[0], who, tied) for who in tied}
        still = [who for who in tied if keys[who] == keys[a]]
        again = names[0] == "direct_encounter" and still != tied
        return sum(key > keys[a] for key in keys.values()) + self.ahead(a, still, names if again else names[1:])

    def rank(self, a, names):
        tied = [who for who in self.players if self.total[who] == self.total[a]]
        return 1 + sum(self.total[who] > self.total[a] for who in self.players) + self.ahead(a, tied, names)


NAMES = [
    *("koya", "koya_40", "koya_extended", "koya_reduced", "direct_encounter", "sonneborn_berger"),
    *("buchholz", "buchholz_cut1", "buchholz_median", "wins", "wins_and_draws"),
]


@settings(max_examples=150)
@given(st.randoms(use_true_random=True), st.integers(3, 8), st.sampled_from([1, 0.7]), st.sampled_from([1, 20, 0.3]))
def test_places_agree_with_an_independent_model(random, size, density, total):
    scores, matches = {}, []
    for a, b in combinations("ABCDEFGH"[:size], 2):
        if not matches or random.random() < density:
            scores[a, b] = Fraction(random.randint(0, 2), 2)
            scores[b, a] = 1 - scores[a, b]
            matches.append(match(a, b, float(scores[a, b]) * total, total))
    random.shuffle(matches)
    model = Model(scores)
    for first in NAMES:
        names = list(dict.fromkeys([first, random.choice(NAMES)]))
        rows = rank_matches(matches, [tiebreak_named(name) for name in names])
        assert {row["id"]: row["rank"] for row in rows} == {a: model.rank(a, names) for a in model.players}, names
