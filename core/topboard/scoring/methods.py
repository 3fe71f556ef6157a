"""The method that the rules name, for pairs and individuals."""

from topboard.model.rules import Rules
from topboard.scoring.matchpoints import Matchpoints
from topboard.scoring.method import Method


def method_for(rules: Rules) -> Method:
    return Matchpoints(rules)
