"""Matchpoints from nothing, in exact fractions, straight from Law 78A. It shares no code with the scorer."""

from collections import defaultdict
from fractions import Fraction


def matchpoint_percentages(lines, tables):
    """`lines` are (board, N-S, E-W, N-S's score); `tables` is how often a full board is played."""
    shares = defaultdict(list)
    for board, ns, ew, score in lines:
        scores = [other[3] for other in lines if other[0] == board]
        earned = sum(2 * (score > other) + (score == other) for other in scores) - 1
        share = (Fraction((earned + 1) * tables, len(scores)) - 1) / (2 * (tables - 1))
        shares[ns].append(share)
        shares[ew].append(1 - share)
    return defaultdict(lambda: Fraction(50), {pair: 100 * sum(got) / len(got) for pair, got in shares.items()})


def rank_of(pair, merits, everyone):
    return 1 + sum(merits[other] > merits[pair] for other in everyone)
