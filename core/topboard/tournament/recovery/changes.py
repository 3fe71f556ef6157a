"""Noting what a command replaces, before its facts are applied, so that it can be listed and undone."""

from topboard.log.protocol import Step
from topboard.model.match import MatchRuling
from topboard.tournament.event.advice import Advice
from topboard.tournament.field.departures import AbsencesSet
from topboard.tournament.field.entrants import EntrantsSet, NamesGiven
from topboard.tournament.matches.commands import MatchRuled, MatchTotalRecorded
from topboard.tournament.results.entry import ResultRecorded
from topboard.tournament.results.mishaps import SittingDeparted
from topboard.tournament.seating.drafts import DraftSet
from topboard.tournament.seating.publishing import RoundSeated
from topboard.tournament.state import Tournament
from topboard.tournament.state.changes import Change, Naming, RulingChange

_NOTED = (RoundSeated, AbsencesSet, MatchTotalRecorded, MatchRuled)
_MENDING = (RoundSeated, ResultRecorded, SittingDeparted, DraftSet, Advice)


def note_names(state: Tournament, step: Step) -> None:
    for fact in step.facts:
        if isinstance(fact, NamesGiven) and step.verdict is not None:
            before, stamp = state.entrants[fact.entrant].players, step.stamp
            state.namings.append(Naming(step.verdict.id, stamp.at, stamp.table, fact.entrant, before, fact.players))


def note_change(state: Tournament, step: Step) -> None:
    facts = step.facts
    if step.stamp.role != "director" or step.verdict is None or not any(isinstance(f, _NOTED) for f in facts):
        return
    book, rounds, absences = state.match_book, state.seating.rounds, state.attendance.absences
    entrants = [each for fact in facts if isinstance(fact, EntrantsSet) for each in fact.entrants]
    seated = [fact for fact in facts if isinstance(fact, RoundSeated)]
    attending = [fact for fact in facts if isinstance(fact, AbsencesSet)]
    usual = (*_MENDING, AbsencesSet, EntrantsSet) if attending else _MENDING
    known = all(each.id in state.entrants for each in entrants) and all(fact.round in rounds for fact in seated)
    state.changes[step.verdict.id] = Change(
        at=step.stamp.at,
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
            RulingChange(f.match, f.teams, book.rulings.get((f.match, frozenset(f.teams)), MatchRuling()), f.ruling)
            for f in facts
            if isinstance(f, MatchRuled)
        ],
        ranked={each.id: state.entrants[each.id].ranked for each in entrants if each.id in state.entrants},
    )
