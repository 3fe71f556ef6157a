"""What each of the director's commands replaced, apart from results, which keep their own versions."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from topboard.model.match import MatchRuling, MatchTotal
from topboard.model.sitting import Sitting
from topboard.tournament.attendance import Absence, Attendance
from topboard.tournament.commands.attendance import AbsencesSet
from topboard.tournament.commands.entrants import EntrantsSet
from topboard.tournament.commands.matches import MatchRuled, MatchTotalRecorded
from topboard.tournament.commands.mishaps import SittingDeparted
from topboard.tournament.commands.results import ResultRecorded
from topboard.tournament.commands.seating import RoundSeated
from topboard.tournament.drawing import DraftSet
from topboard.tournament.protocol import Advice, Fact
from topboard.tournament.state import Tournament

_NOTED = (RoundSeated, AbsencesSet, MatchTotalRecorded, MatchRuled)
_MENDING = (RoundSeated, ResultRecorded, SittingDeparted, DraftSet, Advice)


@dataclass(frozen=True, slots=True)
class Change:
    at: float
    results_before: int  # the length of the journal
    matches_before: int  # and of the match book's changes
    last_round: int
    reversible: bool  # whether this holds all that the command did
    rounds: dict[int, tuple[Sequence[Sitting], Sequence[Sitting]]]  # before and after, as are the rest
    absences: dict[str, tuple[tuple[Absence, ...], tuple[Absence, ...]]]
    totals: list[tuple[MatchTotal | None, MatchTotal]]
    rulings: list[tuple[MatchRuling, MatchRuled]]
    ranked: dict[str, bool]  # before


@dataclass(slots=True)
class Changes:
    by_version: dict[str, Change] = field(default_factory=dict)  # oldest first


def note_change(state: Tournament, version: str, at: float, facts: Sequence[Fact]) -> None:
    """Before the facts are applied."""
    if not any(isinstance(fact, _NOTED) for fact in facts):
        return
    book, rounds, absences = state.match_book, state.seating.rounds, state.part(Attendance).absences
    entrants = [each for fact in facts if isinstance(fact, EntrantsSet) for each in fact.entrants]
    seated = [fact for fact in facts if isinstance(fact, RoundSeated)]
    attending = [fact for fact in facts if isinstance(fact, AbsencesSet)]
    usual = (*_MENDING, AbsencesSet, EntrantsSet) if attending else _MENDING
    known = all(each.id in state.entrants for each in entrants) and all(fact.round in rounds for fact in seated)
    state.part(Changes).by_version[version] = Change(
        at=at,
        results_before=len(state.journal),
        matches_before=len(book.changes),
        last_round=state.seating.last_round,
        reversible=known and (len(facts) == 1 or all(isinstance(fact, usual) for fact in facts)),
        rounds={f.round: (rounds[f.round].sittings, f.sittings) for f in seated if f.round in rounds},
        absences={f.entrant: (absences.get(f.entrant, ()), f.absences) for f in attending},
        totals=[
            (book.totals.get(f.total.match, {}).get(f.total.segment), f.total)
            for f in facts
            if isinstance(f, MatchTotalRecorded)
        ],
        rulings=[
            (book.rulings.get((f.match, frozenset(f.teams)), MatchRuling()), f)
            for f in facts
            if isinstance(f, MatchRuled)
        ],
        ranked={each.id: state.entrants[each.id].ranked for each in entrants if each.id in state.entrants},
    )
