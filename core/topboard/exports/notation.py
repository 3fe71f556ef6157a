"""Scores and awards, written out."""

from topboard.exports.words import Words
from topboard.model.result import Artificial, Award, Outcome


def signed(number: int) -> str:
    return str(number).replace("-", "−")


def side_score(outcome: Outcome, sign: int, words: Words) -> str:
    """What North-South (1) or East-West (-1) got, from their own side."""
    award: Award | None = outcome.ns_award if sign > 0 else outcome.ew_award
    if outcome.status != "played":
        return ""
    if isinstance(award, Artificial):
        return words[f"export.{award.grade}"] if award.percent is None else f"{award.percent:g}%"
    if award is None:
        return signed(sign * (outcome.score or 0))
    several = len(award.scores) > 1
    return " + ".join(f"{share.percent:g}% " * several + signed(sign * share.score) for share in award.scores)
