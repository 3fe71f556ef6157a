"""The Scoring tag (section 3.4.12): the rules that it and the file's program stand for, and the tag for given rules."""

import re
from collections.abc import Sequence
from dataclasses import replace

from topboard.errors import InputError
from topboard.formats.pbn.games import Pbn
from topboard.formats.pbn.tables import TableRow
from topboard.model.presets import overridden
from topboard.model.rules import PRESETS, ButlerRules, Rules

_RUTER = replace(PRESETS["nordic"], matchpoint_scale="2/1/0")
_MATCHPOINTS = {"matchpoints", "matchpoint", "mp", "mps", "mp1", "mp2"}
_IMPS = {"imp", "imps", "experts"}
# CrossRoot and ButlerPercent are Topboard's: the standard's list is open, and its nearest would misstate the method.
_CROSS = {"none": "Cross", "results": "Cross1", "comparisons": "Cross2", "root": "CrossRoot"}
_DIVISORS = {word.lower(): divisor for divisor, word in _CROSS.items()} | {"cavendish": "none"}
_BUTLER = re.compile(r"butler(?:-([0-9]{0,4}[02468]))?|butlerpercent-([0-9]{1,2}(?:\.[0-9]{1,20})?)|mean|median|datum")
_FRENCH = re.compile(r"magic contest france")
_NOT_APPLIED = re.compile(r"experts|oldmp|mitchell[234]|ascherman|bastille|emp|imp_19[0-9]{2}|instant")


def scoring_tag(rules: Rules) -> str:
    if rules.method == "matchpoints":
        return "MatchPoints;MP2" if rules.matchpoint_scale == "1/0.5/0" else "MatchPoints;MP1"
    if rules.method == "cross_imps":
        return f"IMP;{_CROSS[rules.cross_imp_divisor]}"
    if rules.method != "butler":
        return "BAM" if rules.method == "board_a_match" else "IMP"
    results, percent = rules.butler.trim_results, rules.butler.trim_percent  # off each end; the tag counts both
    if percent:
        return "IMP;Butler;Median" if percent == 50 else f"IMP;ButlerPercent-{2 * percent:g};Mean"
    return f"IMP;Butler-{2 * results};Mean" if results else "IMP;Butler;Mean"


def scoring_of(pbn: Pbn) -> list[str]:
    """The tag's fields, in lower case and without spaces."""
    text = pbn.first("Scoring") or pbn.meta.get("ScoringType", "")
    return [word for word in "".join(text.lower().split()).split(";") if word]


def program_of(pbn: Pbn) -> str:
    return f"{pbn.first('Application')} {pbn.meta.get('Generator', '')}".lower().strip()


def by_topboard(pbn: Pbn) -> bool:
    return program_of(pbn).startswith("topboard")


def rules_of(pbn: Pbn, results: Sequence[TableRow], notes: list[str]) -> Rules:
    """Of pairs or individuals. What has to be assumed goes in `notes`."""
    words, own = scoring_of(pbn), by_topboard(pbn)
    base = Rules() if own else _RUTER
    notes += not_applied(pbn)
    if not words and not pbn.has_column("ScoreTable", "IMP_NS"):
        notes.append("The file does not say how it was scored, so matchpoints are assumed.")
        words = ["mp"]
    if words and words[0] in _MATCHPOINTS:
        return _matchpoints(base, words, program_of(pbn), results)
    divisor = next((_DIVISORS[word] for word in words if word in _DIVISORS), None)
    if divisor and not own:  # Ruter leaves a short board's sum as it is, and gives half the usual IMPs for average plus
        base = replace(base, neuberg=False, average_plus_imps=1.5, totals_per_board=divisor == "comparisons")
    if own and pbn.has_column("TotalScoreTable", "MeanIMP"):
        base = replace(base, totals_per_board=True)
    if divisor:
        return overridden(base, {"method": "cross_imps", "cross_imp_divisor": divisor}, "pairs")
    datums = [word for word in words if word.startswith("butler") or _BUTLER.fullmatch(word)]
    if datums and (found := _BUTLER.fullmatch(max(datums, key=len))):
        percent = 50 if "median" in words else float(found[2] or 0) / 2
        butler = ButlerRules(trim_results=0 if percent else min(int(found[1] or 0) // 2, 10_000), trim_percent=percent)
        return replace(base, method="butler", butler=butler)
    if not datums and (not words or words[0] in _IMPS or "cross" in words[0] or words[0].startswith("ximp")):
        return _assumed_imps(pbn, base, notes)
    raise InputError(
        f"line {pbn.games[0].line}: Scoring is {pbn.first('Scoring')!r}, but pairs and individuals are read for "
        "MatchPoints, IMP;Butler (with an even number dropped), IMP;Cross, IMP;Cross1 and IMP;Cross2"
    )


def not_applied(pbn: Pbn) -> list[str]:
    """Warnings of what the file asks for and Topboard does not do."""
    asked = [word for word in dict.fromkeys(scoring_of(pbn)) if _NOT_APPLIED.fullmatch(word)]
    asked += ["FrenchMP"] * (pbn.first("FrenchMP").lower() == "yes")
    notes = [f"The file's scoring has {word!r}, which Topboard does not apply." for word in asked]
    if len({"".join(game.get("Scoring").lower().split()) for game in pbn.games} - {""}) > 1:
        notes.append("The file's boards differ in their Scoring, and all are scored as the first.")
    return notes + pbn.repeats("Scoring", "Vulnerable")


def _matchpoints(base: Rules, words: list[str], program: str, results: Sequence[TableRow]) -> Rules:
    if "norge" in program or _zero_based(results):
        return replace(base, matchpoint_scale="zero_based")
    scaled = replace(base, matchpoint_scale="1/0.5/0") if "mp2" in words else base
    return replace(scaled, board_decimals=1) if _FRENCH.search(program) else scaled


def _zero_based(results: Sequence[TableRow]) -> bool:
    """No modifier says so, but only on that scale is one side's gain the other's minus."""
    points = [(ns, ew) for row in results if (ns := row.get("MP_NS")).strip("-0.,") and (ew := row.get("MP_EW"))]
    return 2 * sum(ns == f"-{ew}" or ew == f"-{ns}" for ns, ew in points) > len(points)


def _assumed_imps(pbn: Pbn, base: Rules, notes: list[str]) -> Rules:
    if any(pbn.has_column("ScoreTable", column) for column in ("ButlerDatum", "Datum")):
        notes.append("The file does not say how its datum was found, so one result is dropped at each end.")
        return replace(base, method="butler")
    notes.append("The file does not say how its IMPs were counted, so cross-IMPs for each comparison are assumed.")
    return replace(base, method="cross_imps", cross_imp_divisor="comparisons")
