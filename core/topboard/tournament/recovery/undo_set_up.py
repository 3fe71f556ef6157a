"""An undo must not mix what was made for one form of event, or given on one scale, with another."""

from collections.abc import Collection, Mapping
from itertools import takewhile
from typing import Any

from topboard.errors import RefusalError
from topboard.model.entrant import Entrant
from topboard.model.rules import Rules
from topboard.scoring.carry_over import unit_of, without_amounts
from topboard.tournament.preparing.form import check_form_may_change
from topboard.tournament.recovery.parts import value_of
from topboard.tournament.state import Tournament
from topboard.tournament.state.changes import Change, Key, PartName

_FORM: Key = ("form", None)
_RULES: Key = ("rules", None)
_WITH_AMOUNTS: tuple[PartName, ...] = ("entrant", "adjustment")
_OF_A_FORM: tuple[PartName, ...] = (*_WITH_AMOUNTS, "rules", "plans", "round", "draft", "stationary", "line_up")


def check_set_up(state: Tournament, change: Change, values: Mapping[Key, Any]) -> None:
    """`values` are what the parts that the change touched are to become."""
    if not any(name == "form" or name in _OF_A_FORM for name, _ in change.parts):
        return
    later = list(takewhile(lambda each: each is not change, reversed(state.changes.values())))
    if _FORM in values:
        check_form_may_change(state)
    if _as_left(state, later, _FORM) != state.form or (_FORM in values and _changed(state, later, _OF_A_FORM)):
        raise RefusalError("changed_again", "That has been changed again since. Undo the later change first.")
    then, now = _as_left(state, later, _RULES), state.rules
    made_for, coming = change.parts.get(_RULES, (then,))[0], values.get(_RULES, now)
    # Amounts that come back were given under the rules of their time; those given since, under the present ones.
    moves = [(value_of(state, key), value, made_for) for key, value in values.items() if key[0] in _WITH_AMOUNTS]
    if coming != now:
        moves += [(was, value, now) for was, value in _changed(state, later, _WITH_AMOUNTS)]
    if any(_brings_amount(was, value, rules, coming) for was, value, rules in moves):
        reason = "A fine, a carry-over or a handicap would then be on the wrong scale. Make a new change instead."
        raise RefusalError("wrong_scale", reason)


def _as_left(state: Tournament, later: list[Change], key: Key) -> Any:
    """A part's value before the `later` changes, which have the newest first."""
    return next((each.parts[key][0] for each in reversed(later) if key in each.parts), value_of(state, key))


def _changed(state: Tournament, later: list[Change], names: Collection[PartName]) -> list[tuple[Any, Any]]:
    """The values before those changes and now, of the parts that differ."""
    first = {key: before for each in later for key, (before, _) in each.parts.items() if key[0] in names}
    return [(before, now) for key, before in first.items() if (now := value_of(state, key)) != before]


def _brings_amount(was: Any, value: Any, given_under: Rules, rules: Rules) -> bool:
    """Whether `value`, an entrant or a fine, has an amount that `was` has not, and that `rules` read otherwise."""
    if not isinstance(value, Entrant):
        return value is not None and unit_of(given_under) != unit_of(rules)
    bare = without_amounts(value, given_under, rules)
    names = ("carry_over", "carry_over_percent", "handicap")
    return any(getattr(value, name) not in (getattr(bare, name), getattr(was or bare, name)) for name in names)
