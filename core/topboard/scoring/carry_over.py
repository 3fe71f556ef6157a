"""What a qualifying stage is worth in its final."""

from dataclasses import replace

from topboard.model.entrant import Entrant
from topboard.model.rules import Rules
from topboard.scoring.matchpoints import Matchpoints


def carried_mean(entrant: Entrant, rules: Rules) -> float:
    """A carried percentage, for each matchpoint of the top. The final's scale and tables then cannot falsify it."""
    if entrant.carry_over_percent is None or rules.method != "matchpoints":
        return 0.0
    return entrant.carry_over_percent / 100 - 0.5 + Matchpoints(rules).average


def on_new_scale(entrant: Entrant, was: Rules, rules: Rules) -> Entrant:
    """With its carry-over on another matchpoint scale. Where the zero moves, it moves on the carried boards too."""
    old, new = Matchpoints(was), Matchpoints(rules)
    percent = entrant.carry_over_percent
    if entrant.carry_over_boards and percent is None and old.average != new.average:
        percent = old.percent(0.0)  # what the amount was counted from
    return replace(entrant, carry_over=entrant.carry_over * new.unit / old.unit, carry_over_percent=percent)


def unit_of(rules: Rules) -> object:
    """What a total is counted in. An amount means the same under two sets of rules only if this is equal."""
    matches = rules.matches
    of_boards = {
        "matchpoints": rules.matchpoint_scale,
        "cross_imps": rules.cross_imp_divisor,
        "board_a_match": matches.board_win,
    }
    by_match = rules.method == "imps" or matches.pairs_by_vp
    return matches.scale.replace("discrete", "continuous") if by_match else (rules.method, of_boards.get(rules.method))
