"""The rules that a PBN file of pairs or individuals was scored by, from its Scoring tag and its program."""

import re
from dataclasses import replace

from topboard.errors import InputError
from topboard.formats.pbn.syntax import Pbn
from topboard.model.rules import PRESETS, ButlerRules, Rules

_RUTER = replace(PRESETS["nordic"], matchpoint_scale="2/1/0")
# Ruter leaves a short board's sum as it is, and gives half the usual IMPs for average plus.
_CROSS = replace(_RUTER, method="cross_imps", neuberg=False, average_plus_imps=1.5)
_CROSS_IMPS = {
    "cross": _CROSS,
    "cross1": replace(_CROSS, cross_imp_divisor="results"),
    "cross2": replace(_CROSS, cross_imp_divisor="comparisons", totals_per_board=True),
}


def rules_of(pbn: Pbn) -> Rules:
    first = pbn.games[0]
    scoring = next(filter(None, (game.get("Scoring") for game in pbn.games)), "") or pbn.meta.get("ScoringType", "")
    words = [word.strip() for word in scoring.lower().split(";")]
    if words[0] in ("matchpoints", "mp"):
        if "norge" in (pbn.meta.get("Generator") or first.get("Application")).lower():
            return PRESETS["nordic"]
        return replace(_RUTER, matchpoint_scale="1/0.5/0") if "mp2" in words else _RUTER
    for word in words:
        if word in _CROSS_IMPS:
            return _CROSS_IMPS[word]
        if butler := re.fullmatch(r"butler(?:-([0-9]{0,2}[02468]))?", word):
            trimmed = ButlerRules(trim_results=int(butler[1] or 2) // 2)  # the number counts both ends
            median = ButlerRules(trim_results=0, trim_percent=50)
            return replace(_RUTER, method="butler", butler=median if "median" in words else trimmed)
    raise InputError(
        f"line {first.line}: Scoring is {scoring!r}, but pairs and individuals are read for MatchPoints, "
        "IMP;Butler (with an even number dropped), IMP;Cross, IMP;Cross1 and IMP;Cross2"
    )
