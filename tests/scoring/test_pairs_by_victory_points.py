"""Pairs ranked on victory points, against a recount that shares no code with the scorer."""

import math
import random
from collections import Counter
from fractions import Fraction

import pytest

from tests.support import exact
from tests.support.teams import MINUS, PLUS, Teams, assigned, bye
from topboard.exports.pbn import write_pbn
from topboard.exports.report import Report
from topboard.formats.results import read_results
from topboard.formats.script import tournament_of
from topboard.model.match import MatchRuling
from topboard.model.result import Artificial, Outcome
from topboard.model.sitting import Sitting
from topboard.tournament.matches.commands import RuleOnMatch

SCORES = (-620, -100, 0, 110, 120, 420, 430, 1430)
TABLES = {1: ("12", "34", "56"), 2: ("13", "25", "47")}
# The published limits for eight boards: the EBU's for percentages, and the WBF's discrete ones for IMPs.
PERCENT_LIMITS = [Fraction(n) for n in "50.65 51.98 53.33 54.74 56.23 57.83 59.64 61.75 64.40 68.35".split()]
IMP_LIMITS = (0, 3, 6, 9, 12, 16, 20, 25, 30, 38)


def swiss_pairs(method="matchpoints", **matches):
    seating = bye("7") + bye("6", round=2)
    for number, tables in TABLES.items():
        boards = tuple(range(8 * number - 7, 8 * number + 1))
        seating += [
            Sitting(round=number, table=t, ns=(a,), ew=(b,), boards=boards) for t, (a, b) in enumerate(tables, 1)
        ]
    return Teams(seating, 7, "pairs", method=method, matches={"pairs_by_vp": True, "scale": "wbf_discrete", **matches})


def any_result(rng):
    """An outcome, and what the recount makes of it for each side."""
    one, other = rng.choice(SCORES), rng.choice(SCORES)
    quarter = Fraction(1, 4)
    weighted = assigned((one, 25), (other, 75))
    return rng.choice(
        [
            *[(Outcome(score=one), [(one, 1)], [(-one, 1)])] * 6,
            (Outcome(ns_award=PLUS, ew_award=MINUS), "+", "-"),
            (Outcome(ns_award=Artificial(), ew_award=PLUS), "=", "+"),
            (Outcome(score=one, ns_award=weighted), [(one, quarter), (other, 1 - quarter)], [(-one, 1)]),
            (Outcome(status="deleted"), None, None),
        ]
    )


def victory_points(method, shares):
    if method == "matchpoints":
        lead = 100 * sum(shares) / len(shares) - 50
        steps = sum(50 + abs(lead) > limit for limit in PERCENT_LIMITS)
    else:
        lead = sum(shares)
        steps = sum(exact.half_up(abs(lead), 1) > limit for limit in IMP_LIMITS)
    return 10 + math.copysign(steps, lead)


def recounted(rules, lines, rulings, last):
    totals = Counter()
    for number in range(1, last + 1):
        own = [line for slot, line in lines.items() if slot.round == number]
        shares = exact.board_shares(rules, own, {(1, ""): 3})
        for meeting in TABLES[number]:
            ruling, named = rulings.get((number, meeting), (None, None))
            for who in meeting:
                if ruling == "defaulted":
                    totals[who] += 0 if who == named else 12
                elif shares[who]:
                    points = victory_points(rules.method, shares[who])
                    totals[who] += 5 + 0.75 * points if who == named else points
        totals["76"[number - 1]] += 12 * any(slot.round >= number for slot in lines)
    return {who: totals[who] for who in "1234567"}


@pytest.mark.parametrize("method", ["matchpoints", "butler", "cross_imps"])
def test_the_running_totals_equal_a_recount(method):
    rng, room, lines, rulings = random.Random(method), swiss_pairs(method), {}, {}
    seats = [(slot, sitting) for sitting in room.state.seating.sittings() for slot in sitting.slots]
    for step in range(160):
        (slot, sitting), (outcome, *sides) = rng.choice(seats), any_result(rng)
        if step % 12 == 11:
            ruling, named = rng.choice(["defaulted", "mismatched", None]), rng.choice(sitting.entrants)
            rulings[slot.round, "".join(sitting.entrants)] = ruling, ruling and named
            room.rule(f"{slot.round}:{sitting.ew[0]}-{sitting.ns[0]}", **({ruling: (named,)} if ruling else {}))
        room.enter(slot.table, slot.board, outcome, slot.round)
        lines.pop(slot, None)
        if sides[0]:
            lines[slot] = exact.Played(1, "", slot.board, "", sitting.ns, sitting.ew, *sides)
        for last in (1, 2) if step % 2 else ():
            assert room.scores(last) == pytest.approx(recounted(room.state.rules, lines, rulings, last))
    assert room.rebuilt().standings().places() == room.state.standings().places()
    for who, score in room.scores().items():
        matches = room.state.scorer.explain(who)["matches"]
        assert sum(match["points"][match["away"] == who] for match in matches) == pytest.approx(score)


def test_a_default_owes_no_boards_and_can_follow_the_own_average():
    room = swiss_pairs(default_win="own_average")
    for board in range(1, 9):
        for table, score in ((1, 430), (2, 420), (3, 400)):
            room.enter(table, board, score)
    room.rule("2:1-3", defaulted=("3",))
    assert {slot.table for slot in room.state.seating.rounds[2].missing} == {"2", "3"}
    assert (room.scores()["1"], room.scores()["3"]) == (20 + 20, 10 + 0)
    line = room.state.scorer.explain("1")["matches"][1]
    assert (line["match"], line["points_from"]) == ("2:1-3", ["default_win", "default_loss"])
    again = tournament_of(read_results(write_pbn(Report.for_director(room.state)), "saved.pbn"))
    assert again.standings().places() == room.state.standings().places()
    room.rule("2:1-3", points={"1": 13, "3": 9})
    assert (room.scores()["1"], room.scores()["3"]) == (33, 19)
    room.rule("2:1-3")
    assert (room.scores()["1"], len(room.state.seating.rounds[2].missing)) == (20, 24)


def test_what_belongs_to_teams_is_refused():
    room = swiss_pairs()
    assert room.send(RuleOnMatch(match="1:1-2", ruling=MatchRuling(fines={"1": 3}))).code == "bad_ruling"
    assert room.total("1:1-2", 10, 4).code == "not_teams"
