"""Noting what each command replaces, so that it can be listed and undone."""

from collections.abc import Callable

from topboard.log.protocol import Step
from topboard.tournament.drawing.rounds import RoundDrawn
from topboard.tournament.field.entrants import NamesGiven
from topboard.tournament.matches.commands import LineUpSet
from topboard.tournament.recovery.parts import value_of
from topboard.tournament.recovery.touched import touched
from topboard.tournament.results.entry import ResultRecorded
from topboard.tournament.state import Tournament
from topboard.tournament.state.changes import Change

_FROM_A_TABLE = (NamesGiven, LineUpSet)


def note_change(state: Tournament, step: Step) -> Callable[[], None] | None:
    stamp, verdict = step.stamp, step.verdict
    if not state.created:
        state.created_at = stamp.at
    if stamp.author and verdict:
        state.authors.setdefault(state.verdict_key(verdict.id, ""), stamp.author)
    if len(step.facts) == 1 and isinstance(step.facts[0], ResultRecorded):  # as nearly all are
        return None
    facts = [
        fact
        for fact in step.facts
        if not isinstance(fact, ResultRecorded) and (stamp.role == "director" or isinstance(fact, _FROM_A_TABLE))
    ]
    if not facts or verdict is None or not state.created:
        return None
    before = {key: value_of(state, key) for fact in facts for key in touched(state, fact)}
    version, position = state.verdict_key(verdict.id, stamp.table), len(state.journal)

    def compare() -> None:
        if parts := {key: (old, new) for key, old in before.items() if (new := value_of(state, key)) != old}:
            state.changes[version] = Change(
                at=stamp.at,
                table=stamp.table,
                results_before=position,
                matches_after=len(state.match_book.changes),
                last_round=state.seating.last_round,
                drawn=tuple(fact.round for fact in facts if isinstance(fact, RoundDrawn)),
                parts=parts,
            )

    return compare
