"""The method that the rules name, for pairs and individuals."""

from topboard.model.rules import Rules
from topboard.scoring.imp_pairs import Butler, CrossImps
from topboard.scoring.matchpoints import Matchpoints
from topboard.scoring.method import Method


def method_for(rules: Rules) -> Method:
    if rules.method == "butler":
        return Butler(rules)
    if rules.method == "cross_imps":
        return CrossImps(rules)
    return Matchpoints(rules)
