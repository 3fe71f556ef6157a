"""The form of a USEBIO event, and the rules by which the program that wrote it scores."""

import re
from typing import Any

from topboard.errors import InputError
from topboard.formats.usebio.tree import Element
from topboard.model.presets import overridden, preset
from topboard.model.rules import Form, Rules

# By a word in PROGRAM_NAME: a preset, and where the program's published results depart from it.
_PROGRAMS: dict[str, tuple[str, dict[str, Any]]] = {
    "compscore": ("ebu", {"board_decimals": None}),
    "realbridge": ("ebu", {"board_decimals": None}),
    "brian": ("ebu", {"board_decimals": None, "neuberg": False}),
    "scorebridge": ("ebu", {"board_decimals": 1}),
    "acblscore": ("acbl", {}),
    "topboard": ("standard", {}),
}
POINTS = {"matchpoints": "MATCH_POINTS", "butler": "BUTLER_POINTS", "cross_imps": "CROSS_IMP_POINTS"}  # after NS_
# By a word in EVENT_TYPE or a scoring method. The first that fits counts.
_PAIR_METHODS = {"BUTLER": "butler", "CROSS": "cross_imps", "XIMP": "cross_imps", "MATCH": "matchpoints"}


def form_of(event: Element) -> Form:
    kind = event.get("EVENT_TYPE").upper()
    if "INDIV" in kind:
        return "individual"
    if "TEAM" in kind or any(each.all("TEAM") for each in event.below("PARTICIPANTS")):
        return "teams"
    return "pairs"


def rules_of(event: Element, form: Form) -> Rules:
    program = _program(event)
    name, departures = next((found for word, found in _PROGRAMS.items() if word in program), ("ebu", {}))
    settings = _team_settings(event) if form == "teams" else _pair_settings(event)
    return overridden(preset(name), {**departures, **settings}, form)


def adds_short_boards_as_printed(event: Element) -> bool:
    """Compscore prints a short board without Neuberg, but adds it with."""
    return "compscore" not in _program(event)


def zero_based(rules: Rules) -> bool:
    return rules.method == "matchpoints" and rules.matchpoint_scale == "zero_based"


def _program(event: Element) -> str:
    return event.get("PROGRAM_NAME").lower().replace(" ", "")


def _pair_settings(event: Element) -> dict[str, Any]:
    kind, stated = event.get("EVENT_TYPE").upper(), event.get("BOARD_SCORING_METHOD").upper()
    if "AGGREGATE" in kind + stated:
        raise event.error("Topboard does not score by aggregate (total points)", "BOARD_SCORING_METHOD")
    method = next((found for text in (stated, kind) for word, found in _PAIR_METHODS.items() if word in text), None)
    if method is None:
        # Which of the columns a traveller has says what was scored; their figures are not read.
        columns = " ".join(child.tag for child in next(event.below("TRAVELLER_LINE"), event).children)
        method = next((found for word, found in _PAIR_METHODS.items() if f"NS_{word}" in columns), None)
    if method is None and (stated not in ("", "MP", "MPS") or "IMP" in kind + event.get("SCORING_METHOD").upper()):
        cause = f"{(stated or kind)[:40]!r} is not MATCH_POINTS, BUTLER_IMPS or CROSS_IMPS"
        raise event.error(f"the scoring method is unclear: {cause}", "BOARD_SCORING_METHOD")
    by_vp = "VP" in event.get("MATCH_SCORING_METHOD").upper() or (
        "SWISS" in kind and not event.get("MATCH_SCORING_METHOD")
    )
    # No published datum shows a short board scaled up before it is trimmed.
    butler = {"scale_short_boards": False}
    return {"method": method or "matchpoints", "butler": butler, "matches": {"pairs_by_vp": by_vp}}


def teams_of_eight(element: Element) -> InputError:
    return element.error("these are teams of eight or more, and Topboard scores only matches of two tables")


def _team_settings(event: Element) -> dict[str, Any]:
    if re.search(r"EIGHT|TWELVE|(OF|TEAMS?)_?(8|12)", event.get("EVENT_TYPE").upper()):
        raise teams_of_eight(event)
    boards = event.get("BOARD_SCORING_METHOD").upper()
    matches = (event.get("MATCH_SCORING_METHOD") or event.get("SCORING_METHOD")).upper()
    if {boards, matches} & {"PAB", "BAM"}:
        return {"method": "board_a_match"}
    if boards not in ("", "IMP", "IMPS"):
        raise event.error(f"Topboard scores teams by IMPS or PAB, not {boards[:40]!r}", "BOARD_SCORING_METHOD")
    return {"method": "imps", "matches": {"scale": "imps"} if matches in ("IMP", "IMPS") else {}}
