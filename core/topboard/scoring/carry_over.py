"""What a qualifying stage is worth in its final."""

from topboard.model.entrant import Entrant
from topboard.model.rules import Rules
from topboard.scoring.matchpoints import Matchpoints


def carried_mean(entrant: Entrant, rules: Rules) -> float:
    """A carried percentage, for each matchpoint of the top. The final's scale and tables then cannot falsify it."""
    if entrant.carry_over_percent is None or rules.method != "matchpoints":
        return 0.0
    return entrant.carry_over_percent / 100 - 0.5 + Matchpoints(rules).average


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
