"""Every pairs method from nothing, table against table, in exact fractions. It shares no code with the scorer.

A side's result is a list of (own score, weight), or "+", "=" or "-" for an average.
"""

import math
from collections import defaultdict, namedtuple
from fractions import Fraction

Played = namedtuple("Played", "session section board group ns ew ns_got ew_got")
UPPER_LIMITS = "1 4 8 12 16 21 26 31 36 42 49 59 74 89 109 129 149 174 199 224 249 299 349 399"  # in tens


def imps(difference):
    won = sum(abs(difference) >= 10 * int(limit) + 10 for limit in UPPER_LIMITS.split())
    return won if difference > 0 else -won


def half_up(value, step):
    return (1 if value > 0 else -1) * math.floor(abs(value) / step + Fraction(1, 2)) * step


def top(rules, tables):
    if rules.method == "matchpoints":
        return (tables - 1) * (1 if rules.matchpoint_scale == "1/0.5/0" else 2)
    return tables - 1 if (rules.method, rules.cross_imp_divisor) == ("cross_imps", "none") else 1


def from_percent(rules, percent):
    return Fraction(percent - (50 if rules.matchpoint_scale == "zero_based" else 0)) / 100


def matchpoints(rules, own, others, tables, other_groups):
    count = len(others) + 1
    earned = sum(w * v * (2 * (s > t) + (s == t)) for s, w in own for other in others for t, v in other)
    percent = 100 * (Fraction((earned + 1) * tables, count) - 1) / (2 * (tables - 1))
    small = {
        "ebu": count == 1 or (count <= 3 and tables >= 3 * count),
        "acbl": count <= 2 or (count == 3 and any(size >= 3 for size in other_groups)),
        "neuberg": False,
    }
    if other_groups and small[rules.small_fouled_groups]:
        percent = {1: 60, 2: 55, 3: 50}[count] + 5 * earned
    return from_percent(rules, percent) * top(rules, tables)


def datum(settings, results, full):
    scale = Fraction(full, len(results)) if settings.scale_short_boards else 1
    pile = sorted([score, weight * scale] for result in results for score, weight in result)
    count = len(results) * scale
    off = min(settings.trim_results + count * Fraction(settings.trim_percent) / 100, Fraction(count - 1, 2))
    for end in (pile, pile[::-1]):
        owed = off
        for entry in end:
            taken = min(owed, entry[1])
            entry[1], owed = entry[1] - taken, owed - taken
    mean = Fraction(sum(score * weight for score, weight in pile)) / sum(weight for _, weight in pile)
    tens = {"fives_away": half_up(mean / 10, 1), "fives_even": round(mean / 10), "towards_zero": int(mean / 10)}
    return 10 * tens.get(settings.rounding, mean / 10)


def compared(rules, own, others, tables, other_groups):
    if rules.method == "matchpoints":
        return matchpoints(rules, own, others, tables, other_groups)
    if not others:
        return 3 * top(rules, tables) if other_groups else 0
    if rules.method == "butler":
        alone = rules.butler.datum_from == "other_tables"
        par = datum(rules.butler, others if alone else [own, *others], tables - alone)
        return sum(weight * imps(score - par) for score, weight in own)
    count = len(others) + 1
    divisors = {
        "comparisons": count - 1,
        "results": count,
        "root": Fraction(math.sqrt(count * (count - 1) / 2)),
        "none": Fraction(count - 1, tables - 1),
    }
    total = sum(w * v * imps(s - t) for s, w in own for other in others for t, v in other)
    return Fraction(total) / divisors[rules.cross_imp_divisor]


def in_the_field(rules, line, side):
    """What this table puts into one direction's comparison, if anything."""
    own, other = (line.ew_got, line.ns_got) if side else (line.ns_got, line.ew_got)
    if not isinstance(own, str):
        return own
    if rules.lone_score_both_ways and not isinstance(other, str):
        return [(-score, weight) for score, weight in other]
    return None


def board_shares(rules, lines, tables):
    """For each entrant, every board's value as a share of its top. `tables` is by (session, section)."""
    step = None if rules.board_decimals is None else Fraction(1, 10**rules.board_decimals)
    real, averages = defaultdict(list), []
    for index, line in enumerate(lines):
        full = tables[line.session, line.section]
        for side, (seated, got) in enumerate(((line.ns, line.ns_got), (line.ew, line.ew_got))):
            if isinstance(got, str):
                averages += [(who, line.session, got, top(rules, full)) for who in seated]
                continue
            groups = defaultdict(list)
            for place, other in enumerate(lines):
                if place != index and other[:3] == line[:3] and (result := in_the_field(rules, other, side)):
                    groups[other.group].append(result)
            value = compared(rules, got, groups.pop(line.group, []), full, [len(each) for each in groups.values()])
            for who in seated:
                real[who, line.session].append(Fraction(half_up(value, step) if step else value) / top(rules, full))
    shares = defaultdict(list)
    for (who, _), got in real.items():
        shares[who] += got
    for who, session, grade, weight in averages:
        sign = "-=+".index(grade) - 1
        share = from_percent(rules, 50 + 10 * sign) if rules.method == "matchpoints" else Fraction(3 * sign)
        if (own := real.get((who, session))) and sign:
            share = (max if sign > 0 else min)(share, sum(own) / len(own))
        shares[who].append(half_up(share * weight, step) / weight if step else share)
    return shares


def totals(rules, lines, tables, entrants, fines):
    """Each entrant's total, factored to the most boards played on the highest top played for."""
    shares = board_shares(rules, lines, tables)
    highest = max(top(rules, tables[line.session, line.section]) for line in lines)
    full = max(map(len, shares.values())) * highest
    average = from_percent(rules, 50) if rules.method == "matchpoints" else 0
    means = {who: sum(shares[who]) / len(shares[who]) if shares[who] else average for who in entrants}
    return {who: means[who] * full + fines[who] for who in entrants}, full
