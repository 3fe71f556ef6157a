"""From a preset's name and a director's overrides to checked rules."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from topboard.errors import InputError
from topboard.model.rules import PRESETS, Form, Method, Rules
from topboard.model.shapes import from_plain, to_plain
from topboard.model.tiebreak import Tiebreak, check_tiebreaks


def preset(name: str) -> Rules:
    if name not in PRESETS:
        raise InputError(f"There is no preset {name!r}: choose from {', '.join(PRESETS)}.")
    return PRESETS[name]


def rebased(rules: Rules, name: str, form: Form) -> Rules:
    """A preset's conventions for the same kind of event: its method, and what is compared and ranked, stay."""
    base = preset(name)
    was = rules.matches
    matches = replace(base.matches, pairs_by_vp=was.pairs_by_vp, knockout=was.knockout, knockout_from=was.knockout_from)
    if was.scale in ("own_table", "imps"):
        matches = replace(matches, scale=was.scale, own_table=was.own_table)
    if was.pairs_by_vp:  # the scale was chosen for these IMPs
        base = replace(base, cross_imp_divisor=rules.cross_imp_divisor)
    kept = replace(base, method=rules.method, sections=rules.sections, tiebreaks=rules.tiebreaks, matches=matches)
    return overridden(kept, {}, form)


def preset_followed(rules: Rules, form: Form) -> str | None:
    """The preset that would change nothing. With none, the rules are the club's own."""
    return next((name for name in PRESETS if rebased(rules, name, form) == rules), None)


def for_form(rules: Rules, form: Form) -> Rules:
    """The same conventions for another form of event, without the settings that it cannot have."""
    matches = replace(rules.matches, pairs_by_vp=False, knockout=False, knockout_from=1)
    if matches.scale == "imps" and form != "teams":
        matches = replace(matches, scale=Rules().matches.scale)
    bare = replace(rules, matches=matches, tiebreaks=())
    if bare.method not in _methods(form):
        bare = replace(bare, method=_methods(form)[0], totals_per_board=False)
    kept: tuple[Tiebreak, ...] = ()
    for each in rules.tiebreaks:
        with suppress(InputError):
            check_tiebreaks((*kept, each), form=form, method=bare.method, scale=matches.scale)
            kept += (each,)
    return replace(bare, tiebreaks=kept)


def overridden(rules: Rules, overrides: Mapping[str, Any], form: Form) -> Rules:
    """`rules` with some settings replaced, refused if the whole makes no sense for this form."""
    settings = to_plain(rules)
    if form == "teams" and rules.method == "matchpoints":
        settings["method"] = "imps"  # a preset serves every form
    butler = overrides.get("butler")
    if isinstance(butler, dict) and butler.keys() & {"trim_results", "trim_percent"}:
        settings["butler"].update(trim_results=0, trim_percent=0)  # either way of trimming replaces the other
    for name, value in overrides.items():
        nested = isinstance(value, dict) and isinstance(settings.get(name), dict)
        settings[name] = {**settings[name], **value} if nested else value
    changed = from_plain(Rules, settings)
    _check(changed, form)
    return changed


def _methods(form: Form) -> tuple[Method, ...]:
    """The usual one comes first."""
    return ("imps", "board_a_match") if form == "teams" else ("matchpoints", "butler", "cross_imps")


def _check(rules: Rules, form: Form) -> None:
    methods = _methods(form)
    if rules.method not in methods:
        who = "Individuals" if form == "individual" else form.capitalize()
        raise InputError(f"{who} are not scored by {rules.method}: choose from {', '.join(methods)}.")
    if rules.butler.trim_results and rules.butler.trim_percent:
        raise InputError("A Butler datum is trimmed by a number of results or by a percentage, not by both.")
    if rules.totals_per_board and (rules.method not in ("butler", "cross_imps") or rules.matches.pairs_by_vp):
        raise InputError("Totals per board are for pairs and individuals who are ranked on IMPs.")
    if rules.totals_per_board and not rules.factor_totals:
        raise InputError("Totals per board are already factored, so factor_totals cannot be turned off.")
    matches = rules.matches
    check_tiebreaks(rules.tiebreaks, form=form, method=rules.method, by_vp=matches.pairs_by_vp, scale=matches.scale)
