"""From a preset's name and a director's overrides to checked rules."""

from collections.abc import Mapping
from typing import Any

from topboard.errors import InputError
from topboard.model.rules import PRESETS, Form, Rules
from topboard.model.shapes import from_plain, to_plain


def preset(name: str) -> Rules:
    if name not in PRESETS:
        raise InputError(f"There is no preset {name!r}: choose from {', '.join(PRESETS)}.")
    return PRESETS[name]


def overridden(rules: Rules, overrides: Mapping[str, Any], form: Form) -> Rules:
    """`rules` with some settings replaced, refused if the whole makes no sense for this form."""
    settings = to_plain(rules)
    if form == "teams" and rules.method == "matchpoints":
        settings["method"] = "imps"  # a preset serves every form
    for name, value in overrides.items():
        nested = isinstance(value, dict) and isinstance(settings.get(name), dict)
        settings[name] = {**settings[name], **value} if nested else value
    changed = from_plain(Rules, settings)
    if form == "teams" and changed.method == "matchpoints":
        raise InputError("Teams are not scored by matchpoints.")
    return changed
