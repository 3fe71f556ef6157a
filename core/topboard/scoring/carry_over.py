"""What a qualifying stage is worth in its final, and what an amount is worth under other rules."""

from dataclasses import replace

from topboard.model.entrant import Entrant
from topboard.model.rules import Rules
from topboard.scoring.matchpoints import Matchpoints


def carried_mean(entrant: Entrant, rules: Rules) -> float:
    """A carried percentage, for each matchpoint of the top. The final's scale and tables then cannot falsify it."""
    if entrant.carry_over_percent is None or rules.method != "matchpoints":
        return 0.0
    return entrant.carry_over_percent / 100 - 0.5 + Matchpoints(rules).average


def exchange_rate(was: Rules, rules: Rules) -> float | None:
    """What a point under the first rules is under the second. Only the matchpoint scales have an exact rate."""
    return Matchpoints(rules).unit / Matchpoints(was).unit if _by_percent(was) and _by_percent(rules) else None


def on_new_scale(entrant: Entrant, was: Rules, rules: Rules) -> Entrant:
    """With its carry-over on another matchpoint scale. Where the zero moves, it moves on the carried boards too."""
    old, new = Matchpoints(was), Matchpoints(rules)
    percent = entrant.carry_over_percent
    if entrant.carry_over_boards and percent is None and old.average != new.average:
        percent = old.percent(0.0)  # what the amount was counted from
    return replace(entrant, carry_over=entrant.carry_over * new.unit / old.unit, carry_over_percent=percent)


def without_amounts(entrant: Entrant, was: Rules, rules: Rules) -> Entrant:
    """Without the carry-over or the handicap, if it would mean something else under the new rules."""
    if unit_of(was) != unit_of(rules):
        entrant = entrant.without_carry_over()
    return entrant if _handicap_unit(was) == _handicap_unit(rules) else replace(entrant, handicap=0.0)


def unit_of(rules: Rules) -> object:
    """What a total is counted in. An amount means the same under two sets of rules only if this is equal."""
    matches = rules.matches
    of_boards = {
        "matchpoints": rules.matchpoint_scale,
        "cross_imps": rules.cross_imp_divisor,
        "board_a_match": matches.board_win,
    }
    if rules.method != "imps" and not matches.pairs_by_vp:
        return rules.method, of_boards.get(rules.method)
    if matches.scale == "own_table":  # a table that is only corrected still has the same most for a win
        return matches.scale, max((band.winner for band in matches.own_table), default=0)
    return matches.scale.replace("discrete", "continuous")


def _handicap_unit(rules: Rules) -> object:
    """A handicap is added to the figure that is shown, which need not be the total."""
    return "percent" if _by_percent(rules) else (unit_of(rules), rules.totals_per_board)


def _by_percent(rules: Rules) -> bool:
    return rules.method == "matchpoints" and not rules.matches.pairs_by_vp
