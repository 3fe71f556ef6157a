"""The running standings against a plain recount, through corrections, deletions, rulings and totals."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from tests.support.teams import MINUS, PLUS, Teams, assigned, bye, match
from topboard.bridge.imps import imps
from topboard.model.match_rules import MatchRules
from topboard.model.result import Artificial, Outcome
from topboard.scoring.victory_points.scales import imp_scale

SCORES = (-620, -100, 0, 110, 120, 420, 430, 1430)


def any_outcome(rng):
    def award():
        weighted = assigned((rng.choice(SCORES), 25), (rng.choice(SCORES), 75))
        return rng.choice([PLUS, MINUS, Artificial(), weighted, None])

    score = rng.choice(SCORES)
    odd = [
        Outcome(score=score, ns_award=award(), ew_award=award()),
        Outcome(score=score, group="B"),
        Outcome(status=rng.choice(["not_played", "late_play", "deleted"])),
    ]
    return rng.choice(odd) if rng.random() < 0.35 else Outcome(score=score)


def held(result, team):
    award = result.outcome.ns_award if team in result.ns else result.outcome.ew_award
    sign = 1 if team in result.ns else -1
    if isinstance(award, Artificial):
        return {"average_plus": 1, "average": 0, "average_minus": -1}[award.grade]
    return [
        (sign * s.score, Fraction(s.percent) / 100) for s in (award or assigned((result.outcome.score, 100))).scores
    ]


def recounted_margin(results, team, other, convert, plus):
    """The team's margin, and the boards that count."""
    real, awards = [], []
    for board in {result.board for result in results}:
        tables = [r for r in results if r.board == board and r.outcome.status == "played"]
        ours, theirs = ([held(r, who) for r in tables] for who in (team, other))
        steps = {got for got in ours if isinstance(got, int)}
        if len(tables) < 2 and not (steps and any(isinstance(got, int) for got in theirs)):
            continue
        if steps:
            awards.append(sum(steps))
        elif tables[0].outcome.group != tables[1].outcome.group:
            awards.append(1)
        else:
            real.append(sum(p * q * convert(a + b) for a, p in ours[0] for b, q in ours[1]))
    own = sum(real) / len(real) if real else 0
    worth = {1: max(plus, own), 0: 0, -1: min(-plus, own)}
    return sum(real) + sum(worth[step] for step in awards), len(real) + len(awards)


def recounted(state, pairings, totals, method, last):
    points = Counter()
    for number, home, away in (pairing for pairing in pairings if pairing[0] <= last):
        results = [r for r in state.entered(number) if home in r.ns + r.ew]
        for team, other, sign in ((home, away, 1), (away, home, -1)):
            if method == "board_a_match":
                margin, boards = recounted_margin(results, team, other, lambda n: (n > 0) - (n < 0), Fraction(1, 5))
                if boards and len(results) == 8 and all(r.outcome.status != "late_play" for r in results):
                    margin *= Fraction(4, boards)
                value = 4 + margin
            else:
                margin, boards = recounted_margin(results, team, other, imps, 3)
                if (home, away) in totals:
                    margin, boards = sign * totals[home, away], 4
                value = margin if method == "net" else imp_scale(MatchRules(), 4).points(float(margin))
            if boards or len(results) == 8:
                points[team] += value
    for number, team in ((1, "5"), (2, "4")):
        begun = [(h, a) for n, h, a in pairings if n >= number and has_begun(state, totals, n, h, a)]
        if begun and number <= last:
            points[team] += {"board_a_match": 4.8, "net": 0, "imps": 12}[method]
    return {team: float(points[team]) for team in state.entrants}


def has_begun(state, totals, number, home, away):
    results = [r for r in state.entered(number) if home in r.ns + r.ew]
    return (home, away) in totals or len(results) == 8 or recounted_margin(results, home, away, imps, 3)[1]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("method", ["imps", "net", "board_a_match"])
def test_teams(method, seed):
    rng = random.Random(seed)
    pairings = [(1, "1", "2"), (1, "3", "4"), (2, "1", "3"), (2, "5", "2")]
    seating = bye("5") + bye("4", round=2)
    for place, (number, home, away) in enumerate(pairings):
        seating += match(home, away, range(4 * number - 3, 4 * number + 1), round=number, table=place % 2 * 2 + 1)
    rules = {"matches": {"scale": "imps"}} if method == "net" else {"method": method}
    room, totals = Teams(seating, 5, **rules), {}
    slots = [slot for sitting in seating for slot in sitting.slots]
    for _ in range(150):
        _, home, away = rng.choice(pairings)
        if (home, away) in totals and rng.random() < 0.3:
            room.total(f"{home}v{away}", 0, 0, delete=True)
            del totals[home, away]
        elif method != "board_a_match" and rng.random() < 0.05:
            totals[home, away] = rng.randint(-20, 20)
            room.total(f"{home}v{away}", 20 + totals[home, away], 20)
        else:
            slot = rng.choice(slots)
            room.enter(slot.table, slot.board, any_outcome(rng), slot.round)
        for last in (1, 2):
            assert room.scores(last) == pytest.approx(recounted(room.state, pairings, totals, method, last), abs=1e-5)
    assert room.rebuilt().standings().places() == room.state.standings().places()
